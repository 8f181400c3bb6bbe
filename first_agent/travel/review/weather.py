"""Which weather statements in an answer have no source, and which readings it lost."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

_NUMBER = r"(?:(?<![\w°℃])[-−]|零下|minus )?(?<![\d.])\d{1,3}(?:\.\d{1,2})?"
_TEMPERATURE = re.compile(
    rf"""(?P<named>华氏)? (?:(?P<from>(?-x:{_NUMBER}))[ ]?(?:[-–~～至到]|to)[ ]?)?
         (?P<number>(?-x:{_NUMBER}))[ ]?
         (?: (?P<fahrenheit>°[ ]?F|℉|华氏度|degrees[ ]F(?:ahrenheit)?\b|F\b)
           | °[ ]?C | ℃ | 摄氏度 | degrees?(?:[ ]C(?:elsius)?\b)? | C\b
           | °(?![ ]?[NSEW]\b) | 度(?![假过]) )""",
    re.VERBOSE | re.ASCII,
)
_ANY_NUMBER = re.compile(_NUMBER, re.ASCII)
SENTENCE_END = re.compile(r"(?<=[.!?])\s+|[。！？\n]")
_GENERAL = re.compile(
    r"usually|typical|average|generally|often|normal|record|boil|freezes|freezing point|body|oven"
    r"|\bview|panoram|angle|latitude|\bif\b|\bwhen\b|summers|winters"
    r"|(?:\bin|during) (?:the )?(?:summer|winter|spring|autumn|fall|january|february|march"
    r"|april|may|june|july|august|september|october|november|december)"
    r"|通常|一般|平均|常年|往年|历史|沸|冰点|结冰|体温|全景|[北南]纬|[东西]经|如果|若|[春夏秋冬][季天]|月份",
    re.IGNORECASE,
)
_THRESHOLD = re.compile(r"(?:below|above|under|over|低于|高于|超过|不到)[ ]?$")
_LIVE = re.compile(
    r"\b(?:now|today|tonight|tomorrow|current|moment|weather|forecast|outside|temperature (?:in|is)"
    r"|high of|it(?:'s| is) (?:about |around )?-?\d)"
    r"|(?-i:°[CF]? in [A-Z]|^[A-Z]\w+(?: [A-Z]\w+)?(?::| is) -?\d)"
    r"|现在|今[天日晚]|明[天日]|后天|当前|目前|天气|气温",
    re.IGNORECASE,
)
_SKIES = {
    "sun": r"sun|clear|晴",
    "rain": r"rain|drizzl|shower|storm|thunder|\bwet\b|[雨雷]",
    "snow": r"snow|sleet|雪",
    "cloud": r"cloud|overcast|多云|阴",
    "fog": r"fog|mist|haz[ey]|[雾霾]",
}
_SKY_CLAIM = re.compile(
    r"(?:\bis|'s|will be) (?:currently |now |mostly |partly )?"
    r"(?:sunny|raining|rainy|snowing|cloudy|foggy|overcast)"
    r"|(?:今天|现在|明天|目前)(?:天气)?[是有在会]?(?:晴|多云|阴|下?[小中大阵]?[雨雪])",
    re.IGNORECASE,
)
_REPORTS_ANY_SKY = re.compile(
    r"umbrella|\bdry\b|(?:no|not|n't) (?:rain|snow)|伞|[不没].{0,2}[雨雪]"
)
_UNSURE = re.compile(r"whether|\bnot\b|n't|\?|是否|无法|不知|吗", re.IGNORECASE)
_MAX_READINGS = 60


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


def unsupported(answer: str, seen: str, told: str, looked_up: bool) -> Iterator[str]:
    """Claims about the actual weather that follow from nothing that was seen or told."""
    known = [each.celsius for each in temperatures(f"{seen}\n{told}")][-_MAX_READINGS:]
    plain = {_value(number) for number in _ANY_NUMBER.findall(f"{_without_readings(seen)} {told}")}
    for sentence in SENTENCE_END.split(answer):
        if _GENERAL.search(sentence) or not (looked_up or _LIVE.search(sentence)):
            continue
        for claim in temperatures(sentence):
            is_advice = _THRESHOLD.search(sentence[max(claim.at - 8, 0) : claim.at])
            if not (
                is_advice
                or abs(claim.celsius) > 60
                or claim.number in plain
                or _follows(claim, known)
            ):
                yield claim.written
        sky = _SKY_CLAIM.search(sentence)
        if sky and not _UNSURE.search(sentence) and not _skies(seen) and not _skies(told):
            yield sentence.strip()[:80]


def _without_readings(seen: str) -> str:
    """A learner's own tool may give a temperature with no unit; its numbers count as sources."""
    return "\n".join(line for line in seen.splitlines() if not _TEMPERATURE.search(line))


def _follows(claim: Temperature, known: list[float]) -> bool:
    """It is a known reading, perhaps rounded or converted, or the gap between two."""
    scale = 1.8 if claim.fahrenheit else 1
    gaps = (abs(a - b) for a, b in itertools.combinations(known, 2))
    return any(abs(claim.celsius - reading) <= 0.6 for reading in known) or any(
        abs(claim.number / scale - gap) <= 0.6 for gap in gaps
    )


def is_lost(result: str, answer: str, seen: str) -> bool:
    """Nothing of the result reached the answer: no figure, no gap to another, not even the sky."""
    readings = [each.celsius for each in temperatures(result)]
    others = [each.celsius for each in temperatures(seen)][-_MAX_READINGS:]
    said = {each.celsius for each in temperatures(answer)} | set(
        map(_value, _ANY_NUMBER.findall(answer))
    )
    uses = [*readings, *(abs(a - b) for a in readings for b in others if a != b)]
    if not readings or any(abs(number - use) <= 0.6 for number in said for use in uses):
        return False
    return not (_skies(answer) & _skies(result) or _REPORTS_ANY_SKY.search(answer))


def _skies(text: str) -> set[str]:
    return {sky for sky, words in _SKIES.items() if re.search(words, text, re.IGNORECASE)}
