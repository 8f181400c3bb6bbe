"""Find each figure of an answer again, in the nodes that were read from it."""

import bisect
from collections.abc import Iterator, Sequence

from first_agent.events import Figure
from first_agent.markdown.blocks import read
from first_agent.markdown.spans import Node


def read_with_figures(answer: str, figures: Sequence[Figure] = ()) -> tuple[Node, ...]:
    """Each becomes a node that has its number. One inside code or a link's words stays text."""
    places, cursor = [each.at for each in figures], 0

    def passed(text: str) -> int:
        """Where the text stands. The nodes come in the answer's order, with only marks between."""
        nonlocal cursor
        at = answer.find(text, cursor)
        cursor = at + len(text) if at >= 0 else cursor
        return at

    def pieces(line: str) -> Iterator[Node]:
        start, done = passed(line.strip()), 0
        indent = len(line) - len(line.lstrip())
        last = bisect.bisect_left(places, cursor) if start >= 0 else 0
        for number in range(bisect.bisect_left(places, start), last):
            at, text = places[number] - start + indent, figures[number].text
            if at >= done and line.startswith(text, at):
                yield from (Node("text", line[done:at]), Node("figure", text, number=number))
                done = at + len(text)
        yield Node("text", line[done:])

    def marked(node: Node, is_plain: bool) -> Iterator[Node]:
        if node.kind == "text":
            found = [each for line in node.text.splitlines(True) for each in pieces(line)]
            yield from [node] if is_plain else found
            return
        if node.kind in ("code", "pre") or (node.kind == "li" and node.text != "•"):
            passed(node.text)
        before, is_plain = cursor, is_plain or node.kind in ("link", "pre", "file", "formula")
        children = tuple(each for child in node.children for each in marked(child, is_plain))
        if node.kind == "link":
            if f"({node.text})" in answer[cursor : cursor + len(node.text) + 8]:
                passed(node.text)
            own = range(bisect.bisect_left(places, before), bisect.bisect_left(places, cursor))
            node = node._replace(
                number=next((n for n in own[::-1] if figures[n].text == node.text), None)
            )
        yield node._replace(children=children)

    nodes = read(answer)
    return tuple(each for node in nodes for each in marked(node, False)) if figures else nodes
