"""Ask the user before a tool changes anything."""

import sys
from collections.abc import Callable
from contextlib import suppress

from first_agent.cli import messages as say
from first_agent.cli.output import warn
from first_agent.events import Action
from first_agent.functions.messages import NOBODY_TO_ASK
from first_agent.session import lines
from first_agent.support.errors import ToolError


class Approval:
    def __init__(self, yes_to_all: bool, pause: Callable[[], None]) -> None:
        self._yes_to_all, self._pause = yes_to_all, pause
        self._always: set[str] = set()

    def __call__(self, action: Action) -> bool | str:
        if self._yes_to_all or action.name in self._always:
            return True
        self._pause()
        if not (sys.stdin and sys.stdin.isatty()):
            warn(say.NO_TERMINAL(name=action.name))
            raise ToolError(NOBODY_TO_ASK())
        warn(say.WANTS_TO_RUN(name=action.name))
        for line in lines.to_approve(action):
            # The bar keeps a line of a value from passing as another argument.
            text = f"\n{line.text}".replace("\n", "\n  | ") if "\n" in line.text else line.text
            warn(f"  {line.label} = {text}" if line.label else text)
        _discard_typed_ahead()
        print(say.ALLOW(name=action.name), end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline().strip()
        if answer.lower() in ("a", "always", "总是"):
            self._always.add(action.name)
            return True
        if answer.lower() in ("y", "yes", "是", "好"):
            return True
        return False if answer.lower() in ("", "n", "no", "否", "不") else answer


def _discard_typed_ahead() -> None:
    """A y typed before the call was shown is no answer to it."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(termios.error, OSError):  # an IDE's console only poses as a terminal
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
