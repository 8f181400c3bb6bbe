"""Draw an answer's Markdown in the terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.rule import Rule
from rich.segment import Segment
from rich.table import Column, Table
from rich.text import Text

from first_agent.markdown.blocks import read
from first_agent.markdown.spans import Node

_STYLES = {"strong": "bold", "em": "italic", "del": "strike", "code": "cyan", "link": "underline"}
_STYLES |= {"h1": "bold underline", **dict.fromkeys(("h2", "h3", "h4", "h5", "h6", "th"), "bold")}
_NARROWEST = 8  # characters. In less room than this, rich would cut text off.


def drawn(answer: str) -> RenderableType:
    return Group(*[part for node in read(answer) for part in (Text(), _block(node))][1:])


def _block(node: Node) -> RenderableType:
    if node.kind == "li":
        return _Beside(f"{node.text} ", " " * (len(node.text) + 1), node.children)
    if node.kind == "blockquote":
        return _Beside("| ", "| ", node.children)
    if node.kind in ("ul", "ol"):
        return Group(*map(_block, node.children))
    if node.kind == "pre":
        label = [Text(node.text, "dim")] if node.text else []
        return Group(*label, Text(node.children[0].text, "cyan"))
    if node.kind == "table":
        return _Table(node.children)
    return Rule(style="dim") if node.kind == "hr" else _text(node)


def _text(node: Node) -> Text:
    text = Text(node.text if node.kind in ("text", "code") else "", _STYLES.get(node.kind, ""))
    for child in node.children:
        text.append_text(_text(child))
    if node.kind == "link" and text.plain != node.text:
        text.append(f" ({node.text})", "dim not underline")
    return text


class _Beside:
    """Blocks with a mark before their first line, and another before the rest."""

    def __init__(self, first: str, later: str, blocks: Sequence[Node]) -> None:
        self._first, self._later, self._blocks = first, later, blocks

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        inside = Group(*map(_block, self._blocks))
        width = options.max_width - len(self._first)
        if width < _NARROWEST:
            yield from (Text(self._first), inside)
            return
        lines = console.render_lines(inside, options.update_width(width), pad=False)
        for number, line in enumerate(lines or [[]]):
            yield from (Segment(self._later if number else self._first), *line, Segment.line())


class _Table:
    def __init__(self, rows: Sequence[Node]) -> None:
        self._rows = rows

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[RenderableType]:
        head, *rows = ([_text(cell) for cell in row.children] for row in self._rows)
        if len(head) * _NARROWEST > options.max_width:
            yield from (Text(" | ").join(row) for row in (head, *rows))
            return
        # Chinese has no spaces to wrap at, so without "fold" it would be cut.
        columns = [
            Column(title, overflow="fold", justify="right" if cell.text == "right" else "left")
            for title, cell in zip(head, self._rows[0].children, strict=True)
        ]
        table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False)
        for row in rows:
            table.add_row(*row)
        yield table
