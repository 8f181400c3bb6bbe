"""One sheet as lines of CSV, from either kind of workbook. Queries read these lines too."""

import datetime
import functools
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from first_agent.documents import messages as say
from first_agent.documents.layout import CURRENCIES, header_in
from first_agent.documents.parts import Section

_LITERAL = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]')
_CURRENCY = re.compile(rf"\[\$([^\]-]+)|(?<![\[_*])({CURRENCIES})")
_DIVIDES = re.compile(r'[0#],(?![0#])|[!\\"]\.')
_NUMBER = re.compile(r"\W?-?\d[\d.]*(?:e[-+]\d+)?\W?")
_NEEDS_QUOTES = re.compile(r'[",\n]')
Merge = tuple[int, int, int, int]
"""The first row and column, and then the last, each counted from 1."""


@dataclass
class Sheet:
    name: str
    is_hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)
    pictures: int = 0

    def section(self, rows: Iterable[tuple[int, list[str]]]) -> Section:
        """`rows` gives each row's number and its cells, as `shown` spells them."""
        lines, places, notes = [], [], []
        starting: dict[int, list[Merge]] = {}
        for merge in self.merges:
            starting.setdefault(merge[0], []).append(merge)
        spreading: list[tuple[Merge, str]] = []
        width, unspread = 0, set[int]()
        for number, cells in rows:
            if not any(cells):
                continue
            is_a_title = sum(map(bool, cells)) == 1
            for merge in starting.get(number, ()):
                text = "".join(cells[merge[1] - 1 : merge[1]])
                if merge[1] > 1 and _NUMBER.fullmatch(text):  # a sum would count it many times
                    unspread.add(merge[1])
                elif not is_a_title or merge[1] == merge[3]:
                    spreading.append((merge, text))
            spreading = [each for each in spreading if each[0][2] >= number]
            for (_, first, _, last), text in spreading:
                last = first if _NUMBER.fullmatch(text) else last
                cells += [""] * (last - len(cells))
                cells[first - 1 : last] = [text] * (last - first + 1)
            lines.append(",".join(map(_quoted, cells)).rstrip(","))
            places.append(number)
            width = max(width, len(cells))
        if hidden := sorted(each for each in self.hidden_columns if each <= width):
            notes.append(say.HIDDEN_COLUMNS(columns=", ".join(map(str, hidden))))
        if unspread:
            notes.append(say.MERGED_NUMBERS(columns=", ".join(map(str, sorted(unspread)))))
        notes += [say.SHEET_PICTURES()] * bool(self.pictures)
        return Section(
            lines or [say.EMPTY_SHEET()],
            places or [1],
            say.ROWS,
            self.name,
            gap="," if lines else "",
            header=header_in(lines, places, ","),
            notes=(*[say.HIDDEN_SHEET()] * self.is_hidden, *notes),
            hidden=frozenset(self.hidden_rows.intersection(places)),
        )


def shown(value: Any, form: str) -> str:
    """The whole value, with what its format adds to its meaning. Rounding it would lose digits."""
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if type(value) not in (int, float):
        return "" if value is None else str(value).replace("_x000D_", "").replace("\r", "").strip()
    before, times, digits, after = _meaning_of(form)
    text = str(value * times) if isinstance(value, int) else f"{value * times:.15g}"
    return before + text.zfill(digits) + after


@functools.lru_cache(maxsize=1_024)
def _meaning_of(form: str) -> tuple[str, int, int, str]:
    """The text before the number, its factor, its least digits, and the text after it."""
    form = form.split(";")[0]
    if "%" in form:  # in quotes or after a backslash, the sign is only text
        return "", 100 if "%" in _LITERAL.sub("", form) else 1, 0, "%"
    currency = next((a or b for a, b in _CURRENCY.findall(form)), "")
    is_divided = _DIVIDES.search(form)  # it draws 145000 as 14.5万, but we show the whole number
    after = "".join(each for each in ("元" if is_divided else "万亿元") if each in form)
    digits = 0 if form.strip("0") else len(form)  # the format 000 shows 7 as 007
    return currency, 1, digits, after.removesuffix("元" * bool(currency))


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
