"""Ask the user before a tool changes anything."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from first_agent.cli import messages as say
from first_agent.cli.output import warn
from first_agent.events import LATER, Action, Approve, Verdict
from first_agent.functions.calling import settled
from first_agent.functions.messages import NOBODY_TO_ASK
from first_agent.loop.consent import is_asked_again
from first_agent.session import lines
from first_agent.support.errors import ToolError
from first_agent.support.rehearsal import current_rehearsal


def nobody_to_ask(action: Action) -> Verdict:
    if action.name in current_rehearsal().allowed:
        return True
    raise ToolError(NOBODY_TO_ASK())


class Approval:
    def __init__(self, yes_to_all: bool) -> None:
        self._yes_to_all = yes_to_all
        self.pause: Callable[[], None] = lambda: None  # clears the screen's spinner
        self._always: set[tuple[str, ...]] = set()  # two helpers' tools may share a name

    def __call__(self, action: Action) -> bool | str:
        if self._yes_to_all or (*action.helper, action.name) in self._always:
            return True
        self.pause()
        if not (sys.stdin and sys.stdin.isatty()):
            warn(say.NO_TERMINAL(name=action.name))
            raise ToolError(NOBODY_TO_ASK())
        warn(say.WANTS_TO_RUN(who_asks=lines.who_asks(action)))
        for line in lines.to_approve(action):
            # The bar keeps a line of a value from passing as another argument.
            origin = f"  ({lines.in_words(line.origin)})" if line.origin else ""
            many = origin.strip() + f"\n{line.text}".replace("\n", "\n  | ")
            text = many if "\n" in line.text else line.text + origin
            warn(f"  {line.label} = {text}" if line.label else text)
        _discard_typed_ahead()
        print(say.ALLOW(name=action.name), end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline().strip()
        if answer.lower() in ("a", "always", "总是"):
            self._always.add((*action.helper, action.name))
            return True
        if answer.lower() in ("y", "yes", "是", "好"):
            return True
        return False if answer.lower() in ("", "n", "no", "否", "不") else answer


class Guards:
    """The agent's own rule, and then the command's question. Either one can refuse."""

    def __init__(self, ask: Callable[[Action], Verdict]) -> None:
        self._ask = ask
        self._last: tuple[str, Verdict] | None = None  # what the user was asked, and said
        self._allowed = ""  # the last action to which the rule said yes

    def ask(self, action: Action) -> Verdict:
        """This is what `make_agent` is given."""
        verdict = self._ask(action)
        self._last = str(action), verdict
        return verdict

    def after(self, rule: Approve | None) -> Approve:
        if rule is None or rule == self.ask:
            return self.ask

        def both(action: Action) -> Verdict:
            identity, self._last = str(action), None
            # A rule may keep a total, so it does not judge one action twice.
            if not (identity == self._allowed and is_asked_again(action)):
                verdict = settled(rule(replace(action, arguments=dict(action.arguments))))
                self._allowed = identity if verdict is True else ""
                if verdict is not True and verdict is not LATER:  # LATER leaves it to the user
                    return verdict if isinstance(verdict, str) else False
            return self._last[1] if self._last and self._last[0] == identity else self.ask(action)

        return both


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
