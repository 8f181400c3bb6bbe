"""The tool list for the prompt, and what it says of tools that must be called one after another."""

import re
from collections.abc import Sequence

from first_agent.core import messages as say
from first_agent.core.approval import has_mark
from first_agent.core.callables import summary
from first_agent.core.history import as_data
from first_agent.core.signatures import parameters, signature_line
from first_agent.core.text import json_object
from first_agent.events import Action, Step, Tool, Tools

_MAX_TOOLS_TO_LINK = 20  # the search is quadratic, and a model that can use more needs no help
# A tool is recommended only if it reads as a lookup: "Cancel an order and its parcel" does not.
_LOOKS_UP = re.compile(
    r"(?:the|an?|which|what|who|where|how|look|get|find|search|list|read|fetch)s?\b|查|获取",
    re.IGNORECASE,
)


def tool_lines(tools: Tools) -> str:
    return "\n".join(
        f"- {signature_line(name, tool)}: {as_data(summary(tool))}{_link_note(name, tools)}"
        for name, tool in tools.items()
    )


def explain(error: BaseException, action: Action, tools: Tools) -> str:
    """What a tool raised, and what to do next."""
    name, advice = action.name, say.TELL_THE_USER()
    if "same thread" in str(error):  # SQLite's words
        advice = say.WRONG_THREAD()
    elif name in tools and (giver := _giver(name, tools)):  # the argument may have been the giver's
        (wanted,), (its_own,) = _needed(tools[name]), _needed(tools[giver])
        call = Action(giver, {its_own: action.arguments.get(wanted)})
        advice = say.LOOK_IT_UP(argument=wanted, call=call)
    return say.TOOL_RAISED(name=name, error=f"{type(error).__name__}: {error}", advice=advice)


def follow_up(giver: str, result: str, earlier: Sequence[Step], tools: Tools) -> str:
    """After the lookup that a failed call was waiting for, that call again, written out."""
    for failed in (
        each.action for step in earlier[-1:] for each in step.observations if not each.ok
    ):
        if failed and failed.name in tools and _giver(failed.name, tools) == giver:
            (wanted,) = _needed(tools[failed.name])
            if (value := (json_object(result) or {}).get(wanted)) is not None:
                return say.NOW_CALL(call=as_data(str(Action(failed.name, {wanted: value}))))
            return say.NOW_CALL_AGAIN(name=failed.name, argument=wanted)
    return ""


def _link_note(name: str, tools: Tools) -> str:
    giver = _giver(name, tools)
    return say.GIVES(tool=giver, argument=_needed(tools[name])[0]) if giver else ""


def _giver(name: str, tools: Tools) -> str | None:
    """The one lookup whose description speaks of this tool's argument without taking it."""
    needed = _needed(tools[name])
    if len(needed) != 1 or len(needed[0]) < 4 or len(tools) > _MAX_TOOLS_TO_LINK:
        return None
    words = re.compile(rf"\b{re.escape(needed[0]).replace('_', '[ _]')}", re.IGNORECASE)
    givers = [
        other
        for other, tool in tools.items()
        if len(_needed(tool)) == 1 and not words.search(signature_line(other, tool))
        if words.search(summary(tool)) and not has_mark(tool, "needs_approval")
        if has_mark(tool, "read_only") or _LOOKS_UP.match(summary(tool))
    ]
    return givers[0] if len(givers) == 1 else None


def _needed(tool: Tool) -> list[str]:
    return [each.name for each in parameters(tool).values() if each.required]
