"""The check before a call of a tool that needs approval."""

from typing import Any

from first_agent.events import Action, Approve, Tool
from first_agent.functions import messages as say
from first_agent.functions.calling import settled
from first_agent.functions.signatures import resolve, with_defaults
from first_agent.support.errors import ToolError, log_traceback
from first_agent.support.rehearsal import current_rehearsal

_REFUSALS = tuple(
    error.format(cause=cause.partition("{")[0])
    for causes in (say.REFUSED, say.REFUSED_BECAUSE)
    for error, cause in zip(say.ERROR, causes, strict=True)
)


def require_approval(
    name: str, tool: Tool, values: dict[str, Any], approve: Approve | None
) -> None:
    """`approve` is shown what will run: the checked values, and the defaults."""
    if resolve(tool).needs_approval:
        verdict = verdict_on(Action(name, with_defaults(tool, values)), approve)
        if verdict is not True:
            raise ToolError(refusal(verdict))


def verdict_on(action: Action, approve: Approve | None) -> object:
    if not approve or current_rehearsal().refuses_approval:
        raise ToolError(say.NOBODY_TO_ASK())
    try:
        return settled(approve(action))
    except ToolError:
        raise
    except Exception as error:  # the tool is not to blame, and has not run
        log_traceback(f"approve raised an exception for {action.name}.", error)
        raise ToolError(say.APPROVAL_FAILED(error=type(error).__name__)) from None


def refusal(verdict: object) -> str:
    has_reason = verdict and isinstance(verdict, str)
    return say.REFUSED_BECAUSE(reason=verdict) if has_reason else say.REFUSED()


def is_refusal(text: str) -> bool:
    """Whether an Observation is the user's no. Its reason is then in the user's own words."""
    return text.startswith(_REFUSALS)
