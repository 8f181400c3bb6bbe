"""A reading position in a reply. It only moves forward, which keeps parsing linear."""

import copy
import itertools
import re

from first_agent.repair import messages as say
from first_agent.support.language import Text

SPACE = re.compile(r"\s*")


class Unreadable(Exception):
    """A careful reader could not tell what was meant. The message is for the model."""


class Cursor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.repairs: dict[str, None] = {}  # a set that keeps its order
        self.values_read = itertools.count()

    def inside(self, text: str) -> "Cursor":
        """A cursor on a part of the reply, which shares this one's repairs and count."""
        inner = copy.copy(self)
        inner.text, inner.at = text, 0
        return inner

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Step over the pattern, if it is next."""
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def take_to(self, end: int) -> str:
        passed, self.at = self.text[self.at : end], end
        return passed

    def take_until(self, pattern: re.Pattern[str]) -> str:
        """The text up to the next match, or else to the end."""
        match = pattern.search(self.text, self.at)
        return self.take_to(match.start() if match else len(self.text))

    def repair(self, what: Text, **values: object) -> None:
        self.repairs[what(**values)] = None

    def expected(self, seen: str, meant: str) -> None:
        """Note a repair if the model wrote `seen` where the protocol has `meant`."""
        if seen != meant:
            self.repair(say.READ_AS, seen=seen, meant=meant)
