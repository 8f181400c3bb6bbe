"""Reference marks as models write them, such as [1], [1, 4], [2-3] and 【5】."""

import re

_NUMBERS = r"\d\d?(?:[ ]?[-–,，、][ ]?\d\d?){0,20}"
REFERENCE = re.compile(rf"(?:\[\^?{_NUMBERS}\]|[【［]{_NUMBERS}[】］])")
AFTER_WORDS = rf"(?:(?<=[^\s:,\[({{=])|(?<=[^\s:,\[({{=][ ])){REFERENCE.pattern}"
"""One that follows words. Elsewhere, [3, 5] is a list of numbers."""
_LISTED = re.compile(r"(?m)^[ *-]{0,4}(?:[\[【]\^?(\d\d?)[\]】]|(\d\d?)[.、])(.*)")
_TO_THE_NEXT = re.compile(
    rf"(?:[^\n。！？.!?]|[.!?](?! )){{0,300}}?[。.]? ?"
    rf"((?:{REFERENCE.pattern} ?)+(?:\(\S+)?|\]\(\S+)"
)


def numbers_in(mark: str) -> list[int]:
    spans = re.findall(r"(\d+)(?: ?[-–] ?(\d+))?", mark)
    return [n for low, high in spans for n in range(int(low), max(int(high or 0), int(low)) + 1)]


def listed_references(text: str) -> dict[int, str]:
    """The line of each number. The list of references is the last numbered list."""
    return {int(marked or plain): rest for marked, plain, rest in _LISTED.findall(text)}


def cited_by(text: str, at: int, listed: dict[int, str]) -> str:
    """What the next reference or link in this sentence names."""
    marks = found[1] if (found := _TO_THE_NEXT.match(text, at)) else ""
    lines = (listed.get(n, "") for each in REFERENCE.findall(marks) for n in numbers_in(each))
    return " ".join([marks, *lines]).strip()
