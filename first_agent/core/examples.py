"""Worked examples, sent as earlier chat turns. A small model copies their shape closely."""

import datetime
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeVar

from first_agent.core.context import current_language
from first_agent.core.history import OBSERVATION, date_line, request_line
from first_agent.core.language import Text
from first_agent.core.signatures import parameters
from first_agent.events import Example, Language, Tool, Tools

F = TypeVar("F", bound=Tool)
_SOME_DAY = datetime.date(2025, 3, 4)  # fixed, so that a server can cache the examples


class Story(NamedTuple):
    needs: tuple[str, ...]  # each argument that it uses, as tool.argument
    request: Text
    steps: tuple[tuple[Text, Text | None], ...]  # a reply, and the Observation that follows


def reply(thought: Text, *actions: Text) -> Text:
    return Text(
        *(
            "\nAction: ".join([f"Thought: {words}", *calls])
            for words, *calls in zip(thought, *actions, strict=True)
        )
    )


PLAIN_CHAT = Story(
    (),
    Text("How many days has a leap year?", "闰年有多少天？"),
    ((reply(Text("I can answer this myself.", "这个可以直接回答。"), Text("Finish[A leap year has 366 days.]", "Finish[闰年有 366 天。]")), None),),
)  # fmt: skip


def taught_by(stories: tuple[Story, ...], topic: str) -> Callable[[F], F]:
    """Give a tool stories of its own, and the words of requests that are for it."""

    def attach(tool: F) -> F:
        vars(tool).update(stories=stories, topic=topic)
        return tool

    return attach


def examples_for(tools: Tools) -> tuple[Example, ...]:
    """Only examples whose every call fits a tool in use: none may teach a tool that is absent."""
    offered = {f"{name}.{each}" for name, tool in tools.items() for each in parameters(tool)}
    told = dict.fromkeys(story for tool in tools.values() for story in getattr(tool, "stories", ()))
    fitting = tuple(story for story in told if offered.issuperset(story.needs))
    return _examples(fitting or (PLAIN_CHAT,), current_language())


@lru_cache(maxsize=16)
def _examples(stories: tuple[Story, ...], language: Language) -> tuple[Example, ...]:
    return tuple(example for story in stories for example in _turns(story))


def _turns(story: Story) -> Iterator[Example]:
    """Each step comes with the joined history that the loop would have sent for it."""
    history = [request_line(story.request()), date_line(_SOME_DAY)]
    for said, observation in story.steps:
        yield "\n".join(history), said()
        history += [said(), f"{OBSERVATION}{observation() if observation else ''}"]
