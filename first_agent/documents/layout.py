"""Where things stand in a table as people save it: its separator, its rows and its header."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from first_agent.support.patterns import compiled_when_used

# A sheet writes these beside its amounts, and a query must read the same ones back.
CURRENCIES = r"[A-Z]{0,2}[$€£¥￥]|USD|EUR|GBP|CNY|RMB|JPY|CHF"
_ROWS_LOOKED_AT = 40
_MOST_ABOVE_A_GAP = 6  # rows. More than these are a table of their own, and no preamble.
_VALUE = compiled_when_used(r"[-+(]?[$€£¥￥]? ?\.?\d[\d,. /:年月日-]*[%元€)]?")
_YEAR_OR_DATE = re.compile(r"(?:19|20)\d\d(?:[-/.年].*)?|\d\d?月")


def gap_in(text: str) -> str:
    """The separator that splits most of the first lines into the same number of cells."""
    if stated := re.match(r"sep=(.)\n", text):  # Excel's own way of saying so
        return stated[1]
    lines = [line for line in text[:50_000].split("\n")[:_ROWS_LOOKED_AT] if line.strip()]

    def evenness(gap: str) -> int:
        widths = Counter(len(cells_of(line, gap)) for line in lines)
        return max((count for width, count in widths.items() if width > 1), default=0)

    # On a tie a comma loses, as it may be a decimal one.
    return max("\t;,|", key=lambda gap: (evenness(gap), gap == "," and not evenness(gap)))


def records_in(text: str, gap: str) -> list[str]:
    """Each row as it is written. A cell in quotes may take several lines."""
    lines = text.removesuffix("\n").split("\n")
    if '"' not in text:
        return lines
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    reader, records, start = csv.reader(lines, delimiter=gap, skipinitialspace=True), [], 0
    for _ in reader:
        records.append("\n".join(lines[start : reader.line_num]))
        start = reader.line_num
    return records


def cells_of(line: str, gap: str) -> list[str]:
    if '"' not in line:
        return line.split(gap)
    return next(csv.reader([line], delimiter=gap, skipinitialspace=True))


def header_in(lines: Sequence[str], places: Sequence[int], gap: str) -> range:
    """The rows that name the columns, below any title. With none, it starts at the data."""
    rows = [[x.strip() for x in cells_of(line, gap)] for line in lines[:_ROWS_LOOKED_AT]]
    filled = [sum(map(bool, row)) for row in rows]
    if not any(filled):
        return range(0)
    usual = sorted(filter(None, filled))[sum(map(bool, filled)) // 2]
    least = min(max(2, round(0.6 * usual)), max(filled))

    def is_wide(at: int) -> bool:
        has_an_empty_corner = rows[at][:1] == [""] and filled[at] == usual - 1 > 0
        return filled[at] >= least or has_an_empty_corner

    first = next(filter(is_wide, range(len(rows))))
    for at in range(first + 1, min(first + _MOST_ABOVE_A_GAP, len(rows) - 1)):
        follows_a_gap = not filled[at - 1] or places[at] > places[at - 1] + 1
        is_wider = filled[at] > max(filled[first:at]) or has_values(rows[first])
        if follows_a_gap and is_wide(at) and is_wider and not has_values(rows[at]):
            first = at  # what stood above was a block such as "Exported by, Ann"
            break
    if has_values(rows[first]) and not _is_numbering(rows[first]):
        return range(first, first)
    if first and _is_upper_half(rows[first - 1], rows[first], rows[first + 1 :], 2):
        return range(first - 1, first + 1)
    has_two = rows[first + 1 :] and _is_upper_half(
        rows[first], rows[first + 1], rows[first + 2 :], 1
    )
    return range(first, first + 1 + bool(has_two))


def has_values(row: Sequence[str]) -> bool:
    """A year or a date may well name a column, unless it opens the row."""
    named = (cell for at, cell in enumerate(row) if not (at and _YEAR_OR_DATE.fullmatch(cell)))
    return any(map(_VALUE.fullmatch, named))


def _is_numbering(row: Sequence[str]) -> bool:
    numbers = [cell for cell in row if _VALUE.fullmatch(cell)]
    return len(numbers) > 2 and numbers == [str(n + 1) for n in range(len(numbers))]


def _is_upper_half(upper: list[str], lower: list[str], rest: list[list[str]], least: int) -> bool:
    """As Q1 over Jan and Feb: a name spans columns, and the values begin below both."""
    pairs = list(zip(upper + [""] * len(lower), lower, strict=False))
    spans = any(b and (not a or a == pairs[at][0]) for at, (a, b) in enumerate(pairs[1:]))
    is_named = sum(map(bool, upper)) >= least and not re.search("[:：]", "".join(upper))
    below = rest[0] if rest else []
    heads_values = [
        bool(x) for x, value in zip(lower, below, strict=False) if _VALUE.fullmatch(value)
    ]
    return spans and is_named and not has_values(lower) and sum(heads_values) > 1
