"""Worked examples, sent as earlier chat turns. A small model copies their shape closely."""

import datetime
from collections.abc import Iterator
from functools import lru_cache

from first_agent.core.context import current_language
from first_agent.core.history import OBSERVATION, date_line, request_line
from first_agent.core.signatures import parameters
from first_agent.events import Example, Language, Tools
from first_agent.travel.examples import PLAIN_CHAT, STORIES, Story

_SOME_DAY = datetime.date(2025, 3, 4)  # fixed, so that a server can cache the examples


def examples_for(tools: Tools) -> tuple[Example, ...]:
    """Only examples whose every call fits a tool in use: none may teach a tool that is absent."""
    offered = frozenset(
        f"{name}.{argument}" for name, tool in tools.items() for argument in parameters(tool)
    )
    return _examples(offered, current_language())


def no_examples(tools: Tools) -> tuple[Example, ...]:
    return ()


@lru_cache(maxsize=16)
def _examples(offered: frozenset[str], language: Language) -> tuple[Example, ...]:
    stories = [story for story in STORIES if offered.issuperset(story.needs)] or [PLAIN_CHAT]
    return tuple(example for story in stories for example in _turns(story))


def _turns(story: Story) -> Iterator[Example]:
    """Each step comes with the joined history that the loop would have sent for it."""
    history = [request_line(story.request()), date_line(_SOME_DAY)]
    for reply, observation in story.steps:
        yield "\n".join(history), reply()
        history += [reply(), f"{OBSERVATION}{observation() if observation else ''}"]
