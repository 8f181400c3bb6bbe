"""Which days a `day` argument asks for."""

import datetime
import re
from collections.abc import Sequence

from first_agent.protocol.messages import WEEKDAYS
from first_agent.support.errors import ToolError
from first_agent.support.patterns import compiled_when_used
from first_agent.support.text import one_line
from first_agent.travel import messages as say

FORECAST_DAYS = 16  # Open-Meteo's. wttr.in has three.
Day = int | datetime.date | None
"""Days from today at that place, or a date, or None for the current reading alone."""

_NAMES: dict[str, Day] = {
    name: day
    for day, names in (
        (None, "|0|today|now|right now|current|currently|今天|今日|现在|当前|目前"),
        (0, "all day|tonight|this morning|this afternoon|this evening|全天|今晚|今天下午|今天晚上"),
        (1, "1|tomorrow|明天|明日|明早|明晚"),
        (2, "2|day after tomorrow|day after|后天"),
        (3, "大后天"),
    )
    for name in names.split("|")
}
_SPANS = {
    "next week|下周": "next monday to next sunday",
    "(?:this )?weekend|[本这]?周末": "saturday to sunday",
}
_TIME_OF_DAY = re.compile(
    r"(?<=tomorrow) (?:morning|afternoon|evening|night)|(?<=[明后]天)[上中下早晚]."
)
_DATE = compiled_when_used(r"(?:(\d{4})[-/年])?(\d{1,2})(?(1)[-/月]|[-月])(\d{1,2})[日号]?")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_NO_PART_OF_A_DATE = compiled_when_used(
    r"""  \b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b | (?:星期|周).
        | \b(?:the|of|on)\b | (?<=\d)(?:st|nd|rd|th)\b | [,.，()（）]""",
    re.VERBOSE,
)
_TO = re.compile(r" (?:to|-) | ?(?:\.\.|[~～–至到]|(?<=-\d\d)/) ?")


def read_days(day: str) -> Sequence[Day]:
    """One day, or each date of a span."""
    text = " ".join(day.lower().replace("_", " ").split()).removeprefix("the ")
    text = next((span for name, span in _SPANS.items() if re.fullmatch(name, text)), text)
    try:
        first, *last = map(_read_day, _TO.split(text, maxsplit=1))
    except ValueError:
        raise ToolError(say.WHICH_DAY(day=one_line(day, 40), last=last_date())) from None
    start, end = date_of(first), date_of(last[0] if last else first)
    if end < start and not re.search(r"\d", text):  # on a Sunday, "saturday to sunday"
        end += datetime.timedelta(7)
    # One day of slack each way, as the place may be across the date line.
    if not date_of(-1) <= start <= min(end, date_of(FORECAST_DAYS)):
        raise ToolError(say.TOO_FAR(day=one_line(day, 40), last=last_date()))
    count = min((end - start).days, FORECAST_DAYS + 1) + 1
    return [start + datetime.timedelta(n) for n in range(count)] if last else [first]


def date_of(day: Day) -> datetime.date:
    """By this computer's calendar."""
    if isinstance(day, datetime.date):
        return day
    return datetime.date.today() + datetime.timedelta(day or 0)


def last_date() -> datetime.date:
    return date_of(FORECAST_DAYS - 1)


def _in_digits(text: str) -> str:
    """Friday, March 5th, 2027 becomes 2027-3-5. Beside a date, the weekday adds nothing."""
    words = _NO_PART_OF_A_DATE.sub(" ", text).split()
    numbers = sorted(filter(str.isdecimal, words), key=len, reverse=True)
    names = [each for each in words if not each.isdecimal()]
    if len(names) == 1 and len(names[0]) >= 3 and numbers:
        for month, name in enumerate(_MONTHS, 1):
            if name.startswith(names[0]):
                return "-".join([*numbers[:-1], str(month), numbers[-1]])
    return " ".join(words)


def _read_day(text: str) -> Day:
    name, today = _TIME_OF_DAY.sub("", text), datetime.date.today()
    if name in _NAMES:
        return _NAMES[name]
    if written := _DATE.fullmatch(_in_digits(name)):
        year, month, day = written[1], int(written[2]), int(written[3])
        earliest = date_of(-1)
        has_passed = (month, day) < (earliest.month, earliest.day)
        return datetime.date(int(year or earliest.year + has_passed), month, day)
    for number, (english, chinese) in enumerate(WEEKDAYS):
        spelt = f"(this |[本这]个?)?(?P<next>next |下个?)?({english}|(星期|周){chinese[-1]})"
        if found := re.fullmatch(spelt, name, re.IGNORECASE):
            ahead = number - today.weekday()
            return date_of(ahead + 7 if found["next"] else ahead % 7)
    raise ValueError(text)
