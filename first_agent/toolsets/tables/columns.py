"""The type of a column, judged from all of its cells. What is in doubt stays text, and is named."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from first_agent.documents.layout import CURRENCIES
from first_agent.support.language import Text
from first_agent.support.text import one_line
from first_agent.toolsets.tables import messages as say
from first_agent.toolsets.tables.database import Database, text_in_sql

_MARK = f"{CURRENCIES}|元|%|％"
_TIME = r"(?:[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?)?"
_WEEKDAY = " ?[(（]?(?:星期|周)[一二三四五六日天][)）]?"


def _number(digits: str) -> str:
    """With a sign, a currency, a scale or a percent sign. Accountants write (5) or 5- for -5."""
    body = rf"(?:{_MARK})? ?[-−]?(?:{digits})(?:[eE][-+]?\d+)? ?[万亿]? ?(?:{_MARK})?"
    return rf"[-−+]?{body}|{body}-|(?:{_MARK})? ?\({body}\)"


# A cell has the first shape that it fits.
_SHAPES = {
    "whole": r"0|-?[1-9]\d{0,14}",
    "word": r"\D*|#.*",
    "id": r"0\d+|\d{16,}|\d{17}[Xx]|\+\d{7,}",
    "marked": _number(r"\d+"),
    "either": _number(r"[1-9]\d{0,2}[.,]\d{3}"),
    "point": _number(
        r"(?:\d{1,3}(?:[, '’]\d{3})+|\d{1,2}(?:,\d\d)+,\d{3}|\d*)\.\d+|\d{1,3}(?:,\d{3})+"
    ),
    "comma": _number(r"(?:\d{1,3}(?:[. ]\d{3})+|\d+),\d+|\d{1,3}(?:\.\d{3})+"),
    "spaced": _number(r"\d{1,3}(?:[ '’]\d{3})+"),
    "date": rf"(?:\d{{4}}[-/.年] ?\d\d?[-/.月] ?\d\d?[日号]?)(?:{_WEEKDAY})?{_TIME}",
    "day first": rf"(?:(?:1[3-9]|[23]\d)[-/]\d\d?[-/]|\d\d?\.\d\d?\.)\d{{4}}{_TIME}",
    "month first": rf"\d\d?[-/](?:1[3-9]|[23]\d)[-/]\d{{4}}{_TIME}",
    "either first": rf"\d\d?[-/]\d\d?[-/]\d{{4}}{_TIME}",
    "named month": r"\d\d?[- ][A-Za-z]{3,9}[- ]\d{4}|[A-Za-z]{3,9} \d\d?, \d{4}",
    "like a number": r"\d[\d,.]* ?[^\d\s]{1,6}(?:\d\d?\D?){0,2}",  # 12 kg, 3月5日 or 3/15/27
}
_NUMBERS = ("whole", "marked", "either", "point", "comma", "spaced")
_DATES = ("date", "day first", "month first", "either first", "named month")
_MOST_NAMED = 5


class Column(NamedTuple):
    type: str
    sql: str  # gives its value from the cell's text
    notes: tuple[str, ...] = ()


class Cells:
    """One column of a table of text."""

    def __init__(self, database: Database, table: str, cell: str) -> None:
        self._run, self._table, self.cell = database.run, table, cell
        cases = " ".join(f"WHEN {_fits(cell, x)} THEN '{x}'" for x in _SHAPES)
        # Each value is judged once, however often it stands in the column.
        values = f"SELECT {cell}, count(*) AS n FROM {table} WHERE {cell} IS NOT NULL GROUP BY 1"
        shapes = f"CASE {cases} ELSE 'other' END, sum(n), min({cell})"
        found = self._run(f"SELECT {shapes} FROM ({values}) GROUP BY 1")
        self.counts: dict[str, int] = {shape: count for shape, count, _ in found}
        self._examples: dict[str, str] = {shape: example for shape, _, example in found}

    def typed(self, name: str, decimal_mark: str) -> Column:
        """`decimal_mark` is the one that the rest of the table uses, if that is known."""
        numbers, dates, filled = (
            self._count(_NUMBERS),
            self._count(_DATES),
            self._count(self.counts),
        )
        # Beside A3 or 12 kg, a number is more likely a code, or in another unit.
        is_mixed = 10 * self._count(["other", "like a number"]) > filled + 10
        if numbers and 2 * numbers >= filled and not (is_mixed or "id" in self.counts):
            return self._as_numbers(name, decimal_mark)
        if dates and 2 * dates >= filled:
            return self._as_dates(name)
        if 2 * self._count(["like a number"]) > filled:
            example = self._examples["like a number"]
            return Column("VARCHAR", self.cell, (say.SORTS_AS_TEXT(name=name, example=example),))
        return Column("VARCHAR", self.cell)

    def _as_numbers(self, name: str, usual: str) -> Column:
        cell, shapes = self.cell, [each for each in _NUMBERS if each in self.counts]
        if shapes == ["whole"]:
            sql = f"CASE WHEN {_fits(cell, 'whole')} THEN {cell}::BIGINT END"
            return Column("BIGINT", sql, self._left_out(name, sql, say.NOT_NUMBERS))
        own = {"point", "comma"}.intersection(shapes) or {usual}
        if len(own) > 1 or ("either" in shapes and own == {""}):
            example = self._examples["comma" if len(own) > 1 else "either"]
            return Column("VARCHAR", cell, (say.WHICH_DECIMAL_MARK(name=name, example=example),))
        if own != {"comma"} and not self._select("1", f"AND NOT {_is_bare(cell)} LIMIT 1"):
            return Column("DOUBLE", f"{cell}::DOUBLE")  # the usual case, which is much quicker
        is_number = " OR ".join(_fits(cell, each) for each in shapes)
        mark_of = f"translate(regexp_extract({cell}, '{_MARK}'), '￥元％', '¥¥%')"
        marks = sorted(x for (x,) in self._select(f"DISTINCT {mark_of}", f"AND ({is_number})"))
        if len(set(marks) - {""}) > 1 or marks == ["", "%"]:
            listed = ", ".join(each or say.NO_MARK() for each in marks)
            return Column("VARCHAR", cell, (say.MIXED_UNITS(name=name, marks=listed),))
        digits = f"translate({cell}, ',.', '.')" if own == {"comma"} else cell
        digits = (
            rf"regexp_extract(regexp_replace({digits}, '[, ''’]', '', 'g'), '[\d.]+([eE].?\d+)?')"
        )
        sign = f"CASE WHEN regexp_matches({cell}, '^\\D*[-−(]|-$') THEN -1 ELSE 1 END"
        scale = f"CASE WHEN '万' IN {cell} THEN 1e4 WHEN '亿' IN {cell} THEN 1e8 ELSE 1 END"
        value = f"{sign} * {digits}::DOUBLE * {scale}" + " / 100" * ("%" in marks)
        sql = f"CASE WHEN {is_number} THEN {value} END"
        unit = say.AS_FRACTIONS if "%" in marks else say.IN_CURRENCY
        notes = [unit(name=name, mark=marks[-1])] * bool(marks[-1])
        return Column("DOUBLE", sql, (*notes, *self._left_out(name, sql, say.NOT_NUMBERS)))

    def _as_dates(self, name: str) -> Column:
        orders = {"day first": "%d-%m-%Y", "month first": "%m-%d-%Y"}
        known = [form for shape, form in orders.items() if shape in self.counts]
        if len(known) > 1 or ("either first" in self.counts and not known):
            example = self._examples.get("either first") or self._examples["day first"]
            return Column("VARCHAR", self.cell, (say.WHICH_DATE(name=name, example=example),))
        has_time = bool(self._select("1", f"AND ':' IN {self.cell} LIMIT 1"))
        kind = "TIMESTAMP" if has_time else "DATE"
        days = ["%Y-%m-%d", *known]
        times = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
        forms = [day + time for day in days for time in times[: None if has_time else 1]]
        forms += ["%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y"]
        dashed = f"translate(regexp_replace({self.cell}, '{_WEEKDAY}', ''), '/年月日号', '---')"
        dashed = rf"regexp_replace({dashed}, '^(\d+)\.(\d+)\.', '\1-\2-')"
        as_iso = f"CASE WHEN {self.cell}[5] = '-' THEN TRY_CAST({self.cell} AS {kind}) END"
        sql = f"coalesce({as_iso}, try_strptime({dashed}, {forms})::{kind})"
        return Column(kind, sql, self._left_out(name, sql, say.NOT_DATES))

    def _left_out(self, name: str, sql: str, message: Text) -> tuple[str, ...]:
        if self.counts.keys() <= set(_NUMBERS):
            return ()
        rest = f"AND ({sql}) IS NULL GROUP BY 1 ORDER BY 2 DESC, 1"
        found = self._select(f"{self.cell}, count(*), sum(count(*)) OVER ()", rest)
        named = [f"{one_line(text, 40)} ({count})" for text, count, _ in found[:_MOST_NAMED]]
        values = ", ".join([*named, *["…"] * (len(found) > _MOST_NAMED)])
        return (message(name=name, count=found[0][2], values=values),) if found else ()

    def _count(self, shapes: Iterable[str]) -> int:
        return sum(self.counts.get(each, 0) for each in shapes)

    def _select(self, what: str, rest: str) -> list[list[Any]]:
        return self._run(f"SELECT {what} FROM {self._table} WHERE {self.cell} IS NOT NULL {rest}")


def _fits(cell: str, shape: str) -> str:
    return f"regexp_full_match({cell}, {text_in_sql(_SHAPES[shape])})"


def _is_bare(cell: str) -> str:
    return rf"regexp_full_match({cell}, '-?\d+(?:\.\d+)?')"
