"""The simulated model's rules for the weather and the sights."""

import re
from typing import NamedTuple

from first_agent.functions.messages import ERROR
from first_agent.protocol.history import step_text
from first_agent.simulation import messages as say
from first_agent.simulation.listed import Listed
from first_agent.support.language import Text
from first_agent.travel.cities import CITIES
from first_agent.travel.messages import SKY_IN_TEXT

_SIGHTS = re.compile(
    r"景点|推荐|玩|去哪|逛|参观|地方|去处"
    r"|attraction|sight|visit|recommend|suggest|where|to do|\bsee|place|idea|outing",
    re.IGNORECASE,
)
_WEATHER = re.compile(
    r"天气|温|度|[雨雪冷热伞]|weather|temp|rain|snow|warm|cold|hot|umbrella|degree|forecast",
    re.IGNORECASE,
)
_FOLLOW_UP = re.compile(r"^那么?|呢|what about|how about|^and\b", re.IGNORECASE)
_THANKS = re.compile(r"谢|再见|thank|bye", re.IGNORECASE)
_TODAY = Text("today", "今天")
_DAYS = (
    (Text("next month", "下个月"), r"下个月|next month"),
    (Text("next week", "下周"), r"下周|next week"),
    (Text("大后天", "大后天"), r"大后天"),
    (Text("day after tomorrow", "后天"), r"后天|day after"),
    (Text("tomorrow", "明天"), r"明天|tomorrow"),
    (_TODAY, r"今天|现在|today|\bnow\b"),
)
_THERE = re.compile(
    r"(?<!\bis )(?<!\bare )\bthere\b(?! (?:is|are)\b)|那[里儿边]|当地", re.IGNORECASE
)


class Wish(NamedTuple):
    cities: tuple[Text, ...] = ()
    day: Text = _TODAY
    sights: bool = False


def wish_in(request: str, before: Wish) -> Wish:
    """What is being asked for. A follow-up borrows what it leaves out from the request before."""
    places = {
        position: city.name
        for city in CITIES
        for name in city.name
        if (position := request.lower().find(name.lower())) >= 0
    }
    cities = tuple(dict.fromkeys(places[position] for position in sorted(places)))
    follows = bool(_FOLLOW_UP.search(request))
    named_day = (day for day, words in _DAYS if re.search(words, request, re.IGNORECASE))
    # Any other word may be a place that we do not know.
    only_a_day = "|".join([_FOLLOW_UP.pattern, *(words for _, words in _DAYS), r"\bthe\b|\W"])
    is_there = _THERE.search(request) or not re.sub(only_a_day, "", request, flags=re.IGNORECASE)
    return Wish(
        cities or (before.cities if is_there else ()),
        next(named_day, before.day if follows else _TODAY),
        bool(_SIGHTS.search(request))
        or (follows and before.sights and not _WEATHER.search(request)),
    )


def travel_step(
    request: str, wish: Wish, weather: Listed, sights: Listed | None, results: dict[str, str]
) -> str:
    named = any(name.lower() in request.lower() for city in wish.cities for name in city)
    if not (
        named or _WEATHER.search(request) or _SIGHTS.search(request) or _FOLLOW_UP.search(request)
    ):
        return say.finish(say.WELCOME() if _THANKS.search(request) else say.WHAT_I_DO())
    if not wish.cities:
        return say.finish(say.UNKNOWN_CITY(cities=", ".join(city.name() for city in CITIES)))

    day = "" if wish.day == _TODAY else wish.day()
    lookups = [weather.call({"city": city()}, day=day) for city in wish.cities]
    if missing := [action for action in lookups if str(action) not in results]:
        return step_text(say.NEED_WEATHER(), missing)
    facts = [results[str(action)] for action in lookups]

    searches = [
        sights.call({"city": city(), "weather": _sky_in(fact)})
        for city, fact in zip(wish.cities, facts, strict=True)
        if sights and wish.sights and not fact.startswith(ERROR(cause=""))
    ]
    if missing := [action for action in searches if str(action) not in results]:
        return step_text(say.NEED_SIGHTS(), missing)
    facts += [results[str(action)] for action in searches]
    return say.finish("".join(say.SENTENCE(text=_reworded(fact)) for fact in facts).strip())


def _sky_in(weather: str) -> str:
    sky = SKY_IN_TEXT.search(weather)
    return sky[1] if sky else weather[:40]


def _reworded(fact: str) -> str:
    return fact.replace(ERROR(cause=""), say.SORRY()).rstrip("。. ")
