"""What `eval` and `--demo` simulate or refuse, however deep in a user's code it is reached."""

import functools
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, cast

from first_agent.events import Model, Tools
from first_agent.support.context import setting

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(eq=False)
class Rehearsal:
    tools: Tools = field(default_factory=dict)  # by name, in place of those that call a service
    model: Model | None = None  # in place of any server's
    simulates_web: bool = False
    pages: Mapping[str, str] | None = None  # of that web, in place of our three
    refuses_approval: bool = False
    allowed: Collection[str] = ()  # the tools that get a yes all the same
    drafts: dict[Path, str] | None = None  # if given, a profile's changes go here and not to disk


_current: ContextVar[Rehearsal | None] = ContextVar("rehearsal", default=None)
_everywhere: list[Rehearsal] = []  # for a thread of the user's own, which carries no context
_NONE = Rehearsal()


def current_rehearsal() -> Rehearsal:
    return _current.get() or next(reversed(list(_everywhere)), _NONE)


@contextmanager
def rehearsing(rehearsal: Rehearsal, on_every_thread: bool = False) -> Iterator[None]:
    """Only a command, which has the process to itself, may do so on every thread."""
    if on_every_thread:
        _everywhere.append(rehearsal)
    try:
        with setting(_current, rehearsal):
            yield
    finally:
        if on_every_thread:
            _everywhere.remove(rehearsal)


def simulated_in_rehearsal(tool: F) -> F:
    @functools.wraps(tool)
    def real_or_simulated(*given: Any, **named: Any) -> Any:
        return current_rehearsal().tools.get(tool.__name__, tool)(*given, **named)

    return cast(F, real_or_simulated)
