"""Find the temperatures that a text states, however they are written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_NUMBER = r"(?:(?<![\w°℃])[-−]|零下|minus )?(?<![\d.])\d{1,3}(?:\.\d{1,2})?"
_TEMPERATURE = re.compile(
    rf"""(?P<named>华氏)? (?:(?P<from>(?-x:{_NUMBER}))[ ]?(?:[-–~～至到]|to)[ ]?)?
         (?P<number>(?-x:{_NUMBER}))[ ]?
         (?: (?P<fahrenheit>°[ ]?F|℉|华氏度|degrees[ ]F(?:ahrenheit)?\b|F\b)
           | °[ ]?C | ℃ | 摄氏度? | degrees?(?:[ ]C(?:elsius)?\b)? | C\b
           | °(?![ ]?[NSEW]\b) | 度(?![假过]) )""",
    re.VERBOSE | re.ASCII,
)


class Temperature(NamedTuple):
    written: str
    number: float
    fahrenheit: bool
    at: int

    @property
    def celsius(self) -> float:
        return (self.number - 32) / 1.8 if self.fahrenheit else self.number


def temperatures(text: str) -> Iterator[Temperature]:
    for match in _TEMPERATURE.finditer(text):
        for number in filter(None, (match["from"], match["number"])):
            fahrenheit = bool(match["fahrenheit"] or match["named"])
            yield Temperature(match[0], _value(number), fahrenheit, match.start())


def _value(number: str) -> float:
    return float(re.sub("−|零下|minus ", "-", number))
