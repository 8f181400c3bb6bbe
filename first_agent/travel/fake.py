"""A simulated model: a few rules that read the prompt and reply in the protocol. No AI here."""

import re
from collections.abc import Callable
from typing import NamedTuple

from first_agent.events import Action
from first_agent.functions.messages import ERROR
from first_agent.protocol.history import OBSERVATION, content, is_request, observed, step_text
from first_agent.protocol.messages import NO_TOOL_LIST, REQUEST, SUMMARISE, TOOL_LIST
from first_agent.protocol.model import show_plain
from first_agent.support.context import current_language, running
from first_agent.support.language import Text, language_of
from first_agent.travel import messages as say
from first_agent.travel.cities import CITIES
from first_agent.travel.fake_plan import LENGTH, plan_step
from first_agent.travel.fake_research import research_step

_SIGHTS = re.compile(
    r"景点|推荐|玩|去哪|逛|参观|地方|去处"
    r"|attraction|sight|visit|recommend|suggest|where|to do|\bsee|place|idea|outing",
    re.IGNORECASE,
)
_WEATHER = re.compile(
    r"天气|温|度|[雨雪冷热伞]|weather|temp|rain|snow|warm|cold|hot|umbrella|degree|forecast",
    re.IGNORECASE,
)
_FOLLOW_UP = re.compile(r"呢|what about|how about|^and\b", re.IGNORECASE)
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
# A request keeps the earlier city only if it is made of these. Any other word may be a place.
_EVERYDAY = re.compile(
    r"\b(?:a|about|after|again|also|an|and|another|any|anything|are|at|attractions?|be|bring|"
    r"budget|can|coat|cold|could|days?|degrees|do|does|else|five|for|forecast|four|get|give|go|"
    r"going|good|hot|how|i|ideas?|if|in|indoors?|is|it|like|many|me|month|more|much|need|next|now|"
    r"of|ok|on|one|or|other|outdoors?|outing|places?|plan|please|rain|raining|recommend|right|s|"
    r"see|should|sights?|snow|so|some|something|suggest|suits?|sunny|take|tell|temperature|thanks|"
    r"that|the|then|there|this|three|to|today|tomorrow|trip|two|umbrella|visit|warm|we|weather|"
    r"week|what|where|which|will|with|would|you|yuan)\b"
    r"|大后天|[今明后]天|现在|下周|下个月|天气|气温|温度|多少|几度|怎么?样|如何|什么|推荐|景点|地方|去处|好玩"
    r"|参观|适合|根据|需要|可以|出门|室[内外]|一[个下些]|别的|其他|哪[里儿些个]?|[那这][里儿边么个]?|当地|帮我|给我"
    r"|[一两二三四五]?[天日]游?|行程|安排|规划|预算|值得|[度下雨雪冷热伞带要会不有没去玩逛查看再还换个我你请的是吗呢吧啊了元]"
    r"|[\W\d]",
    re.IGNORECASE,
)
_CALL = re.compile(r"(?=(\b(\w{1,64})\(.*\)))", re.ASCII)
_ENTRY = re.compile(
    r"\n(?=Thought: |Action: |Observation: |用户请求: |User request: |\(Date|\(日期)"
)


Rules = Callable[[str, list[str], str], str | None]
"""(the request, its results so far, the system prompt) → a reply, or None for our own rules."""


class _Wish(NamedTuple):
    cities: tuple[Text, ...] = ()
    day: Text = _TODAY
    sights: bool = False


