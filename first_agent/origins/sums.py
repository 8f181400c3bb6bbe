"""The arithmetic that an answer may have done. Each match says what the sum is."""

import bisect
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from first_agent.events import Origin
from first_agent.origins import messages as say
from first_agent.origins.passages import Passage, nearest
from first_agent.support.figures import Figure

Column = tuple[Sequence[float], Origin]
_MOST_SHOWN = 12  # terms of a sum


def worked_out(figure: Figure, operands: Sequence[float]) -> Origin | None:
    """One step of arithmetic on two of the operands. The closest result wins, then the simplest."""
    wanted, slack = abs(figure.value), figure.slack
    fits = (
        (round(abs(abs(value) - wanted), 9), rank, form, a, b)
        for a, b in itertools.permutations(filter(None, operands), 2)
        for rank, (value, form) in enumerate(_results(a, b, figure))
        if abs(abs(value) - wanted) <= slack
        if figure.unit not in ("C", "F") or value * figure.value >= 0
    )
    if not (best := min(fits, key=lambda each: each[:2], default=None)):
        return None
    _, _, form, a, b = best
    return Origin("calculated", say.EQUALS(sum=form.format(a=_spelt(a), b=_spelt(b))))


def _results(a: float, b: float, figure: Figure) -> Iterator[tuple[float, str]]:
    yield a + b, "{a} + {b}"
    yield abs(a - b), "{a} - {b}" if a > b else "{b} - {a}"
    yield a * b, "{a} × {b}"
    if figure.slack < 0.5 or figure.value >= 10 or a % b == 0:  # 2 is near many a ratio
        yield a / b, "{a} ÷ {b}"
    if figure.unit == "percent":
        yield 100 * a / b, "100 × {a} ÷ {b}"
        yield 100 * (a - b) / b, "100 × ({a} - {b}) ÷ {b}"


class Totals:
    """The total, the mean and the count of each column."""

    def __init__(self, columns: Iterable[Column]) -> None:
        self._made: dict[float, tuple[str, Column]] = {}
        for column in columns:
            if values := column[0]:
                total = math.fsum(values)
                self._made.setdefault(len(values), ("count", column))
                self._made |= {total / len(values): ("mean", column), total: ("total", column)}
        self._ordered = sorted(self._made)

    def find(self, figure: Figure) -> Origin | None:
        if (value := nearest(self._ordered, figure)) is None:
            return None
        how, (values, origin) = self._made[value]
        terms = [*map(_spelt, values[:_MOST_SHOWN]), *["…"] * (len(values) > _MOST_SHOWN)]
        sum = " + ".join(terms) if how == "total" else f"({' + '.join(terms)}) ÷ {len(values)}"
        quote = say.COUNT(figures=", ".join(terms)) if how == "count" else say.EQUALS(sum=sum)
        return replace(origin, kind="calculated", quote=quote)


def sourced(passage: Passage) -> list[Figure]:
    return [x for x in passage.figures if x.value in passage.numbers or x.value in passage.repeated]


def columns_of(result: Passage) -> Iterator[Column]:
    """The figures at one place in each line; in a single line, those that follow the same words."""
    text, columns, places = result.text, dict[object, list[float]](), dict[int, int]()
    head, _, rows = text.partition("\n")
    is_csv = rows and "," in head and ", " not in head
    starts = list(itertools.accumulate(len(line) + 1 for line in text.split("\n")))
    for each in sourced(result):
        line = bisect.bisect(starts, each.at)
        for value in (is_csv and each.parts) or (each.value,):
            places[line] = places.get(line, 0) + 1
            key = places[line] if rows else text[max(each.at - 6, 0) : each.at]
            columns.setdefault(key, []).append(value)
    return ((column, result.origin) for column in columns.values() if len(column) > 1)


def _spelt(value: float) -> str:
    return f"{value:.15g}"
