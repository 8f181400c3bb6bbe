"""The same loop, for a program that uses asyncio: it runs on a thread while the caller awaits."""

import asyncio
import contextvars
import threading
from contextlib import suppress

from first_agent.agent import Agent
from first_agent.events import Result
from first_agent.support.awaiting import callers_loop
from first_agent.support.background import is_cancelled, stop_if_cancelled


async def run_async(agent: Agent, request: str) -> Result:
    """Async tools and `approve` run on this event loop. After cancelling, no action starts."""
    loop = asyncio.get_running_loop()
    waiter: asyncio.Future[Result] = loop.create_future()
    # A cancelled run may still be inside a tool, so the next on this agent waits for it.
    busy = vars(agent).setdefault("_busy", threading.Lock())

    def deliver(outcome: Result | BaseException) -> None:
        if waiter.done():
            return
        if isinstance(outcome, Result):
            waiter.set_result(outcome)
        else:
            waiter.set_exception(outcome)

    def work() -> None:
        callers_loop.set(loop)
        is_cancelled.set(waiter.cancelled)  # true from the moment of task.cancel()
        outcome: Result | BaseException
        try:
            with busy:
                stop_if_cancelled()
                outcome = agent.run(request)
        except BaseException as error:
            outcome = error
        with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
            loop.call_soon_threadsafe(deliver, outcome)

    # A thread for each run: a pool would make a hundred agents queue behind a few.
    threading.Thread(target=contextvars.copy_context().run, args=(work,), daemon=True).start()
    return await waiter
