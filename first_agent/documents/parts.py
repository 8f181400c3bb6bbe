"""A long text in parts that each fit the model's window, and that say where they stand."""

import bisect
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from first_agent.documents import messages as say
from first_agent.support.errors import ToolError
from first_agent.support.language import Text
from first_agent.support.text import clip

_LABEL_BYTES = 30


class Section(NamedTuple):
    """A whole text, or one sheet of a workbook."""

    lines: Sequence[str]
    places: Sequence[int]  # the line, row or page that each line is on
    unit: Text = say.LINES
    sheet: str = ""
    gap: str = ""  # between its cells, if it is a table
    header: range = range(0)  # the lines that name its columns
    notes: tuple[str, ...] = ()  # what a person would see, and the lines do not show
    hidden: frozenset[int] = frozenset()  # rows


class _Piece(NamedTuple):
    section: int
    line: int
    offset: int = 0  # in characters, for a line that is longer than a part


@dataclass
class Document:
    sections: list[Section]
    _starts: dict[tuple[int, ...], list[_Piece]] = field(default_factory=dict)  # of each part

    @classmethod
    def of(cls, text: str) -> "Document":
        lines = text.removesuffix("\n").split("\n")
        return cls([Section(lines, range(1, len(lines) + 1))])

    def part(self, number: int, sizes: Sequence[int], hint: str = "") -> str:
        """`sizes` has the bytes of each part, and its last holds for all that follow.

        `hint` is added if there is more than one part.
        """
        sizes = tuple(sizes)
        while sizes[-2:-1] == sizes[-1:]:
            sizes = sizes[:-1]
        if sizes not in self._starts:
            self._starts[sizes] = [*self._cuts(sizes), _Piece(len(self.sections), 0)]
        starts = self._starts[sizes]
        count = len(starts) - 1
        if not 1 <= number <= count:
            raise ToolError(say.NO_SUCH_PART(part=number, count=count))
        shown, where = zip(
            *self._between(starts[number - 1], starts[number], sizes[-1]), strict=True
        )
        text = "\n".join(itertools.chain(*shown))
        if count == 1:
            return text if text.strip() else say.EMPTY()
        more = say.READ_ON(part=number + 1) if number < count else ""
        if number == 1 and self.sections[1:]:
            more += say.SHEETS(sheets=clip(", ".join(self._sheets(starts)), sizes[0] // 4))
        more += hint
        return f"{say.PART(part=number, count=count, where='; '.join(where), more=more)}\n{text}"

    def _sheets(self, starts: list[_Piece]) -> Iterator[str]:
        for at, section in enumerate(self.sections):
            yield f"{section.sheet} (part={bisect.bisect(starts, _Piece(at, 0))})"

    def _cuts(self, sizes: tuple[int, ...]) -> Iterator[_Piece]:
        yield _Piece(0, 0)
        later = itertools.chain(sizes, itertools.repeat(sizes[-1]))
        used, size = 0, next(later)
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
                    used, size = 0, next(later)
                offset, width = 0, 1 if line.isascii() else 3
                while cost > size and (offset := offset + size // width) < len(line):
                    yield _Piece(at, number, offset)
                    size = next(later)
                used += cost

    def _between(self, start: _Piece, end: _Piece, size: int) -> Iterator[tuple[list[str], str]]:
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
            yield _labelled(section, lines, places, first, size), f"{section.sheet} {where}".strip()


def _labelled(
    section: Section, lines: list[str], places: Sequence[int], first: int, size: int
) -> list[str]:
    """With each page's number, a sheet's name, and the names of a table's columns."""
    if section.unit is say.PAGES:
        pages = itertools.groupby(zip(places, lines, strict=True), key=lambda each: each[0])
        return [x for page, own in pages for x in (say.PAGE(number=page), *(y for _, y in own))]
    header = [section.lines[at] for at in section.header if at < first]
    marks = (say.HIDDEN_ROW() * (place in section.hidden) for place in places)
    return [
        *[say.SHEET(name=section.sheet)] * bool(section.sheet),
        *(f"({note})" for note in section.notes),
        *(clip(line, size // 4) for line in header),
        *map(str.__add__, lines, marks),
    ]
