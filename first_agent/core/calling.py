"""Run a tool by name: check the arguments, ask for approval, run it, and clip the result."""

import inspect
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from first_agent.core.background import run_together
from first_agent.core.errors import ToolError
from first_agent.core.history import as_data
from first_agent.core.signatures import check_arguments, find_tool, parameters
from first_agent.events import Action, Observation, Tool, Tools
from first_agent.locales import protocol as say

MAX_RESULT_CHARACTERS = 4_000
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


def run_tool(
    name: str,
    arguments: Mapping[str, Any],
    tools: Tools | None = None,
    approve: Approve | None = None,
) -> str:
    """The text of the Observation for one call. A failure is text too, for the model to read."""
    if tools is None:
        from first_agent.tools import AVAILABLE_TOOLS  # here, because the tools import us

        tools = AVAILABLE_TOOLS
    return run_action(Action(name, dict(arguments)), tools, approve).text


def run_action(action: Action, tools: Tools, approve: Approve | None = None) -> Observation:
    try:
        return Observation(_fit(_as_text(_call(action, tools, approve))), action)
    except ToolError as error:
        cause = str(error)
    except (Exception, SystemExit) as error:
        cause = say.TOOL_RAISED(name=action.name, error=f"{type(error).__name__}: {error}")
    return Observation(_fit(say.ERROR(cause=cause)), action, ok=False)


def run_actions(
    actions: Sequence[Action], tools: Tools, run: Callable[[Action], Observation]
) -> Iterable[Observation]:
    """Results in the order asked. Calls overlap only when none can change what another sees."""
    if len(actions) > 1 and all(is_harmless(action, tools) for action in actions):
        return run_together([partial(run, action) for action in actions])
    return map(run, actions)


def _call(action: Action, tools: Tools, approve: Approve | None) -> Any:
    if action.problem:
        raise ToolError(action.problem)
    tool = find_tool(action.name, tools)
    arguments = check_arguments(action.name, tool, action.arguments)
    if getattr(tool, "needs_approval", False):
        verdict = approve(action) if approve else False
        if verdict is not True:
            raise ToolError(say.REFUSED_BECAUSE(reason=verdict) if verdict else say.REFUSED())
    by_position = [
        arguments.pop(name, each.default)
        for name, each in parameters(tool).items()
        if each.kind is each.POSITIONAL_ONLY
    ]
    return settled(tool(*by_position, **arguments))


def settled(result: Any) -> Any:
    """The result itself, even if the tool was written with `async def`."""
    if inspect.iscoroutine(result):
        import asyncio

        return asyncio.run(result)
    return result


def _as_text(result: Any) -> str:
    if isinstance(result, (dict, list)):
        return json.dumps(result, ensure_ascii=False, default=str)
    return ("" if result is None else str(result)).strip() or say.NO_OUTPUT()


def _fit(text: str) -> str:
    # Cleaned before it is cut, and with room to spare, so that no key is cut in half and kept.
    safe = as_data(text[: 2 * MAX_RESULT_CHARACTERS])
    if max(len(safe), len(text) // 2) <= MAX_RESULT_CHARACTERS:
        return safe
    return safe[:MAX_RESULT_CHARACTERS] + say.CLIPPED(limit=MAX_RESULT_CHARACTERS)
