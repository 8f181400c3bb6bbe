"""Draw an answer's Markdown in the terminal, and lose none of its text."""

from typing import ClassVar

from rich import markdown
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table

from first_agent.session.markdown import reader
from first_agent.support.text import printable


class _WholeTable(markdown.TableElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for each in super().__rich_console__(console, options):
            for column in each.columns if isinstance(each, Table) else ():
                column.overflow = "fold"  # Chinese has no spaces to wrap at, and would be cut
            yield each


class Answer(markdown.Markdown):
    elements: ClassVar = {**markdown.Markdown.elements, "table_open": _WholeTable}

    def __init__(self, text: str) -> None:
        super().__init__("", hyperlinks=False)  # a link's address is shown beside its words
        self.parsed = reader().parse(printable(text))
        for token in (each for block in self.parsed for each in block.children or ()):
            token.type = token.type.replace("softbreak", "hardbreak")
