"""A Word file's paragraphs and tables, in their order."""

import io
import re
from collections.abc import Iterator
from typing import Any

from first_agent.documents.parts import Document

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_LEFT_OUT = ("}pPr", "}del", "}moveFrom", "}Fallback")  # settings, deleted text and second copies


def read(data: bytes, name: str) -> Document:
    """python-docx's own `text` leaves out tracked insertions and form fields, so we walk it."""
    import docx

    document = docx.Document(io.BytesIO(data))
    levels = {x.style_id: re.fullmatch(r"Heading (\d)", x.name or "") for x in document.styles}
    marks = {style: "#" * int(level[1]) + " " for style, level in levels.items() if level}
    return Document.of("\n".join(_blocks(document.element.body, marks)))


def _blocks(parent: Any, marks: dict[str, str]) -> Iterator[str]:
    for child in _inside(parent, "p", "tbl"):
        if child.tag == f"{_W}tbl":
            yield from (f"| {' | '.join(_cells(row))} |" for row in _inside(child, "tr"))
            yield ""
        elif text := _text(child).strip():
            is_listed = child.find(f"{_W}pPr/{_W}numPr") is not None
            yield marks.get(_setting(child, "pPr", "pStyle"), "- " * is_listed) + text


def _cells(row: Any) -> Iterator[str]:
    """A merged cell is followed by empty ones, so that each column stays in its place."""
    for cell in _inside(row, "tc"):
        yield " ".join(" ".join(_blocks(cell, {})).split()).replace("|", "\\|")
        yield from [""] * (min(int(_setting(cell, "tcPr", "gridSpan") or 1), 63) - 1)


def _inside(parent: Any, *tags: str) -> Iterator[Any]:
    """The children with these tags, also where a form field wraps them."""
    for child in parent:
        if str(child.tag).removeprefix(_W) in tags:
            yield child
        elif not str(child.tag).endswith(_LEFT_OUT):
            yield from _inside(child, *tags)


def _text(element: Any) -> str:
    tag = str(element.tag)
    if tag.endswith("}t"):  # of a run, or of a formula
        return str(element.text or "")
    inner = "" if tag.endswith(_LEFT_OUT) else "".join(map(_text, element))
    return _CHARACTERS.get(tag, inner) + "\n" * (tag == f"{_W}p")


def _setting(element: Any, group: str, name: str) -> str:
    found = element.find(f"{_W}{group}/{_W}{name}")
    return "" if found is None else str(found.get(f"{_W}val", ""))
