"""Wait for work done on other threads.

A blocked socket ignores deadlines and, on Windows, Ctrl-C. A thread that only waits obeys both.
"""

import contextvars
import math
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

from first_agent.events import Status
from first_agent.support.context import announce, running

T = TypeVar("T")
Clock = Callable[[], float]
_POLL_SECONDS = 0.1
stop_checks: contextvars.ContextVar[tuple[Callable[[], None], ...]] = contextvars.ContextVar(
    "stop_checks", default=()
)
"""Each raises Stopped once the work in progress is no longer wanted."""


class Stopped(BaseException):
    """A run must end now. Like Ctrl-C, it passes through `except Exception`, up to its `owner`."""

    def __init__(self, status: Status, why: str | None = None, owner: object = None) -> None:
        super().__init__(why or status)
        self.status, self.why, self.owner = status, why, owner


class ListenerBug(Stopped):
    """It may arise inside any tool or helper, none of which is to blame for it."""

    def __init__(self, error: Exception) -> None:
        super().__init__("error", f"{type(error).__name__}: {error}")
        self.error = error


class Overdue(Exception):
    """The time allowed for the work ran out."""


class _Done(NamedTuple):
    position: int
    value: Any = None
    error: BaseException | None = None


class _Errand:
    """A job that one thread runs for another. It is run once, by whichever takes it first."""

    def __init__(self, job: Callable[[], Any]) -> None:
        self._job, self._taken, self.is_done = job, threading.Lock(), threading.Event()
        self.value: Any = None
        self.error: BaseException | None = Stopped("cancelled")

    def run(self) -> None:
        if self._taken.acquire(blocking=False):
            try:
                self.value, self.error = self._job(), None
            except Exception as error:  # Ctrl-C and a stop are for this thread too, so they pass
                self.error = error
            finally:
                self.is_done.set()


class _Posted(_Errand):
    """Nobody waits for it, so it must be run even if its runner is leaving."""


class Waiter:
    """The thread that waits for some jobs, as those jobs can reach it."""

    def __init__(self, outer: "Waiter | None") -> None:
        self.mailbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.has_left = threading.Event()
        self._outer = outer

    def run(self, job: Callable[[], T]) -> T:
        """Have the job run on the outermost waiting thread, and wait for its value."""
        self.mailbox.put(errand := _Errand(partial(self._outer.run, job) if self._outer else job))
        while not errand.is_done.wait(_POLL_SECONDS):
            if self.has_left.is_set():
                errand.run()
        if errand.error:
            raise errand.error
        return cast(T, errand.value)

    def post(self, job: Callable[[], object]) -> None:
        """The same, in order with other errands, but with no wait."""
        if self._outer:
            self._outer.post(job)
        else:
            self.mailbox.put(_Posted(job))

    def leave(self) -> None:
        self.has_left.set()
        for _ in range(self.mailbox.qsize()):
            if isinstance(mail := self.mailbox.get(), _Posted):
                mail.run()


current_waiter: contextvars.ContextVar[Waiter | None] = contextvars.ContextVar(
    "waiter", default=None
)


def blocks_an_event_loop() -> bool:
    """If so, this thread must not wait for another, which may need that loop."""
    return "asyncio" in sys.modules and sys.modules["asyncio"]._get_running_loop() is not None


def stop_if_told() -> None:
    """Long work calls this now and then, so that it ends once nobody is waiting for it."""
    for check in stop_checks.get():
        check()


def pause(seconds: float) -> None:
    """A sleep that a stop cuts short."""
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        stop_if_told()
        time.sleep(min(left, _POLL_SECONDS))


def run_together(
    jobs: Sequence[Callable[[], T]], seconds: float = math.inf, clock: Clock = time.monotonic
) -> Iterator[T]:
    """Yield each job's result in order. What the jobs announce is heard on the calling thread."""
    waiter = Waiter(current_waiter.get())
    mailbox, abandoned = waiter.mailbox, waiter.has_left
    done: dict[int, _Done] = {}
    deadline = clock() + seconds

    def work(position: int) -> None:
        def stop_if_abandoned() -> None:
            if abandoned.is_set() and position not in done:  # a finished job's tasks may go on
                raise Stopped("cancelled")

        stop_checks.set((*stop_checks.get(), stop_if_abandoned))
        current_waiter.set(waiter)
        try:
            with running(listener=mailbox.put):
                mailbox.put(_Done(position, jobs[position]()))
        except BaseException as error:
            mailbox.put(_Done(position, error=error))

    try:
        for position in range(len(jobs)):
            context = contextvars.copy_context()
            threading.Thread(target=context.run, args=(work, position), daemon=True).start()
        for position in range(len(jobs)):
            while position not in done:
                mail = _next_mail(mailbox, deadline, clock)
                if isinstance(mail, _Done):
                    done[mail.position] = mail
                elif isinstance(mail, _Errand):
                    mail.run()
                else:
                    announce(mail)
            if (error := done[position].error) is not None:
                raise error
            yield done[position].value
    finally:
        waiter.leave()


def _next_mail(mailbox: "queue.SimpleQueue[Any]", deadline: float, clock: Clock) -> Any:
    while clock() < deadline:
        stop_if_told()
        try:
            return mailbox.get(timeout=_POLL_SECONDS)
        except queue.Empty:
            continue
    raise Overdue


def within(seconds: float, job: Callable[[], T], clock: Clock = time.monotonic) -> T:
    """The job's result, or `Overdue`."""
    (result,) = run_together([job], seconds, clock)
    return result
