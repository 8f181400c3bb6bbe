"""The marks inside a paragraph. CommonMark would take 3*45*2 for italics, so these are our own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from first_agent.support.addresses import TARGET, addresses_in


class Node(NamedTuple):
    """`text` is what a leaf says, a link's address, a list item's marker or a cell's alignment."""

    kind: str
    text: str = ""
    children: tuple["Node", ...] = ()
    number: int | None = None  # of a figure or a link, among the answer's


CODE = r"(?<!`)(?P<ticks>`{1,3})(?!`)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)"
# In "from $5 to $9", the digits and the space show two prices. $HOME:$PATH has a word after it.
_FORMULA = r"""(?P<formula> \$\$[^$]{1,2000}\$\$
    | \$ (?: (?![\s\d]) | (?=\d[^$\n]{0,500}[\\^]) ) [^$\n]{1,500} (?<![\s\\]) \$ (?![A-Za-z\d{(])
    | \\\( .{1,500}? \\\) | \\\[ (?!\d+\\\]) (?s:.{1,2000}?) \\\] )"""
FILE_LINK = r"""(?P<shown>!?) \[ (?P<label>[^\[\]\n]*) \]
    \( <? (?P<file>[^()<>\n]{1,300}\.\w{1,5}) >? \)"""
_PIECE = re.compile(
    rf"""  {CODE}
         | !?\[ (?P<words>[^\[\]\n]*) \] \( (?P<target>{TARGET}) \)
         | < (?P<bracketed>(?i:https?)://[^\s<>]+) >
         | {FILE_LINK}
         | {_FORMULA}
         | (?P<address> (?<![A-Za-z])[A-Za-z]{{2,10}}://(?=\w) )
         | (?P<tag> <[Bb][Rr][ ]?/?> )
         | (?P<mark> \*+ | _+ | ~+ )""",
    re.VERBOSE,
)
_KINDS = {
    "*": ("em",),
    "**": ("strong",),
    "***": ("strong", "em"),
    "_": ("em",),
    "__": ("strong",),
    "~~": ("del",),
}
_OPERAND = re.compile(r"[A-Za-z0-9]")
_NUMBER_AT_AN_END = re.compile(r"\A[*_~`.,]*\d|\d[*_~`.,]*\Z")
_MOST_OPEN = 4  # marks inside one another


class _Open(NamedTuple):
    mark: str
    end: int  # of the mark, in the text
    place: int  # of the mark, among the nodes


def spans(text: str, in_cell: bool = False, in_link: bool = False) -> tuple[Node, ...]:
    nodes: list[Node] = []
    opened: list[_Open] = []
    at = 0
    addresses = {each.at: each.text for each in addresses_in(text)}
    while piece := _PIECE.search(text, at):
        nodes.append(Node("text", text[at : piece.start()]))
        at = piece.end()
        if piece["address"] and (address := addresses.get(piece.start())):
            is_link = not in_link and address.lower().startswith(("http://", "https://"))
            words, at = Node("text", address), piece.start() + len(address)
            nodes.append(Node("link", address, (words,)) if is_link else words)
        elif not piece["mark"]:
            nodes.append(_whole(piece, in_cell))
        elif _would_join_numbers(text, *piece.span()):
            nodes.append(Node("text", piece[0]))
        elif not _close(piece, opened, nodes):
            if len(opened) < _MOST_OPEN and _may_open(piece):
                opened.append(_Open(piece[0], at, len(nodes)))
            nodes.append(Node("text", piece[0]))  # until its partner comes
    return tuple(_merged([*nodes, Node("text", text[at:])]))


def _whole(piece: re.Match[str], in_cell: bool) -> Node:
    """Code, a link or a line break, none of which has a partner to wait for."""
    if piece["code"]:
        start, end = piece.span("code")
        ticks = (piece.start(), start), (end, piece.end())
        if not any(_would_join_numbers(piece.string, *each) for each in ticks):
            return Node("code", piece["code"])
    elif piece["target"]:
        words = piece["words"].strip() or piece["target"]
        # The references [1][2] must not read as 12.
        words = f"[{words}]" if _NUMBER_AT_AN_END.search(words) else words
        return Node("link", piece["target"], spans(words, in_link=True))
    elif address := piece["bracketed"]:
        return Node("link", address, (Node("text", address),))
    elif piece["file"] or piece["formula"]:  # whoever cannot draw it shows it as it stands
        return Node("file" if piece["file"] else "formula", piece[0], (Node("text", piece[0]),))
    elif piece["tag"] and in_cell:  # elsewhere, the answer may be about HTML
        return Node("text", "\n")
    return Node("text", piece[0])


def _close(piece: re.Match[str], opened: list[_Open], nodes: list[Node]) -> bool:
    """Wrap the nodes since this mark's partner, if it has one."""
    text, mark = piece.string, piece[0]
    ends_two = len(opened) > 1 and opened[-1].mark + opened[-2].mark == mark  # **bold *both***
    partners = opened[-2:] if ends_two else [each for each in opened if each.mark == mark][-1:]
    if not (partners and _may_close(piece)):
        return False
    del opened[opened.index(partners[0]) :]
    if not _is_emphasis(mark, text[partners[0].end : piece.start()]):
        return False
    for partner in reversed(partners):
        inside = tuple(_merged(nodes[partner.place + 1 :]))
        for kind in _KINDS[partner.mark]:
            inside = (Node(kind, children=inside),)
        nodes[partner.place :] = inside
    return True


def _around(piece: re.Match[str]) -> tuple[str, str]:
    start, end = piece.span()
    return piece.string[start - 1 : start] or " ", piece.string[end : end + 1] or " "


def _may_open(piece: re.Match[str]) -> bool:
    before, after = _around(piece)
    if piece[0] not in _KINDS or after.isspace() or before in "\\/":
        return False
    if piece[0] == "*" or "_" in piece[0]:  # not 长*宽*高, (1+2)*3, *.py or snake_case
        return not (before.isalnum() or before in ")]}）%.") and after not in ".,/){"
    return not ((_OPERAND.match(before) or before in ")]") and re.match(r"[A-Za-z0-9(-]", after))


def _may_close(piece: re.Match[str]) -> bool:
    before, after = _around(piece)
    if before.isspace() or before in "\\/([":
        return False
    if piece[0] == "*" or "_" in piece[0]:
        return not (after.isalnum() or after == "(")
    return not (_OPERAND.match(before) and _OPERAND.match(after))  # as in x**2


def _is_emphasis(mark: str, inside: str) -> bool:
    if "_" in mark and re.fullmatch(r"[!-~]*", inside):  # a name, such as __init__
        return False
    if mark == "*" and (inside.count("(") != inside.count(")") or inside.isdecimal()):
        return False
    return "\n" not in inside and any(map(str.isalnum, inside))


def _would_join_numbers(text: str, start: int, end: int) -> bool:
    before, after = text[max(start - 30, 0) : start], text[end : end + 30]
    return bool(
        re.search(r"\d[*_~`]*[.,]?[*_~`]*\Z", before) and re.match(r"[*_~`]*[.,]?[*_~`]*\d", after)
    )


def _merged(nodes: list[Node]) -> Iterator[Node]:
    run: list[str] = []
    for node in nodes:
        if node.kind == "text":
            run.append(node.text)
            continue
        yield from (Node("text", "".join(run)),) * any(run)
        yield node
        run = []
    yield from (Node("text", "".join(run)),) * any(run)
