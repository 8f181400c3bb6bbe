"""The numbers in a text, however they are written."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

# Not a part of a name such as A17 or K-100.
_FIGURE = re.compile(
    r"""(?<![A-Za-z\d]) (?<![A-Za-z]-) (?<!\d\.)
        (?P<whole> \d{1,3} (?:[,'\u00a0\u2009\u202f ]\d{3}(?!\d)){1,6} | \d{1,20} )
        (?: \.(?P<decimals>\d{1,20}) )?
        (?P<unit> [ ]?(?:%|％|percent|°[ ]?[CF]?|℃|℉|degrees[ ]Fahrenheit|华氏度) )?""",
    re.VERBOSE,
)
_GROUP_MARK = re.compile(r"\D")
_HOUR = re.compile(r"(?<![\d:])([01]?\d|2[0-3]):[0-5]\d(?!\d)")  # also after the T of a timestamp
_ENGLISH = "zero one two three four five six seven eight nine ten eleven twelve"
_IN_WORDS = re.compile(
    rf"\b(?:{_ENGLISH.replace(' ', '|')})\b|[零一二两三四五六七八九十百千万]{{1,12}}"
)
_DIGITS = {char: value for value, char in enumerate("零一二三四五六七八九")} | {"两": 2}
_PLACES = {"十": 10, "百": 100, "千": 1000}


class Figure(NamedTuple):
    written: str
    at: int
    value: float
    places: int  # after the point
    unit: str
    parts: tuple[float, ...]  # 3,149.99 may also be two cells of a table


def figures(text: str) -> Iterator[Figure]:
    for found in _FIGURE.finditer(text):
        decimals, unit = found["decimals"] or "", (found["unit"] or "").strip()
        groups = _GROUP_MARK.split(found["whole"])
        groups[-1] += f".{decimals}" if decimals else ""
        parts = tuple(map(_number, groups)) if groups[1:] else ()
        yield Figure(found[0], found.start(), _number("".join(groups)), len(decimals), unit, parts)


def numbers(text: str) -> set[float]:
    """Every number that the text can be read to give: in digits, in words or on a clock."""
    found = {each for figure in figures(text) for each in (figure.value, *figure.parts)}
    for hour in map(int, _HOUR.findall(text)):
        found |= {hour, hour % 12 or 12}
    for word in _IN_WORDS.findall(text.lower()):
        found.add(_ENGLISH.split().index(word) if word.isascii() else _chinese(word))
    return found


def _number(digits: str) -> float:
    with suppress(ValueError):
        return int(digits)  # a float would lose the end of a long id
    return float(digits)


def _chinese(word: str) -> int:
    total = digit = 0
    for char in word:
        if char == "万":
            total, digit = (total + digit) * 10_000, 0
        elif char in _PLACES:
            total, digit = total + (digit or 1) * _PLACES[char], 0
        else:
            digit = _DIGITS[char]
    return total + digit
