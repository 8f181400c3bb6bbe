"""The sums that a reader could check at a glance. Searching for any that fits would find one."""

import bisect
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from first_agent.documents.layout import cells_of
from first_agent.events import Origin
from first_agent.origins import messages as say
from first_agent.origins.passages import Passage, sentence_at
from first_agent.origins.search import SHORT, Sources
from first_agent.support.figures import (
    Number,
    figures,
    looks_like_csv,
    scales_named_in,
    spelt_numbers,
)
from first_agent.support.text import json_object

_NEAREST, _FEW, _MOST_SHOWN, _LONGEST_LIST = 6, 4, 12, 100  # figures
_MONEY = re.compile(r"[$€£¥￥] ?\0|\0 ?(?:元|块|€|euro|yuan|dollar)")
_MONEY_OR_CELL = re.compile(rf"{_MONEY.pattern}|\0\W*\|")
_CELL = re.compile(r"[$€£¥]?-?[\d,.]+(?:元|°C)?")
_FIELD = re.compile(r'"([^"]{1,80})": ?(-?\d+(?:\.\d+)?)[,}]')
Sum = tuple[float, str]


def calculated(sum: str, on: Origin | None = None) -> Origin:
    return replace(on or Origin("calculated"), kind="calculated", quote=say.EQUALS(sum=sum))


class Sums:
    def __init__(self, text: str, sources: Sources) -> None:
        self._text = text
        self._asked = [x for x in sources.latest if x.origin.kind == "user"]
        self._results = [x for x in sources.latest if x.succeeded and not x.is_secondhand]

    def explaining(self, origins: dict[Number, Origin]) -> dict[Number, Origin]:
        """A figure that was worked out may be used in the next sum, or be said again."""
        found: dict[Number, Origin] = {}
        gaps = [each.start() for each in re.finditer(r"\n[^\S\n]*\n", self._text)]
        for _, together in itertools.groupby(origins, lambda x: bisect.bisect(gaps, x.at)):
            claims = list(together)
            for claim in [x for x in claims if origins[x].kind == "model"] * 2:
                if claim not in found:
                    known = [x for x in claims if origins[x].kind != "model" or x in found]
                    if origin := self._of_its_neighbours(claim, known) or self._of_a_result(claim):
                        found[claim] = origin
        said = {(claim.value, claim.unit): origin for claim, origin in found.items()}
        left = (each for each, origin in origins.items() if origin.kind == "model")
        return {x: said[x.value, x.unit] for x in left if (x.value, x.unit) in said} | found

    def _of_its_neighbours(self, claim: Number, known: list[Number]) -> Origin | None:
        like = [each for each in known if self._are_alike(each, claim)]
        like.sort(key=lambda each: abs(each.at - claim.at))
        near = [each.value for each in sorted(like[:_NEAREST], key=lambda x: x.at)]
        near += [each.value for each in self._few_given if each.unit == claim.unit]
        counts = [x.value for x in known if abs(x.at - claim.at) < 200 and not x.unit]
        counts += [value for value, _ in spelt_numbers(sentence_at(self._text, claim.at))]
        counts += [x.value for each in self._asked for x in (*each.numbers, *each.in_words)][:_FEW]
        column = [each.value for each in sorted(like, key=lambda each: each.at)][:_LONGEST_LIST]
        sums = _sums(near, column, [] if claim.unit else counts)
        for value, sum in itertools.chain(sums, _shares(claim, known)):
            if _rounds_to(value, claim):
                return calculated(sum)
        return None

    def _are_alike(self, one: Number, other: Number) -> bool:
        """A price is made of prices. A table's cells have their currency in its heading."""

        def has(pattern: re.Pattern[str], each: Number) -> bool:
            before, end = self._text[max(each.at - 2, 0) : each.at], each.at + len(each.written)
            return bool(pattern.search(f"{before}\0{self._text[end : end + 8]}"))

        return one.unit == other.unit and (has(_MONEY_OR_CELL, one) or not has(_MONEY, other))

    @cached_property
    def _few_given(self) -> list[Number]:
        """A request, or results, that hold only a few figures are read at a glance too."""
        given = ([x for each in own for x in each.numbers] for own in (self._asked, self._results))
        return [x for own in given if len(own) <= _FEW for x in own]

    def _of_a_result(self, claim: Number) -> Origin | None:
        at = bisect.bisect_left(self._totals, claim.value, key=lambda each: each[0])
        fits = (x for value, x in self._totals[max(at - 1, 0) : at + 1] if _rounds_to(value, claim))
        return None if claim.unit == "percent" else next(fits, None)

    @cached_property
    def _totals(self) -> list[tuple[float, Origin]]:
        """The total and the mean of each column, and the length of each list."""
        totals = []
        for result in self._results:
            scales = 1, *dict(scales_named_in(result.text)).values()
            for values in _columns_of(result):
                total, sum = _total(values)
                mean = calculated(f"({sum}) ÷ {len(values)}", result.origin)
                for scale in scales:
                    totals.append((scale * total, calculated(sum, result.origin)))
                    totals.append((scale * total / len(values), mean))
            counted = replace(result.origin, kind="calculated", quote=say.LENGTH())
            totals += [(n, counted) for n in _lengths(json_object(f'{{"all": {result.text}}}'))]
        return sorted(totals, key=lambda each: each[0])


