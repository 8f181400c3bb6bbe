"""Call a function with the model's arguments, and wait for its value, however it was written."""

import copy
import inspect
import io
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from first_agent.events import Cited, Event, Handed, Listener, Notice, Tool, ToolResult
from first_agent.functions import messages as say
from first_agent.functions import overdue
from first_agent.functions.clipping import CHARACTERS
from first_agent.functions.signatures import resolve
from first_agent.support.background import (
    ListenerBug,
    Overdue,
    Stopped,
    stop_checks,
    stop_if_told,
    within,
)
from first_agent.support.context import announce, setting
from first_agent.support.errors import ModelError, ToolError, ToolTimeout
from first_agent.support.files import digest_of
from first_agent.support.settings import hide_keys_of_the_environment
from first_agent.support.text import one_line, redact
from first_agent.support.values import MAX_ITEMS, Excerpt

# A generator may have no end. Past what can be shown, it is read only to be counted.
MAX_CHARACTERS = 8_000_000
_SECONDS_TO_COUNT = 1.0


class ToolClock:
    """A tool's own time. It stands still while any helper works, as each has limits of its own."""

    def __init__(self) -> None:
        self._helpers, self._since, self._left_out = 0, 0.0, 0.0
        self._lock = threading.Lock()

    def __call__(self) -> float:
        with self._lock:
            return (self._since if self._helpers else time.monotonic()) - self._left_out

    @property
    def is_stopped(self) -> bool:
        return bool(self._helpers)

    @contextmanager
    def stopped(self) -> Iterator[None]:
        with self._lock:
            self._since = self._since if self._helpers else time.monotonic()
            self._helpers += 1
        try:
            yield
        finally:
            with self._lock:
                self._helpers -= 1
                self._left_out += 0 if self._helpers else time.monotonic() - self._since


@dataclass
class Call:
    """One call of a tool: its limits, and what came of it that its text does not tell."""

    seconds: float | None = None
    result_bytes: int | None = None
    name: str = ""
    position: int = 0  # among the actions of its step
    clock: ToolClock = field(default_factory=ToolClock)
    is_open: bool = False  # the tool is running, and we are still waiting for it
    has_ended: bool = False
    is_abandoned: bool = False  # it ended with work undone, so no agent may start for it
    error: BaseException | None = None
    answer: str | None = None
    sources: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    part: tuple[str, int, int] | None = None
    sum: str = ""

    def make(self, name: str, tool: Tool, arguments: dict[str, Any]) -> Any:
        self.is_open, self.has_ended, self.is_abandoned, self.error = True, False, False, None
        try:
            result = self._in_time(name, tool, arguments)
        except BaseException as error:
            self.close(has_failed=True)
            if isinstance(error, ToolError) and error.fix:
                announce(Notice(error.fix))
            raise
        finally:
            self.close()
            hide_keys_of_the_environment()
        return self._unwrapped(result) if isinstance(result, ToolResult) else result

    def close(self, has_failed: bool = False) -> None:
        self.is_abandoned |= has_failed or (self.is_open and self.clock.is_stopped)
        self.is_open, self.has_ended = False, True

    def _unwrapped(self, result: ToolResult) -> Any:
        self.sources += tuple(urls := [one_line(str(x), 2_000) for x in _listed(result.sources)])
        self.files = tuple(str(Path(x).expanduser().absolute()) for x in _listed(result.files))
        for url in urls:
            announce(Cited(url))
        for path in self.files:
            announce(Handed(path, digest_of(Path(path))))
        if result.is_answer and result.text:  # a helper that failed has no answer to pass on
            self.answer = redact(str(result.text))
        return result.text

    def _in_time(self, name: str, tool: Tool, arguments: dict[str, Any]) -> Any:
        record = resolve(tool)
        declared = record.parameters.values()
        given = {x.name: copy.deepcopy(x.default) for x in declared if x.must_pass_default}
        given |= arguments
        in_order = [given.pop(each.name, each.default) for each in declared if each.by_position]
        ended = threading.Event()

        def value() -> Any:
            try:
                return settled(tool(*in_order, **given), self.result_bytes, self.close)
            finally:
                ended.set()

        seconds = self.seconds
        if seconds is None or (record.gives_up_after and record.gives_up_after() <= seconds):
            return value()  # a tool's own message on giving up is better than ours could be
        try:
            return within(seconds, value, self.clock)
        except Overdue:
            overdue.add(name, ended)
            raise ToolTimeout(say.STILL_RUNNING(name=name, seconds=seconds)) from None
        except Stopped:
            overdue.add(name, ended)
            raise


current_call: ContextVar[Call | None] = ContextVar("tool call", default=None)


def cite(url: str, title: str = "") -> None:
    """For a tool that names its source, and still gives a program plain text."""
    if url:
        announce(Cited(url, title))
        if call := current_call.get():
            call.sources += (url,)


def _listed(given: Any) -> Iterable[Any]:
    return [given] if isinstance(given, (str, Path)) else given


def settled(
    result: Any, room: int | None = None, on_end: Callable[[bool], None] | None = None
) -> Any:
    """The value itself: a coroutine is awaited, and a generator is read.

    `on_end` is told whether the coroutine failed, before any task that it left behind goes on.
    """
    reader = _Reader(room or CHARACTERS)
    result = result.getvalue() if isinstance(result, io.BytesIO) else result  # it is no generator
    if isinstance(result, AsyncIterator):
        result = _read_async(result, reader)
    if inspect.isawaitable(result):
        from first_agent.support.awaiting import wait_for  # asyncio is slow to import

        result = wait_for(result, on_end=on_end)
    if not isinstance(result, Iterator):
        return result
    return reader.items if all(map(reader.wants_more_after, result)) else reader.excerpt()


def tell_each(listeners: Iterable[Listener], event: Event) -> None:
    for listener in tuple(listeners):
        try:
            if inspect.isawaitable(answer := listener(event)):
                with setting(stop_checks, ()):  # a stop must not keep an event from a listener
                    settled(answer)
        except ModelError:  # a listener's way to end the run on purpose
            raise
        except Exception as error:
            raise ListenerBug(error) from error


async def _read_async(source: AsyncIterator[Any], reader: "_Reader") -> Any:
    async for item in source:
        if not reader.wants_more_after(item):
            return reader.excerpt()
    return reader.items


class _Reader:
    def __init__(self, room: int) -> None:
        self.items: list[Any] = []
        self._room, self._size, self._full_at = room, 0, 0.0

    def wants_more_after(self, item: Any) -> bool:
        stop_if_told()
        self.items.append(item)
        if self._size <= self._room:
            self._full_at = time.monotonic()
        self._size += len(str(item)) + 1
        is_in_time = time.monotonic() - self._full_at < _SECONDS_TO_COUNT
        return is_in_time and len(self.items) < MAX_ITEMS and self._size < MAX_CHARACTERS

    def excerpt(self) -> Excerpt:
        return Excerpt(self.items, [], None)
