"""Run a coroutine from plain code. One loop serves every call, so a tool's connections last."""

import asyncio
import concurrent.futures
import functools
import inspect
import math
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

from first_agent.support.background import Stopped, stop_if_told, within

callers_loop: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("loop", default=None)
"""Set by run_async, so that coroutines run where the program's own connections live."""
_starting = threading.Lock()
OnEnd = Callable[[bool], None] | None


def wait_for(
    awaitable: Awaitable[Any],
    loop: asyncio.AbstractEventLoop | None = None,
    on_end: OnEnd = None,
) -> Any:
    with _starting:
        loop = loop or callers_loop.get() or _shared_loop()
    is_blocked = False  # as when an async tool runs an agent of its own
    with suppress(RuntimeError):
        is_blocked = asyncio.get_running_loop() is loop
    if is_blocked:
        return _opened(within(math.inf, lambda: asyncio.run(_sealed(awaitable, on_end))))
    return _opened(within(math.inf, lambda: _on(loop, awaitable, on_end)))


@functools.cache
def _shared_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _on(
    loop: asyncio.AbstractEventLoop, awaitable: Awaitable[Any], on_end: OnEnd
) -> tuple[Any, Any]:
    if loop.is_closed():
        getattr(awaitable, "close", str)()
        raise Stopped("cancelled")
    future = asyncio.run_coroutine_threadsafe(_sealed(awaitable, on_end), loop)
    try:
        while not concurrent.futures.wait([future], 0.1).done:
            stop_if_told()
            if loop.is_closed():
                raise Stopped("cancelled")
        return future.result()
    finally:
        future.cancel()


async def _sealed(awaitable: Awaitable[Any], on_end: OnEnd) -> tuple[Any, Any]:
    """The value or the error. Raised on the loop, SystemExit would stop it for every tool."""
    try:
        stop_if_told()
        outcome: tuple[Any, Any] = await awaitable, None
    except (Exception, SystemExit, KeyboardInterrupt, Stopped) as error:
        if inspect.iscoroutine(awaitable):
            awaitable.close()  # it may never have started
        outcome = None, error
    if on_end:
        on_end(outcome[1] is not None)
    return outcome


def _opened(outcome: tuple[Any, Any]) -> Any:
    value, error = outcome
    if error:
        raise error
    return value
