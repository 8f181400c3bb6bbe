"""Paragraphs, headings, lists, quotes, code and tables. markdown-it finds where each one stands."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.tree import SyntaxTreeNode

from first_agent.markdown.spans import CODE, Node, spans
from first_agent.support.text import printable

_Rule = Callable[[StateBlock, int, int, bool], bool]
_DEEPEST = 12  # markdown-it drops whatever lies deeper than 20
_MOST_TERMS = 30
_TERM = re.compile(r"[-+*/×÷] +[$¥￥€£(]?\d")
_FIRST_TERM = re.compile(r"(?![#*-]).*\d[^.:：。!?]{0,20}(?<!\*)|\$\$|\\\[")
_END_OF_A_SUM = re.compile(r"[=＝≈] *[*$¥￥€£(-]{0,3}\d")
_BAR = re.compile(rf"{CODE}|\\\||(?P<bar>\|)")


def read(answer: str) -> tuple[Node, ...]:
    """An answer is a model's text, so its HTML stays text, and an image is only a link."""
    return _blocks(SyntaxTreeNode(_finder().parse(printable(answer))))


@cache
def _finder() -> MarkdownIt:
    finder = MarkdownIt("commonmark", {"html": False}).enable("table")
    finder.disable(["inline", "lheading", "reference"])
    rules, ends = finder.block.ruler, ["paragraph", "blockquote"]
    rules.at("table", _table, {"alt": ["paragraph"]})
    # "42." alone is a number, "+ 30" is part of a sum, and "> 5" is a comparison.
    rules.at("list", _unless(r"\S+\s*\Z|\+ +\d", _list), {"alt": ends})
    rules.at(
        "blockquote", _unless(r">(?:[=>]| *\d)", rules_block.blockquote), {"alt": [*ends, "list"]}
    )
    return finder


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _unless(doubt: str, rule: _Rule) -> _Rule:
    def careful(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        is_plain = state.level < _DEEPEST and not re.match(doubt, _line(state, start))
        return is_plain and rule(state, start, end, silent)

    return careful


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return not _is_in_a_sum(state, start) and rules_block.list_block(state, start, end, silent)


def _is_in_a_sum(state: StateBlock, number: int) -> bool:
    """Terms that go on from a figure, or that lead to an equals sign."""
    if not _TERM.match(_line(state, number)):
        return False
    up = range(number - 1, max(number - _MOST_TERMS, -1), -1)
    down = range(number, min(number + _MOST_TERMS, state.lineMax))
    before = next((x for x in map(partial(_line, state), up) if not _TERM.match(x)), "")
    after = next((x for x in map(partial(_line, state), down) if not _TERM.match(x)), "")
    if after.startswith(("- ", "* ")):
        return False
    return bool(_FIRST_TERM.fullmatch(before.strip()) or _END_OF_A_SUM.match(after))


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Each row keeps its line, as markdown-it drops the cells past the header's count."""
    first = len(state.tokens)
    is_table = rules_block.table(state, start, end, silent)
    for token in state.tokens[first:]:
        if token.type == "tr_open" and token.map:
            token.meta = {"line": _line(state, token.map[0])}
    return is_table


def _blocks(parent: SyntaxTreeNode) -> tuple[Node, ...]:
    return tuple(map(_block, parent.children))


def _block(found: SyntaxTreeNode) -> Node:
    if found.type in ("paragraph", "heading"):
        return Node(found.tag, children=spans(found.children[0].content))
    if found.type in ("fence", "code_block"):
        code = Node("text", found.content.rstrip("\n"))
        return Node("pre", found.info.strip(), (code,))
    if found.type == "table":
        return Node("table", children=tuple(_rows(found)))
    if found.type == "list_item":
        return Node("li", _marker(found), _blocks(found))
    return Node(found.tag, children=_blocks(found))


def _marker(item: SyntaxTreeNode) -> str:
    """Each item keeps its own number. A lone "- 5" may be minus five, so it keeps its dash."""
    is_plain_bullet = not item.info and item.children and len(item.siblings) > 1
    return "•" if is_plain_bullet else item.info + item.markup


def _rows(table: SyntaxTreeNode) -> Iterator[Node]:
    found = [row for part in table.children for row in part.children]
    rows = [_cells(row.meta["line"]) for row in found]
    sides = [str(cell.attrs.get("style", "")).partition(":")[2] for cell in found[0].children]
    width = max(map(len, rows))
    sides += [""] * width
    for number, row in enumerate(rows):
        texts = zip(sides, row + [""] * (width - len(row)), strict=False)
        kind = "td" if number else "th"
        cells = (Node(kind, side, spans(text, in_cell=True)) for side, text in texts)
        yield Node("tr", children=tuple(cells))


def _cells(line: str) -> list[str]:
    bars = [found.start() for found in _BAR.finditer(line) if found["bar"]]
    edges = zip([-1, *bars], [*bars, len(line)], strict=True)
    cells = [line[start + 1 : end].strip().replace("\\|", "|") for start, end in edges]
    return cells[not cells[0] : None if cells[-1] else -1]
