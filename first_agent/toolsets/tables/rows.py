"""Which lines of a sheet are its data, and what its columns are called."""

import itertools
import re
from dataclasses import dataclass, field

from first_agent.documents.layout import cells_of, has_values
from first_agent.documents.parts import Section
from first_agent.support.errors import ToolError
from first_agent.support.text import one_line
from first_agent.toolsets.tables import messages as say
from first_agent.toolsets.tables.database import GAP
from first_agent.toolsets.tables.totals import labelled

MAX_COLUMNS = 1_000
_UNITS = re.compile(rf"(?:{GAP}\D*|[(（\[]\D*)")  # no figure, and no label of a row
_FOOTNOTE = re.compile(rf"(?:[^{GAP}]*\D[:：][^{GAP}]*|\W+){GAP}*")
_ODD_SPACES = "\xa0\u202f\u2009\u3000"
_UNSEEN = "\u200b\u202c\u202d\ufeff"  # a copy from a web page or a phone brings these along
_TO_ASCII = str.maketrans("０１２３４５６７８９．－" + _ODD_SPACES, "0123456789.-    ", _UNSEEN)
_NEEDS_ASCII = re.compile(f"[０-９{_ODD_SPACES}{_UNSEEN}]")
_RULE, _LONGEST_FOOT = re.compile(r"[-=_*]{10}"), 10  # lines


@dataclass
class Data:
    names: list[str]
    lines: list[str]  # with GAP between the cells
    places: list[int]
    totals: dict[int, bool] = field(default_factory=dict)  # by line: whether its label is enough
    notes: list[str] = field(default_factory=list)

    def shown(self, at: int) -> str:
        return one_line(", ".join(filter(None, self.lines[at].split(GAP))), 80)


def data_in(section: Section) -> Data:
    gap, header = section.gap, section.header
    heads = [[each.strip() for each in cells_of(section.lines[at], gap)] for at in header]
    # A long report may repeat its header on each page.
    blank, repeated = f'{gap} "', section.lines[header[-1]] if heads else None
    lines, places = section.lines[header.stop :], section.places[header.stop :]
    kept = [line != repeated and line.lstrip(blank) for line in lines]
    text = _separated(list(itertools.compress(lines, kept)), gap)
    data = Data([], text.split("\n") if text else [], list(itertools.compress(places, kept)))
    if title := one_line(
        " ".join(" ".join(cells_of(x, gap)) for x in section.lines[: header.start]), 200
    ):
        data.notes.append(say.ABOVE_THE_HEADER(text=title))
    if not heads:
        data.notes.append(say.NO_HEADER())
    if heads and len(data.lines) > 1 and _are_units(*data.lines[:2]):
        data.notes.append(say.ROW_OF_UNITS(text=data.shown(0)))
        del data.lines[0], data.places[0]
    _drop_what_follows(data, max(map(len, heads), default=0))
    width = _width(data.lines)
    if width > MAX_COLUMNS:
        raise ToolError(say.TOO_WIDE(most=MAX_COLUMNS))
    if heads and not section.sheet:
        _refuse_rows_that_do_not_line_up(data, width, max(map(len, heads)))
    data.names = _names(heads, width)
    data.totals = labelled(data.lines, text)
    if hidden := len(section.hidden.intersection(data.places)):
        data.notes.append(say.HIDDEN_ROWS(count=hidden))
    return data


def _separated(lines: list[str], gap: str) -> str:
    """With GAP between the cells, and each row on one line."""

    def unquoted(line: str) -> str:
        if line.count('"') % 2 and line.count("\n") > 1:
            raise ToolError(say.OPEN_QUOTE(text=one_line(line, 60)))
        return GAP.join(each.replace(GAP, " ").replace("\n", " ") for each in cells_of(line, gap))

    if '"' in (text := "\n".join(lines)):
        text = "\n".join([unquoted(x) if '"' in x else x.replace(gap, GAP) for x in lines])
    else:
        text = text.replace(gap, GAP)
    text = text.replace("\t", " ")  # an export may end each cell with one, to keep it text in Excel
    return text.translate(_TO_ASCII) if not text.isascii() and _NEEDS_ASCII.search(text) else text


def _width(lines: list[str]) -> int:
    """Empty cells at the end of a row do not count."""
    filled = map(str.rstrip, lines, itertools.repeat(f"{GAP} "))
    return max(map(str.count, filled, itertools.repeat(GAP)), default=-1) + 1


def _are_units(line: str, below: str) -> bool:
    return bool(_UNITS.fullmatch(line)) and has_values(below.split(GAP))


def _drop_what_follows(data: Data, width: int) -> None:
    """A second table below the first, or a few lines of notes."""
    places, end = data.places, len(data.lines)
    has_gaps = end and places[-1] - places[0] >= end
    after_gaps = [at for at in range(1, end) if places[at] > places[at - 1] + 1] if has_gaps else []
    for at in after_gaps:
        cells = data.lines[at].split(GAP)
        is_a_header = sum(map(bool, cells)) > 1 and all(cells) and not has_values(cells)
        is_a_note = width > 1 and sum(map(bool, cells)) == 1 and not has_values(cells)
        below = data.lines[at + 1 : at + 2]
        has_none_below = not (below and has_values(below[0].split(GAP)))
        if has_values(data.lines[at - 1].split(GAP)) and (
            is_a_header or (is_a_note and has_none_below)
        ):
            end = at
            break
    for at in range(max(end - _LONGEST_FOOT, 1), end):
        if _RULE.match(data.lines[at]) and _width(data.lines[at:end]) < width:
            end = min(end, at)
    while end and width > 1 and _FOOTNOTE.fullmatch(data.lines[end - 1]):
        end -= 1
    if end < len(data.lines):
        data.notes.append(
            say.BELOW_THE_TABLE(first=places[end], last=places[-1], text=data.shown(end))
        )
        del data.lines[end:], places[end:]


def _refuse_rows_that_do_not_line_up(data: Data, width: int, named: int) -> None:
    if width > named:
        at = next(n for n, x in enumerate(data.lines) if _width([x]) > named)
        raise ToolError(say.TOO_MANY_CELLS(row=data.places[at], count=named, text=data.shown(at)))


def _names(heads: list[list[str]], width: int) -> list[str]:
    if heads[1:]:  # a name of the upper row spans the empty cells after it
        upper = heads[0] + [""] * (len(heads[1]) - len(heads[0]))
        for at in range(1, len(upper)):
            upper[at] = upper[at] or upper[at - 1]
        heads = [upper, heads[1]]
    columns = [*itertools.zip_longest(*heads, fillvalue="")]
    while columns and not any(columns[-1]):
        columns.pop()
    names: dict[str, str] = {}
    for number, parts in enumerate(columns + [()] * (width - len(columns)), 1):
        name = one_line(" ".join(dict.fromkeys(parts)), 200) or f"column{number}"
        while name.casefold() in names:
            name = f"{name}_{number}"
        names[name.casefold()] = name
    return list(names.values())
