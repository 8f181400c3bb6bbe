"""Find a learner's exception, even one that the agent turned into an Observation."""

import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from first_agent.support.language import Text
from first_agent.support.text import one_line

_AT_LINE = Text("Line {line} raised {error}", "第 {line} 行抛出了 {error}")
_seen: list[BaseException] = []


@contextmanager
def noting_exceptions() -> Iterator[None]:
    def trace(frame: FrameType, event: str, about: Any) -> Any:
        if not _is_theirs(frame):
            return None
        if event == "exception" and not isinstance(about[1], (StopIteration, GeneratorExit)):
            _seen.append(about[1])
            del _seen[:-100]
        frame.f_trace_lines = False
        return trace

    before = sys.gettrace(), threading.gettrace()
    _seen.clear()
    sys.settrace(trace)
    threading.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(before[0])
        threading.settrace(before[1])


def forget_exceptions() -> None:
    """The check has just asked for one, so it is no fault."""
    _seen.clear()


def escaped() -> BaseException | None:
    """The latest that the learner's own code did not catch. A traceback starts at the catcher."""
    caught = ((each, each.__traceback__) for each in reversed(_seen))
    return next((each for each, at in caught if at and not _is_theirs(at.tb_frame)), None)


def is_deliberate(error: BaseException) -> bool:
    lines = _own_lines(error)
    return bool(lines) and (lines[-1].line or "").startswith("raise ")


def described(error: BaseException) -> str:
    """The exception and its line come first, and then the learner's own part of the traceback."""
    lines, what = _own_lines(error), traceback.format_exception_only(error)
    number = error.lineno if isinstance(error, SyntaxError) and not lines else None
    first = one_line(what[-1], 300)
    if line := number or (lines and lines[-1].lineno):
        first = _AT_LINE(line=line, error=first)
    return "".join([first, "\n", *lines.format(), *what[:-1]]).rstrip()


def _own_lines(error: BaseException) -> traceback.StackSummary:
    frames = [each for each in traceback.walk_tb(error.__traceback__) if _is_theirs(each[0])]
    return traceback.StackSummary.extract(frames[-5:])


def _is_theirs(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__") == "exercise"
