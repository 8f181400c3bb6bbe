"""The same loop, for a program that uses asyncio: it runs on a thread while the caller awaits."""

import asyncio
import contextvars
import threading
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress

from first_agent.agent import Agent
from first_agent.events import Answering, Event, Listener, Result, Retracted, Streamed, bare
from first_agent.extras import messages as say
from first_agent.extras.answering import AnswerWatcher
from first_agent.functions.calling import current_call
from first_agent.loop.messages import ANOTHER_IS_WAITING, TOOL_HAS_ENDED
from first_agent.support.awaiting import callers_loop
from first_agent.support.background import Stopped, stop_checks, stop_if_told
from first_agent.support.errors import UsageError

Job = Callable[[], Result]
Outcome = Result | BaseException
Stream = AsyncGenerator[Event | Answering | Retracted, None]
_SECONDS_TO_END = 1.0


async def run_async(
    agent: Agent, request: str | None = None, *, resume: bool | str | None = None
) -> Result:
    """Async tools and `approve` run on this event loop. After cancelling, no action starts."""
    waiter: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()

    def deliver(outcome: Outcome) -> None:
        if not waiter.done():
            waiter.set_result(outcome)  # a Future would refuse StopIteration as its exception

    ended = _start(agent, _job(agent, request, resume), waiter.cancelled, deliver)
    try:
        outcome = await waiter
    finally:
        await _let_it_end(ended)
    if isinstance(outcome, BaseException):
        raise outcome
    return outcome


def stream(agent: Agent, request: str | None = None, *, resume: bool | str | None = None) -> Stream:
    """Every event of a run, the Result last. Leaving the loop cancels the run."""
    return events_of(agent, _job(agent, request, resume))


async def events_of(agent: Agent, job: Job) -> Stream:
    loop, watcher = asyncio.get_running_loop(), AnswerWatcher(agent)
    mailbox: asyncio.Queue[Event | Answering | Retracted | BaseException] = asyncio.Queue()
    taken, left = threading.Semaphore(0), threading.Event()

    def post(event: Event) -> None:
        if left.is_set() or isinstance(event, Result):  # which comes once the agent is free again
            return
        with suppress(RuntimeError):  # the loop has closed
            for each in (*watcher.events_before(event), event):
                loop.call_soon_threadsafe(mailbox.put_nowait, each)
        # Wait for the reader at each step, so that no action starts after they have left.
        patience = time.monotonic() + _SECONDS_TO_END
        while not isinstance(bare(event), Streamed) and not taken.acquire(timeout=0.1):
            # A `break` does not close a stream that a variable holds. A new run shows it was left.
            if loop.is_closed() or (agent.state.queued and time.monotonic() > patience):
                left.set()
                return

    def deliver(outcome: Outcome) -> None:
        for each in watcher.events_before(outcome) if isinstance(outcome, Result) else ():
            mailbox.put_nowait(each)
        mailbox.put_nowait(outcome)

    ended = _start(agent, job, left.is_set, deliver, post)
    try:
        while not isinstance(mail := await mailbox.get(), BaseException):
            yield mail
            if isinstance(mail, Result):
                return
            if not isinstance(bare(mail), (Streamed, Answering, Retracted)):
                taken.release()
        raise mail
    finally:
        left.set()
        taken.release()
        await _let_it_end(ended)


async def _let_it_end(ended: "asyncio.Future[None]") -> None:
    """So that a `record` around a cancelled run gets its ending. A plain tool is not waited for."""
    if not ended.done():
        await asyncio.wait([ended], timeout=_SECONDS_TO_END)


def _job(agent: Agent, request: str | None, verdict: bool | str | None) -> Job:
    if (request is None) == (verdict is None):
        raise TypeError(say.REQUEST_OR_RESUME())
    if request is not None:
        return lambda: agent.run(request)
    meant = agent.state.shown or agent.state.turn.wait  # it may first queue behind another run

    def decide() -> Result:
        if agent.state.turn.wait not in (meant, None):
            raise UsageError(ANOTHER_IS_WAITING())
        return agent.resume(verdict or False)

    return decide


def _start(
    agent: Agent,
    job: Job,
    is_cancelled: Callable[[], bool],
    deliver: Callable[[Outcome], None],
    *listeners: Listener,
) -> "asyncio.Future[None]":
    loop = asyncio.get_running_loop()
    ended: asyncio.Future[None] = loop.create_future()
    is_over = threading.Event()
    call = current_call.get()
    works_for = call if call and call.is_open else None  # which may end before our thread starts

    def stop_if_cancelled() -> None:
        if is_over.is_set():  # a task that a tool began may go on
            return
        if is_cancelled():
            raise Stopped("cancelled")
        if works_for and not works_for.is_open:
            raise Stopped("cancelled", TOOL_HAS_ENDED())

    def work() -> None:
        callers_loop.set(loop)
        stop_checks.set((*stop_checks.get(), stop_if_cancelled))
        outcome: Outcome
        with agent.state.alone():  # a cancelled run may still be inside a tool
            agent.listeners.extend(listeners)
            try:
                stop_if_told()
                outcome = job()
            except BaseException as error:
                outcome = error
            is_over.set()
            for listener in listeners:
                agent.listeners.remove(listener)
        with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
            loop.call_soon_threadsafe(ended.set_result, None)
            loop.call_soon_threadsafe(deliver, outcome)

    # A thread for each run: a pool would make a hundred agents queue behind a few.
    threading.Thread(target=contextvars.copy_context().run, args=(work,), daemon=True).start()
    return ended
