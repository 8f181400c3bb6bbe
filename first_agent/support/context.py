"""The language and listener of the run in progress, so that tools can stay plain functions."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from first_agent.events import Event, Language, Listener

T = TypeVar("T")
_language: ContextVar[Language] = ContextVar("language", default="en")
_listener: ContextVar[Listener] = ContextVar("listener", default=lambda event: None)


def current_language() -> Language:
    return _language.get()


def set_language(language: Language) -> None:
    """For a whole script, where `running` is for one block."""
    _language.set(language)


def current_listener() -> Listener:
    return _listener.get()


def announce(event: Event) -> None:
    """Tell the listeners of the run in progress. Outside a run, nobody hears it."""
    _listener.get()(event)


@contextmanager
def running(language: Language | None = None, listener: Listener | None = None) -> Iterator[None]:
    """Use this language and listener inside the block; None keeps the one in use."""
    language_before = _language.set(language or _language.get())
    listener_before = _listener.set(listener or _listener.get())
    try:
        yield
    finally:
        _listener.reset(listener_before)
        _language.reset(language_before)


@contextmanager
def setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    before = variable.set(value)
    try:
        yield
    finally:
        variable.reset(before)
