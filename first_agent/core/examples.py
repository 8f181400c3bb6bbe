"""Worked examples, sent as earlier chat turns. A small model copies their shape closely."""

import datetime
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from first_agent.core import practice
from first_agent.core.history import OBSERVATION, date_line, request_line
from first_agent.core.practice import Story
from first_agent.core.signatures import parameters
from first_agent.core.tool_list import tool_lines
from first_agent.events import Example, Tool, Tools

F = TypeVar("F", bound=Tool)
_SOME_DAY = datetime.date(2025, 3, 4)  # fixed, so that a server can cache the examples


def taught_by(stories: tuple[Story, ...], topic: str) -> Callable[[F], F]:
    """Give a tool stories of its own, and the words of requests that are for it."""

    def attach(tool: F) -> F:
        vars(tool).update(stories=stories, topic=topic)
        return tool

    return attach


def examples_for(tools: Tools) -> tuple[Example, ...]:
    """The tools' own stories, if they cover every tool. Otherwise the practice.

    Never both: a small model would follow the later kind, and use none of the other tools.
    """
    offered = {f"{name}.{each}" for name, tool in tools.items() for each in parameters(tool)}
    told = dict.fromkeys(story for tool in tools.values() for story in getattr(tool, "stories", ()))
    own = [story for story in told if offered.issuperset(story.needs)]
    taught = {need.partition(".")[0] for story in own for need in story.needs}
    if not tools:
        return tuple(_turns([practice.GREETING]))
    if taught >= tools.keys():
        return tuple(_turns(own))
    # The practice is fenced off on both sides, so that its tools are not taken for real ones.
    closing = practice.OVER(tools=tool_lines(tools)), practice.READY(names=", ".join(tools))
    opening = practice.BEGINS(), practice.READY(names=practice.NAMES)
    return (opening, *_turns(practice.STORIES), closing)


def _turns(stories: Iterable[Story]) -> Iterator[Example]:
    """A turn with only what is new is half as long. A joined history teaches to keep to a plan."""
    for story in (each for each in stories if each.parts[0].in_use):
        request, *rest = (part.in_use for part in story.parts)
        new = [f"{request_line(request)}\n{date_line(_SOME_DAY)}"]
        new += [OBSERVATION + each for each in rest[1::2]]
        history: list[str] = []
        for number, (said, reply) in enumerate(zip(new, rest[::2], strict=True)):
            if not story.joined:
                yield said, reply
            elif number in story.joined:
                yield "\n".join([*history, said]), reply
            history += [said if number else request_line(request), reply]
