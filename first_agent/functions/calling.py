"""Call a function with the model's arguments, and wait for its value, however it was written."""

import copy
import inspect
import time
from collections.abc import AsyncIterator, Iterator
from contextvars import ContextVar
from typing import Any, NamedTuple

from first_agent.events import Tool
from first_agent.functions import messages as say
from first_agent.functions.clipping import CHARACTERS, Excerpt
from first_agent.functions.signatures import parameters
from first_agent.support.background import Overdue, stop_checks, stop_if_abandoned, within
from first_agent.support.context import setting
from first_agent.support.errors import ToolError

# A generator may have no end. Past what can be shown, it is read only to be counted.
MAX_ITEMS, MAX_CHARACTERS = 20_000, 8_000_000
_SECONDS_TO_COUNT = 1.0


class CallLimits(NamedTuple):
    seconds: float | None = None
    result_bytes: int | None = None


call_limits: ContextVar[CallLimits] = ContextVar("call_limits", default=CallLimits())  # noqa: B039
overdue: set[str] = set()
"""The tools that we stopped waiting for. Python cannot end their threads, nor exit past them."""


def call(name: str, tool: Tool, arguments: dict[str, Any]) -> Any:
    declared = parameters(tool).values()
    given = {each.name: copy.deepcopy(each.default) for each in declared if each.must_pass_default}
    given |= arguments
    in_order = [given.pop(each.name, each.default) for each in declared if each.by_position]
    seconds, own = call_limits.get().seconds, getattr(tool, "__dict__", {}).get("times_itself")
    if seconds is None or (own and own <= seconds):
        return settled(tool(*in_order, **given))
    try:
        return within(seconds, lambda: settled(tool(*in_order, **given)))
    except Overdue:
        overdue.add(name)
        raise ToolError(say.STILL_RUNNING(name=name, seconds=seconds)) from None


def times_itself(tool: Tool, seconds: float) -> Tool:
    """Mark a tool that gives up by itself, with a better message than ours could be."""
    vars(tool)["times_itself"] = seconds
    return tool


def settled(result: Any) -> Any:
    """The value itself: a coroutine is awaited, and a generator is read."""
    if isinstance(result, AsyncIterator):
        result = _read_async(result)
    if inspect.isawaitable(result):
        from first_agent.support.awaiting import wait_for  # asyncio is slow to import

        result = wait_for(result)
    if not isinstance(result, Iterator):
        return result
    reader = _Reader()
    return reader.items if all(map(reader.wants_more_after, result)) else reader.excerpt()


def wait_if_async(value: object) -> None:
    """For what a listener returns. No stop cuts it short, so that every listener hears all."""
    if inspect.isawaitable(value):
        with setting(stop_checks, ()):
            settled(value)


async def _read_async(source: AsyncIterator[Any]) -> Any:
    reader = _Reader()
    async for item in source:
        if not reader.wants_more_after(item):
            return reader.excerpt()
    return reader.items


class _Reader:
    def __init__(self) -> None:
        self.items: list[Any] = []
        self._size, self._full_at = 0, 0.0

    def wants_more_after(self, item: Any) -> bool:
        stop_if_abandoned()
        self.items.append(item)
        if self._size <= (call_limits.get().result_bytes or CHARACTERS):
            self._full_at = time.monotonic()
        self._size += len(str(item)) + 1
        is_in_time = time.monotonic() - self._full_at < _SECONDS_TO_COUNT
        return is_in_time and len(self.items) < MAX_ITEMS and self._size < MAX_CHARACTERS

    def excerpt(self) -> Excerpt:
        return Excerpt(self.items, [], None)
