"""Search the texts that a model was given for a value. Every origin comes from this search.

A model's own words are no source, even when a result, a helper or a summary repeats them. So a
passage has an `echo`: the model's words that went into it. A value that is in the echo too counts
only if it is found `behind` the passage, in what that model was given in its turn.
"""

import bisect
import datetime
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal
from urllib.parse import unquote

from first_agent.events import Origin
from first_agent.origins import messages as say
from first_agent.support.addresses import addresses_in, page_of
from first_agent.support.figures import Figure, figures, hours, spelt_numbers
from first_agent.support.text import json_object, one_line

_AROUND = 80  # characters quoted on each side of a value
_LONGEST_PHRASE = 300  # a longer text must stand in its source exactly
_BETWEEN_WORDS = r'(?:[\s_]+|", ?"\w+": ?")'  # a record may keep a first and a last name apart
_DAY = re.compile(r"(?:\d{4}-\d\d-|月 ?)(\d\d?)")
Place = int | Origin  # in the passage's own text, or else already found behind it
Table = Literal["numbers", "words", "lengths", "days", "pages"]


@dataclass(eq=False)
class Passage:
    origin: Origin  # of any value in it, less the quote
    text: str
    addresses: tuple[str, ...] = ()  # or files, that it came from
    echo: Sequence["Passage"] = ()
    behind: Callable[[], Iterable["Passage"]] | None = None
    vouches: bool = False  # a call that succeeded confirms its arguments: "Paid 75 euros."

    def at(self, place: Place, length: int = 0) -> Origin:
        if isinstance(place, Origin):
            return place
        if self.origin.quote:  # it stands for one figure, whose origin a helper found
            return self.origin
        start, end = max(place - _AROUND, 0), place + length + _AROUND
        _, newline, line = self.text[start:place].rpartition("\n")
        after, next_line, _ = self.text[place + length : end].partition("\n")
        quote = one_line(line + self.text[place : place + length] + after, 4 * _AROUND)
        quote = "…" * bool(start and not newline) + quote
        quote += "…" * (end < len(self.text) and not next_line)
        return replace(self.origin, quote=quote, source=self._address_at(place))

    def _address_at(self, place: int) -> str:
        """Among several, the last one that the text names before this place."""
        named = [(self.text.rfind(x, 0, place + len(x)), len(x), x) for x in self.addresses]
        at, _, address = max(named, default=(-1, 0, ""))
        return address if at >= 0 or len(named) == 1 else ""

    @cached_property
    def figures(self) -> list[Figure]:
        return list(figures(self.text))

    @cached_property
    def lowered(self) -> str:
        return "".join(x.lower()[0] for x in self.text) if "İ" in self.text else self.text.lower()

    @cached_property
    def _behind(self) -> "Sources":
        return Sources(list(self.behind()) if self.behind else [])

    @cached_property
    def _in_digits(self) -> dict[float, int]:
        found = [(x, each.at) for each in self.figures for x in (each.value, *each.parts)]
        return dict(reversed([*found, *hours(self.text)]))

    def _echoed(self, numbers: Iterable[float]) -> set[float]:
        own = set(numbers)
        tables = (table for each in self.echo if own for table in (each.numbers, each.words))
        return {value for table in tables for value in table if value in own}

    @cached_property
    def numbers(self) -> dict[float, Place]:
        written = {each.value: each for each in self.figures} if self.behind else {}

        def behind(value: float) -> Origin | None:  # where a helper may have rounded it
            return (
                self._behind.figure(written[value])
                if value in written
                else self._behind.number(value)
            )

        return self._without(self._in_digits.items(), self._echoed(self._in_digits), behind)

    @cached_property
    def repeated(self) -> dict[float, int]:
        """The model's own figures, in a result that confirms them."""
        echoed = self._echoed(self._in_digits) if self.vouches else ()
        return {value: at for value, at in self._in_digits.items() if value in echoed}

    @cached_property
    def words(self) -> dict[float, Place]:
        found = dict(spelt_numbers(self.text))
        return self._without(found.items(), self._echoed(found), self._behind.number)

    @cached_property
    def lengths(self) -> dict[float, Place]:
        counted = replace(self.origin, kind="calculated", quote=say.LENGTH())
        return dict.fromkeys(_list_lengths(json_object(f'{{"all": {self.text}}}')), counted)

    @cached_property
    def days(self) -> dict[float, Place]:
        """A lookup for a date repeats it, and is still where that day's facts came from."""
        return {int(found[1]): found.start(1) for found in _DAY.finditer(self.text)}

    @cached_property
    def pages(self) -> dict[str, Place]:
        """People often leave the https:// out, and a model puts it in."""
        written = addresses_in(self.text, bare=self.origin.kind != "result")
        found = [(reading, each.at) for each in written for reading in each.readings()]
        found += [(each, max(self.text.find(each), 0)) for each in self.addresses]
        pages = {page_of(address): at for address, at in reversed(found)}
        said = unquote("\n".join(each.lowered for each in self.echo if pages)).replace("&amp;", "&")
        echoed = {page for page in pages if page.lower() in said}
        return self._without(pages.items(), echoed, self._behind.link)

    def _without(
        self,
        found: Iterable[tuple[Any, int]],
        echoed: Iterable[Any],
        behind: Callable[[Any], Origin | None],
    ) -> dict[Any, Place]:
        kept: dict[Any, Place] = dict(found)
        for value in kept.keys() & set(echoed):
            if self.behind and (origin := behind(value)):
                kept[value] = origin
            else:
                del kept[value]
        return kept

    def phrase(self, phrase: "_Phrase", trusting: bool) -> Origin | None:
        if not (span := phrase.span_in(self)):
            return None
        if (trusting and self.vouches) or not any(map(phrase.span_in, self.echo)):
            return self.at(span[0], span[1] - span[0])
        return self._behind.text(phrase.written, trusting)


