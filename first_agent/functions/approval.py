"""The check before a call of a tool that needs approval."""

from typing import Any

from first_agent.events import Action, Approve, Tool
from first_agent.functions import messages as say
from first_agent.functions.calling import settled
from first_agent.functions.signatures import resolve, with_defaults
from first_agent.support.errors import Refused, ToolError, log_traceback
from first_agent.support.rehearsal import current_rehearsal
from first_agent.support.text import redact


def require_approval(
    name: str, tool: Tool, values: dict[str, Any], approve: Approve | None
) -> None:
    """`approve` is shown what will run: the checked values, and the defaults."""
    if (record := resolve(tool)).asks_first():
        shown = with_defaults(tool, values)
        warning = record.warning(shown) if record.warning else ""
        diff = redact(record.diff(shown)) if record.diff else ""
        verdict = verdict_on(Action(name, shown, warning=warning, diff=diff), approve)
        if verdict is not True:
            raise refusal(verdict)


def verdict_on(action: Action, approve: Approve | None) -> object:
    is_allowed = action.name in current_rehearsal().allowed
    if is_allowed and not approve:
        return True
    if not approve or (current_rehearsal().refuses_approval and not is_allowed):
        raise ToolError(say.NOBODY_TO_ASK())
    try:
        return settled(approve(action))
    except ToolError:
        raise
    except Exception as error:  # the tool is not to blame, and has not run
        log_traceback(f"approve raised an exception for {action.name}.", error)
        raise ToolError(say.APPROVAL_FAILED(error=type(error).__name__)) from None


def refusal(verdict: object) -> Refused:
    reason = verdict if isinstance(verdict, str) else ""
    error = Refused(say.REFUSED_BECAUSE(reason=reason) if reason else say.REFUSED())
    error.reason = reason
    return error
