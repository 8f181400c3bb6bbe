"""Tools that run on after we stopped waiting. Python cannot end them, and exit would kill them."""

import atexit
import threading
import time

SECONDS_AT_EXIT = 12.0
_left_running: list[tuple[str, threading.Event]] = []


def add(name: str, ended: threading.Event) -> None:
    _left_running[:] = [each for each in _left_running if not each[1].is_set()] + [(name, ended)]
    atexit.unregister(wait)
    atexit.register(wait)  # the last to be registered runs first, before anything is closed


def names() -> list[str]:
    return list(dict.fromkeys(name for name, ended in _left_running if not ended.is_set()))


def wait() -> None:
    """Let each finish the file that it may be writing."""
    atexit.unregister(wait)
    deadline = time.monotonic() + SECONDS_AT_EXIT
    while names() and time.monotonic() < deadline:
        time.sleep(0.05)  # on Windows, waiting for an Event would ignore Ctrl-C