def said(text: str) -> tuple[Passage]:
    """A model's words, as an echo."""
    return (Passage(Origin("model"), text),)


class _Phrase:
    """Whole and in one piece: Ana is not in Banana, nor Anna Lee in "Anna Smith, Bob Lee"."""

    def __init__(self, written: str) -> None:
        self.written, self._words = written, written.lower().split()

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        joined = _BETWEEN_WORDS.join(map(re.escape, self._words))
        if not self.written.isascii():
            return re.compile(joined)
        plural = "(?:e?s)?" if self._words[-1].isalpha() and self.written.islower() else ""
        return re.compile(rf"(?:(?<![a-z\d])|(?<=\\[nt])){joined}{plural}(?![a-z\d])")

    def span_in(self, passage: Passage) -> tuple[int, int] | None:
        if len(self.written) > _LONGEST_PHRASE:
            at = passage.text.find(self.written)
            return (at, at + _LONGEST_PHRASE) if at >= 0 else None
        may_hold = self._words and self._words[0] in passage.lowered
        found = self._pattern.search(passage.lowered) if may_hold else None
        return found.span() if found else None


class Sources:
    """The user's words are searched first, then the persona, then the results from the latest."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        ranks = {"user": 2, "persona": 1}
        self.passages = sorted(passages, key=lambda each: ranks.get(each.origin.kind, 0))[::-1]
        self._merged: dict[str, tuple[dict[Any, Passage], list[Any]]] = {}
        self._texts: dict[tuple[str, bool], Origin | None] = {}

    def text(self, written: str, trusting: bool = False) -> Origin | None:
        if (written, trusting) not in self._texts:
            phrase = _Phrase(written)
            found = (each.phrase(phrase, trusting) for each in self.passages)
            self._texts[written, trusting] = next(filter(None, found), None)
        return self._texts[written, trusting]

    def link(self, address: str) -> Origin | None:
        return self._exactly("pages", page_of(address), len(address))

    def day(self, number: float) -> Origin | None:
        return self._exactly("days", number)

    def number(self, value: float) -> Origin | None:
        """Exactly this one, as an argument must be."""
        tables: tuple[Table, ...] = ("numbers", "words", "lengths")
        return next(filter(None, (self._exactly(each, value) for each in tables)), _year(value))

    def figure(self, figure: Figure) -> Origin | None:
        """As an answer may give it: rounded, or converted where it names its unit."""
        if found := self._exactly("numbers", figure.value) or self._near("numbers", figure):
            return found
        cells = [self._exactly("numbers", each) for each in figure.parts]
        if cells and all(cells):
            return cells[0]
        found = self._converted(figure) or self._near("lengths", figure) or _year(figure.value)
        return found or self._near("words", figure)

    def repeats(self, figure: Figure) -> Origin | None:
        found = self._near("repeated", figure)
        return found and replace(found, kind="model")

    def _converted(self, figure: Figure) -> Origin | None:
        """68°F is 20°C, but 68 euros are not."""
        value, slack = figure.value, figure.slack
        if figure.unit == "F":
            given, sum = (
                figure._replace(value=(value - 32) / 1.8, slack=slack / 1.8),
                "32 + 1.8 × {:g}",
            )
        elif figure.unit == "percent" and abs(value) < 100:
            given, sum = figure._replace(value=value / 100, slack=slack / 100), "100 × {:g}"
        else:
            return None
        known = nearest(self._table("numbers")[1], given)
        found = None if known is None else self._exactly("numbers", known)
        return found and replace(found, kind="calculated", quote=say.EQUALS(sum=sum.format(known)))

    def _near(self, table: Any, figure: Figure) -> Origin | None:
        value = nearest(self._table(table)[1], figure)
        return None if value is None else self._exactly(table, value)

    def _exactly(self, table: Table, value: Any, length: int = 0) -> Origin | None:
        passage = self._table(table)[0].get(value)
        return passage.at(getattr(passage, table)[value], length) if passage else None

    def _table(self, name: Table) -> tuple[dict[Any, Passage], list[Any]]:
        """All the passages' values at once, so that each lookup costs the same."""
        if name not in self._merged:
            holders: dict[Any, Passage] = {}
            for each in reversed(self.passages):
                holders |= dict.fromkeys(getattr(each, name), each)
            self._merged[name] = holders, sorted(holders)
        return self._merged[name]


def nearest(ordered: Sequence[float], figure: Figure) -> float | None:
    """One that rounds to it. But for a temperature, words may stand for the sign: "you owe 50"."""
    for value in (figure.value,) if figure.unit in ("C", "F") else (figure.value, -figure.value):
        at = bisect.bisect_left(ordered, value)
        close = [x for x in ordered[max(at - 1, 0) : at + 1] if abs(x - value) <= figure.slack]
        if close:
            return min(close, key=lambda each: abs(each - value))
    return None


def _year(value: float) -> Origin | None:
    year = datetime.date.today().year
    if value in (year - 1, year + 1):
        return Origin("calculated", say.EQUALS(sum=f"{year} {'+' if value > year else '-'} 1"))
    return Origin("default", say.THIS_YEAR()) if value == year else None


def _list_lengths(record: Any) -> Iterator[int]:
    left = [record]
    while left:
        if isinstance(value := left.pop(), list):
            yield len(value)
        if isinstance(value, (list, dict)):
            left += value.values() if isinstance(value, dict) else value
