"""Wait for work done on other threads.

A blocked socket ignores deadlines and, on Windows, Ctrl-C. A thread that only waits obeys both.
"""

import contextvars
import math
import queue
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from first_agent.events import Status
from first_agent.support.context import announce, running

T = TypeVar("T")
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


class Overdue(Exception):
    """The time allowed for the work ran out."""


class _Done(NamedTuple):
    position: int
    value: Any = None
    error: BaseException | None = None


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


def run_together(jobs: Sequence[Callable[[], T]], seconds: float = math.inf) -> Iterator[T]:
    """Yield each job's result in order. What the jobs announce is heard on the calling thread."""
    mailbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    done: dict[int, _Done] = {}
    abandoned = threading.Event()
    deadline = time.monotonic() + seconds

    def work(position: int) -> None:
        def stop_if_abandoned() -> None:
            if abandoned.is_set() and position not in done:  # a finished job's tasks may go on
                raise Stopped("cancelled")

        stop_checks.set((*stop_checks.get(), stop_if_abandoned))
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
                mail = _next_mail(mailbox, deadline)
                if isinstance(mail, _Done):
                    done[mail.position] = mail
                else:
                    announce(mail)
            if (error := done[position].error) is not None:
                raise error
            yield done[position].value
    finally:
        abandoned.set()


def _next_mail(mailbox: "queue.SimpleQueue[Any]", deadline: float) -> Any:
    while time.monotonic() < deadline:
        stop_if_told()
        try:
            return mailbox.get(timeout=_POLL_SECONDS)
        except queue.Empty:
            continue
    raise Overdue


def within(seconds: float, job: Callable[[], T]) -> T:
    """The job's result, or `Overdue`."""
    (result,) = run_together([job], seconds)
    return result
