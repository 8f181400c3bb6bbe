"""A weather report, whichever source it came from, and the Observation made from it."""

import datetime
import re
from typing import NamedTuple

from first_agent.protocol.messages import WEEKDAYS
from first_agent.support.errors import ToolError
from first_agent.support.text import one_line
from first_agent.travel import messages as say

DAYS_AHEAD = 2
Day = int | datetime.date | None
"""Days from today at that place, or a date, or None for the current reading alone."""

_DAY_NAMES: dict[str, Day] = {
    name: day
    for day, names in (
        (None, "|0|today|now|right now|current|currently|今天|今日|现在|当前|目前"),
        (0, "all day|tonight|this morning|this afternoon|this evening|全天|今晚|今天下午|今天晚上"),
        (1, "1|tomorrow|明天|明日|明早|明晚"),
        (2, "2|day after tomorrow|day after|后天"),
    )
    for name in names.split("|")
}
_TIME_OF_DAY = re.compile(
    r"(?<=tomorrow) (?:morning|afternoon|evening|night)|(?<=[明后]天)[上中下早晚]."
)
_DATE = re.compile(r"(?:(\d{4})[-/年])?(\d{1,2})[-月](\d{1,2})[日号]?|(\d{4})/(\d{1,2})/(\d{1,2})")


class Forecast(NamedTuple):
    date: datetime.date
    sky: str
    high: float
    low: float
    rain_chance: int | None = None


class Report(NamedTuple):
    place: str  # where the service thinks the name is; "" if it did not say
    sky: str
    temperature: float
    days: list[Forecast]  # today first


def read_day(day: str) -> Day:
    name = " ".join(day.lower().replace("_", " ").split()).removeprefix("the ")
    name = _TIME_OF_DAY.sub("", name)
    if name in _DAY_NAMES:
        return _DAY_NAMES[name]
    today = datetime.date.today()
    # One day of slack each way, as the place may be across the date line.
    for ahead in range(-1, DAYS_AHEAD + 2):
        date = today + datetime.timedelta(days=ahead)
        if _is_date(name, date) or (ahead >= 0 and _is_weekday(name, date)):
            return date
    raise ToolError(say.TOO_FAR(day=one_line(day, 40)))


def _is_date(name: str, date: datetime.date) -> bool:
    written = _DATE.fullmatch(name)
    numbers = [int(number) for number in written.groups() if number] if written else []
    return numbers in ([date.year, date.month, date.day], [date.month, date.day])


def _is_weekday(name: str, date: datetime.date) -> bool:
    english, chinese = WEEKDAYS[date.weekday()]
    return name.removeprefix("this ") in (english.lower(), chinese, chinese.replace("星期", "周"))


def describe(city: str, report: Report, day: Day) -> str:
    """The key fact first, and no forecast unless asked for: small models mix the figures up."""
    ahead = day
    if isinstance(day, datetime.date):
        ahead = next(
            (n for n, each in enumerate(report.days) if each.date == day), len(report.days)
        )
    parts = []
    if not ahead:
        parts.append(say.NOW(city=city, sky=report.sky, temperature=_degrees(report.temperature)))
    if isinstance(ahead, int):
        if ahead >= min(len(report.days), DAYS_AHEAD + 1):
            raise ToolError(say.NO_FORECAST(city=city))
        parts.append(_forecast(city, report.days[ahead], ahead))
    if report.place:
        parts.append(say.MATCHED(place=one_line(report.place, 120)))
    return say.SENTENCE_GAP().join(parts)


def _forecast(city: str, day: Forecast, ahead: int) -> str:
    high, low = _degrees(day.high), _degrees(day.low)
    text = say.FORECAST(city=city, when=say.WHEN[ahead](), sky=day.sky, high=high, low=low)
    return text + (say.RAIN_CHANCE(percent=day.rain_chance) if day.rain_chance else "")


def _degrees(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"  # adding 0.0 turns -0 into 0


def place_name(*parts: str | None) -> str:
    return ", ".join(dict.fromkeys(part.strip() for part in parts if part and part.strip()))
