"""What a tool may do unasked: the two marks, and the check before a call."""

import functools
import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

from first_agent.events import Action, Tool, Tools
from first_agent.functions import messages as say
from first_agent.functions.calling import settled
from first_agent.functions.signatures import layers
from first_agent.support.errors import ToolError

Approve = Callable[[Action], bool | str | Awaitable[bool | str]]
"""True lets the action run. Anything else refuses it, and a string gives the model the reason."""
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


def require_approval(tool: Tool, action: Action, approve: Approve | None) -> None:
    if has_mark(tool, "needs_approval"):
        verdict = settled(approve(action)) if approve else False
        if verdict is not True:
            has_reason = verdict and isinstance(verdict, str)
            raise ToolError(say.REFUSED_BECAUSE(reason=verdict) if has_reason else say.REFUSED())
