"""Where a value came from: did the user, the persona or a tool's result give it?"""

import datetime
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from first_agent.functions.approval import is_refusal
from first_agent.functions.messages import ERROR
from first_agent.protocol.history import OBSERVATION, is_date, is_step, observed
from first_agent.support.figures import numbers, numbers_in_words
from first_agent.support.text import json_object

_ERRORS = tuple(template.partition("{")[0] for template in ERROR)
_BETWEEN_WORDS = r'(?:[\s_]+|", ?"\w+": ?")'  # a record may keep a first and a last name apart


class Sources:
    """All that the model was given. Its own words are no source, even when a result repeats them.

    With `trust_results`, a call that succeeded vouches for all that it says: "Paid 75 euros."
    """

    def __init__(self, history: Sequence[str], persona: str, trust_results: bool = False) -> None:
        self._history, self._persona, self._trust_results = history, persona, trust_results

    @cached_property
    def numbers(self) -> set[float]:
        year = datetime.date.today().year
        return self._read_by(_in_digits) | {year - 1, year, year + 1}

    @cached_property
    def numbers_in_words(self) -> set[float]:
        return self._read_by(_in_words)

    def gives_number(self, number: float) -> bool:
        return number in self.numbers or number in self.numbers_in_words

    def gives_text(self, phrase: str) -> bool:
        """Whole and in one piece: Ana is not in Banana, nor Anna Lee in "Anna Smith, Bob Lee"."""
        words = phrase.lower().split()
        joined = _BETWEEN_WORDS.join(map(re.escape, words))
        whole = rf"(?:(?<![a-z\d])|(?<=\\[nt])){joined}(?![a-z\d])" if phrase.isascii() else joined

        def holds(text: str) -> bool:
            return words[0] in text.lower() and bool(re.search(whole, text.lower()))

        return any(holds(text) and not holds(echo) for text, echo in self._texts())

    def _read_by(self, read: Callable[[str], frozenset[float]]) -> set[float]:
        return {each for text, echo in self._texts() for each in read(text) - read(echo)}

    def _texts(self) -> Iterator[tuple[str, str]]:
        """Each source, with the model's own words that it may merely echo."""
        asked = ""
        for line in self._history:
            if line.startswith(OBSERVATION):
                text = observed(line)
                is_trusted = self._trust_results and not text.startswith(_ERRORS)
                yield text, "" if is_trusted or is_refusal(text) else asked
            elif is_step(line):
                asked = line[max(line.find("Action: "), 0) :]
            elif not is_date(line):
                yield line, ""
        yield self._persona, ""


@lru_cache(maxsize=512)
def _in_digits(text: str) -> frozenset[float]:
    record = json_object(f'{{"all": {text}}}') or {}
    return frozenset((*numbers(text), *_list_lengths(record)))


@lru_cache(maxsize=512)
def _in_words(text: str) -> frozenset[float]:
    return frozenset(numbers_in_words(text))


def _list_lengths(record: dict[str, Any]) -> Iterator[int]:
    left: list[Any] = [record]
    while left:
        if isinstance(value := left.pop(), list):
            yield len(value)
        if isinstance(value, (list, dict)):
            left += value.values() if isinstance(value, dict) else value
