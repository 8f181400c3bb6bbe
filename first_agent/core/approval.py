"""What a tool may do unasked: the two marks, and the check before a call."""

from collections.abc import Callable
from typing import TypeVar

from first_agent.core import messages as say
from first_agent.core.errors import ToolError
from first_agent.events import Action, Tool, Tools

Approve = Callable[[Action], bool | str]
"""True lets the action run. Anything else refuses it, and a string gives the model the reason."""
F = TypeVar("F", bound=Tool)


def read_only(tool: F) -> F:
    """Mark a tool that changes nothing, so that several calls may run at the same time."""
    vars(tool)["read_only"] = True
    return tool


def needs_approval(tool: F) -> F:
    """Mark a tool that runs only when the `approve` callback says yes."""
    vars(tool)["needs_approval"] = True
    return tool


def is_harmless(action: Action, tools: Tools) -> bool:
    tool = tools.get(action.name)
    return getattr(tool, "read_only", False) and not getattr(tool, "needs_approval", False)


def require_approval(tool: Tool, action: Action, approve: Approve | None) -> None:
    if getattr(tool, "needs_approval", False):
        verdict = approve(action) if approve else False
        if verdict is not True:
            raise ToolError(say.REFUSED_BECAUSE(reason=verdict) if verdict else say.REFUSED())
