"""A long text in parts that each fit the model's window, and that say where they stand."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from first_agent.documents import messages as say
from first_agent.support.errors import ToolError
from first_agent.support.language import Text

_LONGEST_HEADER = 300  # bytes of a table's first row, if it is to be repeated in each part
_LABEL_BYTES = 30


class Section(NamedTuple):
    """A whole text, or one sheet of a workbook."""

    lines: Sequence[str]
    places: Sequence[int]  # the line, row or page that each line is on
    unit: Text = say.LINES
    sheet: str = ""


class _Piece(NamedTuple):
    section: int
    line: int
    offset: int = 0  # in characters, for a line that is longer than a part


@dataclass
class Document:
    sections: list[Section]
    _starts: dict[int, list[_Piece]] = field(default_factory=dict)  # of each part, by their size

    @classmethod
    def of(cls, text: str, unit: Text = say.LINES) -> "Document":
        lines = text.removesuffix("\n").split("\n")
        return cls([Section(lines, range(1, len(lines) + 1), unit)])

    def part(self, number: int, size: int) -> str:
        """`size` is in bytes."""
        if size not in self._starts:
            self._starts[size] = [*self._cuts(size), _Piece(len(self.sections), 0)]
        starts = self._starts[size]
        count = len(starts) - 1
        if not 1 <= number <= count:
            raise ToolError(say.NO_SUCH_PART(part=number, count=count))
        shown, where = zip(*self._between(starts[number - 1], starts[number]), strict=True)
        text = "\n".join(itertools.chain(*shown))
        if count == 1:
            return text if text.strip() else say.EMPTY()
        more = say.READ_ON(part=number + 1) if number < count else ""
        return f"{say.PART(part=number, count=count, where='; '.join(where), more=more)}\n{text}"

    def _cuts(self, size: int) -> Iterator[_Piece]:
        yield _Piece(0, 0)
        used = 0
        for at, section in enumerate(self.sections):
            for number, line in enumerate(section.lines):
                is_new_page = (
                    section.unit is say.PAGES
                    and section.places[number - 1] != section.places[number]
                )
                labels = is_new_page + 3 * bool(section.sheet and not number)
                cost = len(line.encode("utf-8", "replace")) + 1 + labels * _LABEL_BYTES
                if used and used + cost > size:
                    yield _Piece(at, number)
                    used = 0
                if cost > size:
                    step = max(len(line) * size // cost, 1) if line.isascii() else size // 3
                    yield from (_Piece(at, number, x) for x in range(step, len(line), step))
                used += cost

    def _between(self, start: _Piece, end: _Piece) -> Iterator[tuple[list[str], str]]:
        """For each section in a part: its lines, and where they stand."""
        for at in range(start.section, end.section + bool(end.line or end.offset)):
            section = self.sections[at]
            first = start.line if at == start.section else 0
            stop = end.line + bool(end.offset) if at == end.section else len(section.lines)
            lines, places = list(section.lines[first:stop]), section.places[first:stop]
            if at == end.section and end.offset:
                lines[-1] = lines[-1][: end.offset]
            if at == start.section:
                lines[0] = lines[0][start.offset :]
            where = section.unit(first=places[0], last=places[-1], total=section.places[-1])
            yield _labelled(section, lines, places, first), f"{section.sheet} {where}".strip()


def _labelled(section: Section, lines: list[str], places: Sequence[int], first: int) -> list[str]:
    """With each page's number, a sheet's name, and the names of a table's columns."""
    if section.unit is say.PAGES:
        pages = itertools.groupby(zip(places, lines, strict=True), key=lambda each: each[0])
        return [x for page, own in pages for x in (say.PAGE(number=page), *(y for _, y in own))]
    header = section.lines[0]
    is_repeated = first and section.unit is say.ROWS and len(header.encode()) <= _LONGEST_HEADER
    return [
        *[say.SHEET(name=section.sheet)] * bool(section.sheet),
        *[header] * bool(is_repeated),
        *lines,
    ]
