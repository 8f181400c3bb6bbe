"""A weather report, whichever source it came from, and the Observation made from it."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from first_agent.protocol.messages import WEEKDAYS
from first_agent.support.errors import ToolError
from first_agent.support.text import one_line
from first_agent.travel import messages as say
from first_agent.travel.days import Day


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


def describe(city: str, report: Report, days: Sequence[Day]) -> str:
    """The key fact first, and no forecast unless asked for: small models mix the figures up."""
    asked = [n for n, each in enumerate(report.days) if n in days or each.date in days]
    parts = ["\n".join(_forecast(city, report.days[n], n) for n in asked)] if asked else []
    if days == [None] or (len(days) == 1 and asked == [0]):
        parts.insert(
            0, say.NOW(city=city, sky=report.sky, temperature=_degrees(report.temperature))
        )
    if len(asked) < len(days) and days != [None]:
        ends = say.ENDS(last=report.days[-1].date) if report.days else ""
        if not asked:
            raise ToolError(say.NO_FORECAST(city=city) + ends)
        parts.append(ends.strip())
    if report.place:
        parts.append(say.MATCHED(place=one_line(report.place, 120)))
    return ("\n" if len(days) > 1 else say.SENTENCE_GAP()).join(parts)


def _forecast(city: str, day: Forecast, ahead: int) -> str:
    name = say.WHEN[ahead]() if ahead < len(say.WHEN) else ""
    when = name + say.ON(weekday=WEEKDAYS[day.date.weekday()](), date=day.date)
    high, low = _degrees(day.high), _degrees(day.low)
    text = say.FORECAST(city=city, when=when, sky=day.sky, high=high, low=low)
    return text + (say.RAIN_CHANCE(percent=day.rain_chance) if day.rain_chance else "")


def sky_of(code: object) -> str | None:
    return next((sky() for codes, sky in say.SKIES if str(code) in map(str, codes)), None)


def _degrees(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"  # adding 0.0 turns -0 into 0


def place_name(*parts: str | None) -> str:
    return ", ".join(dict.fromkeys(part.strip() for part in parts if part and part.strip()))
