"""How the simulated model plans a trip of several days: a few rules, and no AI."""

import datetime
import re

from first_agent.events import Action
from first_agent.functions.messages import ERROR
from first_agent.protocol.history import step_text
from first_agent.simulation import messages as say
from first_agent.simulation.listed import Listed
from first_agent.travel.days import date_of
from first_agent.travel.messages import SKY_IN_TEXT

_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "两": 2, "二": 2, "三": 3, "四": 4, "五": 5}
LENGTH = re.compile(
    rf"(?<![周期第\d])([2-7]|{'|'.join(_COUNTS)})(?:[- ]days?\b| ?天(?!气)|日游)", re.IGNORECASE
)
_WISH = re.compile(r"(?:\bwith |\bnot |带|不去|不要)[^,.?!，。？！]+")
_PREFERENCE = re.compile(r"^- (?!\w+\()(.+)", re.MULTILINE)  # a line of the profile, not a tool
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def trip_step(
    request: str,
    city: str,
    weather: Listed,
    sights: Listed,
    system_prompt: str,
    results: dict[str, str],
) -> str:
    """The forecast, then sights for each sky in it, then the plan, which is saved if asked."""
    lookup = weather.call({"city": city}, day=_span(request))
    if (forecast := results.get(str(lookup))) is None:
        return step_text(say.NEED_WEATHER(), [lookup])
    if forecast.startswith(ERROR(cause="")):
        return say.finish(forecast.replace(ERROR(cause=""), say.SORRY()))

    wishes = _WISH.findall(request) + _PREFERENCE.findall(system_prompt)
    wish = "; ".join(wishes) or say.PRICES_AND_HOURS()
    searches = {
        line: sights.call({"city": city, "weather": sky[1]}, wish=wish)
        for line in forecast.split("\n")
        if (sky := SKY_IN_TEXT.search(line))
    }
    if missing := {str(each): each for each in searches.values() if str(each) not in results}:
        return step_text(say.NEED_SIGHTS(), list(missing.values()))

    days = (
        f"## {say.DAY(number=number)}\n\n{line}\n\n{results[str(search)]}"
        for number, (line, search) in enumerate(searches.items(), 1)
    )
    plan = "\n\n".join([say.PLAN(city=city), *days])
    save = Action("write_file", {"path": "plan.md", "content": plan})
    if "- write_file(" in system_prompt and re.search("save|保存", request, re.IGNORECASE):
        if str(save) not in results:
            return step_text(say.SAVE_IT(), [save])
        plan += f"\n\n{say.IT_GAVE(result=results[str(save)])}"
    return say.finish(plan)


def _span(request: str) -> str:
    """From the date in the request, or next Monday, or else tomorrow."""
    length = LENGTH.search(request)
    count = _COUNTS.get(length[1].lower()) or int(length[1]) if length else 1
    is_next_week = re.search("next week|下周", request, re.IGNORECASE)
    start = date_of(7 - datetime.date.today().weekday() if is_next_week else 1)
    start = next(
        (date_of(n) for n in range(400) if str(date_of(n)) in _DATE.findall(request)), start
    )
    return f"{start} to {start + datetime.timedelta(count - 1)}"
