"""What a tool may do unasked: the two marks, and the check before a call."""

import functools
import inspect
from typing import Any, TypeVar, cast

from first_agent.events import Action, Approve, Tool, Tools
from first_agent.functions import messages as say
from first_agent.functions.calling import settled
from first_agent.functions.signatures import layers, with_defaults
from first_agent.support.errors import ToolError, log_traceback

F = TypeVar("F", bound=Tool)


def read_only(tool: F) -> F:
    """Mark a tool that changes nothing, so that several calls may run at the same time.

    They then run on other threads: open a SQLite connection inside the tool, and do not share one.
    """
    return cast(F, _marked(tool, "read_only"))


def needs_approval(tool: F) -> F:
    """Mark a tool that runs only when the `approve` callback says yes."""
    return cast(F, _marked(tool, "needs_approval"))


def _marked(tool: Any, mark: str) -> Any:
    if inspect.isbuiltin(tool):  # such as os.remove, which takes no attribute
        tool = functools.partial(tool)
    vars(getattr(tool, "__func__", tool))[mark] = True  # a staticmethod hands out its function
    return tool


def has_mark(tool: Tool | None, mark: str) -> bool:
    """A mark on anything that the tool passes its call on to counts."""
    return any(getattr(each, mark, False) is True for each in layers(tool))


def is_harmless(action: Action, tools: Tools) -> bool:
    tool = tools.get(action.name)
    return has_mark(tool, "read_only") and not has_mark(tool, "needs_approval")


def require_approval(
    name: str, tool: Tool, values: dict[str, Any], approve: Approve | None
) -> None:
    """`approve` is shown what will run: the checked values, and the defaults."""
    if has_mark(tool, "needs_approval"):
        verdict = verdict_on(Action(name, with_defaults(tool, values)), approve)
        if verdict is not True:
            raise ToolError(refusal(verdict))


def verdict_on(action: Action, approve: Approve | None) -> object:
    try:
        return settled(approve(action)) if approve else False
    except ToolError:
        raise
    except Exception as error:  # the tool is not to blame, and has not run
        log_traceback(f"approve raised an exception for {action.name}.", error)
        raise ToolError(say.APPROVAL_FAILED(error=type(error).__name__)) from None


def refusal(verdict: object) -> str:
    has_reason = verdict and isinstance(verdict, str)
    return say.REFUSED_BECAUSE(reason=verdict) if has_reason else say.REFUSED()