def _sums(near: list[float], column: list[float], counts: list[float]) -> Iterator[Sum]:
    for a, b in itertools.combinations(near, 2):
        yield a + b, f"{a:.15g} + {b:.15g}"
        yield abs(a - b), f"{max(a, b):.15g} - {min(a, b):.15g}"
    for start in range(min(len(column), _MOST_SHOWN)):  # a list, from some item to its end
        yield from (_total(column[start:]), _total(column[: -start or None]))
    for price, count in itertools.product(near, dict.fromkeys(counts)):
        if count == int(count) and 1 < count < 100:
            yield price * count, f"{price:.15g} × {count:.15g}"


def _shares(claim: Number, known: list[Number]) -> Iterator[Sum]:
    """Only of a total that stands beside its parts. A whole percent would fit too many."""
    values = sorted(each.value for each in known if not each.unit)[:_MOST_SHOWN]
    if claim.unit == "percent" and claim.slack < 0.1 and values[2:]:
        *parts, whole = values
        if whole and math.isclose(math.fsum(parts), whole):
            yield from ((100 * x / whole, f"100 × {x:.15g} ÷ {whole:.15g}") for x in parts)


def _total(values: Sequence[float]) -> Sum:
    terms = [f"{each:.15g}" for each in values[:_MOST_SHOWN]] + ["…"] * (len(values) > _MOST_SHOWN)
    return math.fsum(values) if values[1:] else math.nan, " + ".join(terms)


def _rounds_to(value: float, claim: Number) -> bool:
    return abs(abs(value) - abs(claim.value)) < claim.slack


def _columns_of(result: Passage) -> list[list[float]]:
    """Of a table, whose lines are alike. In a list of records, the fields of one name."""
    columns, lines = dict[object, list[float]](), result.text.split("\n")
    if not lines[1:]:
        for field in _FIELD.finditer(result.text):
            columns.setdefault(field[1], []).append(float(field[2]))
    elif (is_csv := looks_like_csv(result.text)) or len(result.text) <= SHORT:
        rows = [cells_of(x, ",") if is_csv else [y.written for y in figures(x)] for x in lines]
        width, count = (
            Counter(map(len, filter(None, rows))).most_common(1)[0] if any(rows) else (0, 0)
        )
        for row in [x for x in rows if len(x) == width and 2 * count >= len(lines)]:
            for at, cell in enumerate(row):
                if _CELL.fullmatch(cell):
                    columns.setdefault(at, []).extend(x.value for x in figures(cell))
    return [x for x in columns.values() if x[1:] and not any(map(result.repeats, x[:_MOST_SHOWN]))]


def _lengths(record: object) -> Iterator[int]:
    left = [record]
    while left:
        if isinstance(value := left.pop(), list):
            yield len(value)
        if isinstance(value, (list, dict)):
            left += value.values() if isinstance(value, dict) else value
