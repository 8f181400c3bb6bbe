"""Shorten a history that does not fit, by summarising its oldest whole steps."""

import re
from collections.abc import Callable

from first_agent.events import Model, Notice
from first_agent.loop import messages as say
from first_agent.protocol.history import as_data, content, is_request
from first_agent.protocol.messages import SUMMARISE, SUMMARY, USER_SAID
from first_agent.repair.reasoning import drop_reasoning
from first_agent.support.context import announce
from first_agent.support.errors import ModelError
from first_agent.support.text import one_line

_REFILL_TO = 0.6  # compacting well below the limit lets the next several prompts hit the cache
# A stop inside a link, an address or a number has no space after it.
_SENTENCE_GAP = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")
_ABOUT_THE_USER = re.compile(r"\b(?:I|my|me|we|our)\b|[我咱\d@,，]", re.IGNORECASE)


class Summariser:
    def __init__(
        self, llm: Model, cost: Callable[..., int], scale: float, limit: int, room: int
    ) -> None:
        self._llm, self._cost, self._scale, self._limit, self._room = llm, cost, scale, limit, room

    def shorten(self, history: list[str], request: int, results: set[str]) -> list[str]:
        """The entry at `request` stays, and is never cut. `results` are the Observations."""
        shorter = self._summarised(history, request, results, self._room)
        return self._shortened(shorter, self._room, history[request])

    def _summarised(
        self, history: list[str], request: int, results: set[str], room: int
    ) -> list[str]:
        """Replace the oldest steps, each with its Observations, but never the newest."""
        allowance = min(room // 6, 600)
        excess = self._cost(*history) + 2 * allowance - int(room * _REFILL_TO)
        newest = max(at for at, line in enumerate(history) if line not in results)
        old: list[int] = []
        for at, line in enumerate(history[:newest]):
            if excess <= 0 and line not in results:
                break
            if at != request:
                old.append(at)
                excess -= self._cost(line)
        if not old:
            return history
        lines = [history[at] for at in old]
        stand_in = [*self._users_words(lines, allowance), self._summary(lines, allowance, room)]
        before = [history[request]] if request < old[-1] else []
        return [*before, *stand_in, *history[old[-1] + 1 :]]

    def _users_words(self, lines: list[str], allowance: int) -> list[str]:
        """What the user stated is kept word for word, since a small model's summary may lose it."""
        said = [content(line) for line in lines if is_request(line) or line.startswith(USER_SAID)]
        sentences = _SENTENCE_GAP.split("\n".join(said))
        facts = [each for each in dict.fromkeys(map(str.strip, sentences)) if each]
        # A bare question goes first. Then the middle, as people give their circumstances early
        # and their corrections late.
        bare = {each for each in facts if each[-1] in "?？" and not _ABOUT_THE_USER.search(each)}
        questions = {each for each in facts if each[-1] in "?？"}
        middle_out = sorted(range(len(facts)), key=lambda at: abs(at - len(facts) // 2))
        order = sorted(
            (facts[at] for at in middle_out),
            key=lambda each: (
                self._cost(each) < allowance,
                each not in bare,
                each not in questions,
            ),
        )
        excess, dropped = self._cost(USER_SAID(), *facts) - allowance, set()
        for each in order:
            if excess > 0:
                dropped.add(each)
                excess -= self._cost(each)
        kept = "\n".join(each for each in facts if each not in dropped)
        return [USER_SAID() + as_data(kept)] if kept else []

    def _summary(self, lines: list[str], allowance: int, room: int) -> str:
        record = "\n".join(self._shortened(lines, room, quietly=True))
        try:
            reply = self._llm.generate(record, SUMMARISE(words=max(allowance // 3, 10)))
            summary = one_line(drop_reasoning(reply or "").text, 3 * allowance)
            if not summary:
                raise ModelError("")
        except (ModelError, OSError) as error:
            announce(Notice(say.DROPPED_OLDEST(count=len(lines), error=error)))
            earlier = next((content(line) for line in lines if line.startswith(SUMMARY)), "")
            summary = say.DROPPED() + earlier.removeprefix(say.DROPPED())
        else:
            announce(Notice(say.SUMMARISED(count=len(lines), limit=self._limit)))
        return self._clipped(SUMMARY() + summary, max(allowance, 20))

    def _shortened(
        self, lines: list[str], room: int, keep: str = "", quietly: bool = False
    ) -> list[str]:
        """The last resort: cut every long entry to one length, the greatest that fits."""
        longest = room
        shorter = lines
        while self._cost(*shorter) > room and longest > 12:
            longest = longest * 4 // 5
            shorter = [line if line == keep else self._clipped(line, longest) for line in lines]
        if shorter != lines and not quietly:
            announce(Notice(say.SHORTENED(limit=self._limit)))
        return shorter

    def _clipped(self, line: str, tokens: int) -> str:
        size = int(3 * tokens / self._scale)
        data = line.encode("utf-8", "replace")
        return line if len(data) <= size else data[:size].decode("utf-8", "ignore") + "…"
