"""The temperatures that a text states."""

from collections.abc import Iterator
from typing import NamedTuple

from first_agent.support.figures import figures


class Temperature(NamedTuple):
    written: str
    at: int
    number: float
    celsius: float


def temperatures(text: str) -> Iterator[Temperature]:
    for each in figures(text):
        if each.unit in ("C", "F"):
            celsius = each.value if each.unit == "C" else (each.value - 32) / 1.8
            yield Temperature(each.written, each.at, each.value, celsius)
