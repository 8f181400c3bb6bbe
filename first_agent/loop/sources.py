"""Where a value came from: did the user, the persona, a tool's result or a default give it?"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from first_agent.events import Action, Step, Tools
from first_agent.functions.messages import ERROR
from first_agent.functions.signatures import resolve
from first_agent.protocol.history import OBSERVATION, is_date, is_step, observed
from first_agent.support.figures import numbers

_CHINESE = re.compile(r"([\u4e00-\u9fff]+)")
_WORD = re.compile(r"\w(?:\S*\w)?")
_NUMBER = re.compile(r"\d{1,20}(?:\.\d{1,20})?")
_MAX_PIECES = 200
_ERRORS = tuple(template.partition("{")[0] for template in ERROR)
_numbers = lru_cache(maxsize=512)(lambda text: frozenset(numbers(text)))


class Sources:
    """All that the model was given. Its own words are no source, even when a result repeats them.

    With `trust_results`, a call that succeeded vouches for all that it says: "Paid 75 euros."
    """

    def __init__(
        self, history: Sequence[str], persona: str | None, trust_results: bool = False
    ) -> None:
        self._history, self._persona, self._trust_results = history, persona, trust_results

    def gives(self, value: Any) -> bool:
        if isinstance(value, (dict, list, tuple)):
            return all(map(self.gives, value.values() if isinstance(value, dict) else value))
        if value is None or isinstance(value, bool):  # no text spells these out
            return True
        if isinstance(value, (int, float)):
            return self._gives_number(abs(value))
        pieces = _pieces(str(value))
        return len(pieces) <= _MAX_PIECES and all(map(self._gives_piece, pieces))

    def numbers(self) -> set[float]:
        return {each for text, echo in self._texts() for each in _numbers(text) - _numbers(echo)}

    def _gives_number(self, number: float) -> bool:
        return any(number in _numbers(text) - _numbers(echo) for text, echo in self._texts())

    def _gives_piece(self, piece: str) -> bool:
        if _NUMBER.fullmatch(piece):
            return self._gives_number(float(piece) if "." in piece else int(piece))
        texts = self._texts(with_date=True)
        return any(_holds(text, piece) and not _holds(echo, piece) for text, echo in texts)

    def _texts(self, with_date: bool = False) -> Iterator[tuple[str, str]]:
        """Each source, newest first, with the model's own words that it may merely echo."""
        results: list[str] = []
        for line in reversed(self._history):
            if line.startswith(OBSERVATION):
                results.append(observed(line))
                continue
            asked = line[max(line.find("Action: "), 0) :] if is_step(line) else ""
            for text in results:
                yield text, "" if self._trust_results and not text.startswith(_ERRORS) else asked
            results.clear()
            if not is_step(line) and (with_date or not is_date(line)):
                yield line, ""
        yield from ((text, "") for text in (*results, self._persona or ""))


def with_unsourced(step: Step, tools: Tools, history: Sequence[str], persona: str | None) -> Step:
    """The step, in which each action names those of its arguments that nothing gave."""
    sources = Sources(history, persona)

    def marked(action: Action) -> Action:
        declared = resolve(tools[action.name]).parameters if action.name in tools else {}
        unsourced = tuple(
            name
            for name, value in action.arguments.items()
            if not ((name in declared and declared[name].is_default(value)) or sources.gives(value))
        )
        return replace(action, unsourced=unsourced)

    return replace(step, actions=tuple(map(marked, step.actions)))


def _pieces(text: str) -> set[str]:
    """Runs of Chinese, and the rest cut at spaces, less the marks at either end."""
    return set(_WORD.findall(" ".join(_CHINESE.split(text.casefold()))))


def _holds(text: str, piece: str) -> bool:
    """As a whole word, so that Ana is not in Banana."""
    text = text.casefold()
    if piece not in text:
        return False
    whole = rf"(?<![a-z\d]){re.escape(piece)}(?![a-z\d])"
    return not piece.isascii() or re.search(whole, text) is not None