class FakeLLM:
    """A simulated model for the travel tools. Like a real one, it knows only its prompt.

    It also makes any call that the request spells out, so that a new tool can be tried offline.
    """

    simulated = True

    def __init__(self, rules: Rules | None = None) -> None:
        self._rules = rules

    def generate(self, prompt: str, system_prompt: str = "") -> str:
        show_plain(prompt, system_prompt)
        entries = _ENTRY.split(prompt)
        requests = [at for at, entry in enumerate(entries) if is_request(entry)]
        latest = entries[requests[-1]] if requests else prompt
        is_chinese = (
            latest.startswith(REQUEST.zh)
            or current_language() == language_of(content(latest)) == "zh"
        )
        with running("zh" if is_chinese else "en"):
            if system_prompt.startswith(tuple(text[:9] for text in SUMMARISE)):
                return say.SUMMARY(facts=" ".join(list(_results(entries).values())[-3:]))
            if not requests:
                return _finish(say.NO_REQUEST())
            if call := _spelt_out(content(latest), system_prompt):
                return _make(call, entries[requests[-1] :])
            seen = [observed(x) for x in entries[requests[-1] :] if x.startswith(OBSERVATION)]
            if self._rules and (own := self._rules(content(latest), seen, system_prompt)):
                return own
            if step := research_step(content(latest), system_prompt, seen):
                return step
            has_tool_list = any(heading in system_prompt for heading in (*TOOL_LIST, *NO_TOOL_LIST))
            if has_tool_list and "get_weather(" not in system_prompt:
                return _finish(say.NO_TRAVEL_TOOLS(request=content(latest)))
            wish = _Wish()
            for at in requests:
                wish = _wish(content(entries[at]), wish)
            request, results = content(latest), _results(entries[requests[-1] :])
            if wish.cities and LENGTH.search(request):
                return plan_step(request, wish.cities[0](), system_prompt, results)
            return _next_step(request, wish, results)


def _spelt_out(request: str, system_prompt: str) -> str | None:
    """A call of a listed tool, or a request that is one call and nothing else."""
    calls = (match.groups() for match in _CALL.finditer(request))
    return next(
        (call for call, name in calls if f"- {name}(" in system_prompt or call == request), None
    )


def _make(call: str, entries: list[str]) -> str:
    seen = [observed(entry) for entry in entries if entry.startswith(OBSERVATION)]
    if not seen:
        return f"Thought: {say.AS_TOLD()}\nAction: {call}"
    return _finish(say.IT_GAVE(result=" ".join(seen)))


def _wish(request: str, before: _Wish) -> _Wish:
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
    return _Wish(
        cities or (() if _EVERYDAY.sub("", request) else before.cities),
        next(named_day, before.day if follows else _TODAY),
        bool(_SIGHTS.search(request))
        or (follows and before.sights and not _WEATHER.search(request)),
    )


def _results(entries: list[str]) -> dict[str, str]:
    """Each call in the history, with the Observation that answered it."""
    results: dict[str, str] = {}
    waiting: list[str] = []
    for entry in entries:
        if entry.startswith("Thought: "):
            waiting = []
        elif entry.startswith("Action: "):
            waiting.append(content(entry))
        elif entry.startswith(OBSERVATION) and waiting:
            results[waiting.pop(0)] = observed(entry)
    return results


def _next_step(request: str, wish: _Wish, results: dict[str, str]) -> str:
    named = any(name.lower() in request.lower() for city in wish.cities for name in city)
    if not (
        named or _WEATHER.search(request) or _SIGHTS.search(request) or _FOLLOW_UP.search(request)
    ):
        return _finish(say.WELCOME() if _THANKS.search(request) else say.WHAT_I_DO())
    if not wish.cities:
        return _finish(say.UNKNOWN_CITY(cities=", ".join(city.name() for city in CITIES)))

    day = {} if wish.day == _TODAY else {"day": wish.day()}
    lookups = [Action("get_weather", {"city": city(), **day}) for city in wish.cities]
    if missing := [action for action in lookups if str(action) not in results]:
        return step_text(say.NEED_WEATHER(), missing)
    facts = [results[str(action)] for action in lookups]

    searches = [
        Action("get_attraction", {"city": city(), "weather": _sky_in(fact)})
        for city, fact in zip(wish.cities, facts, strict=True)
        if wish.sights and not fact.startswith(ERROR(cause=""))
    ]
    if missing := [action for action in searches if str(action) not in results]:
        return step_text(say.NEED_SIGHTS(), missing)
    facts += [results[str(action)] for action in searches]
    return _finish("".join(say.SENTENCE(text=_reworded(fact)) for fact in facts).strip())


def _sky_in(weather: str) -> str:
    sky = say.SKY_IN_TEXT.search(weather)
    return sky[1] if sky else weather[:40]


def _reworded(fact: str) -> str:
    return fact.replace(ERROR(cause=""), say.SORRY()).rstrip("。. ")


def _finish(answer: str) -> str:
    return step_text(say.CAN_ANSWER(), answer=answer)
