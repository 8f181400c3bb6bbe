"""Check a travel answer against the Observations, with no further model call."""

import itertools
import re
from collections.abc import Iterator, Sequence

from first_agent.core.history import OBSERVATION, is_request, observed
from first_agent.core.messages import ERROR, REQUEST, SUMMARY, USER_SAID
from first_agent.core.text import clip
from first_agent.events import Action, Observation
from first_agent.travel import messages as say
from first_agent.travel.review import places, weather

_PLAN = re.compile(r"Thought: (?:Cities: |城市：)(.{1,300}?)(?:\. Day|。日期)")
_FAILED = tuple(template.format(cause="") for template in ERROR)
_FROM_THE_USER = (*REQUEST, *USER_SAID, *SUMMARY)
MAX_CHARACTERS = 20_000


def review_travel_answer(
    answer: str, history: Sequence[str], observations: Sequence[Observation]
) -> dict[str, str]:
    """Each doubtful part of the answer, with what the model should do about it."""
    answer = answer[:MAX_CHARACTERS]
    forecasts, searches = (
        _results(observations, name) for name in ("get_weather", "get_attraction")
    )
    told = "\n".join(line for line in history if line.startswith(_FROM_THE_USER))
    seen = "\n".join([*_observed(history), *(each.text for each in observations if each.ok)])
    tried = any(each.action and each.action.name == "get_weather" for each in observations)

    doubts = {}
    for claim in weather.unsupported(answer, seen, told, looked_up=tried):
        doubts[claim] = (say.WRONG_WEATHER if forecasts else say.NO_LOOKUP)(claim=claim)
    for place in places.unsupported(answer, seen, told, planning=tried or bool(searches)):
        doubts[place] = (say.WRONG_PLACE if searches else say.NO_SEARCH)(
            place=place, call=_next_search(observations)
        )
    for action in _planned_but_not_made(history, observations):
        city = action.arguments["city"]
        doubts[say.NOT_LOOKED_UP(city=city)] = say.LOOK_UP(city=city, call=action)
    lost = [text for text in forecasts if weather.is_lost(text, answer, seen)]
    if searches and all(places.is_lost(text, answer, told) for text in searches):
        lost.append(searches[-1])
    for text in lost:
        doubts[say.LEFT_OUT(fact=clip(text, 80))] = say.INCLUDE(fact=clip(text, 160))
    return doubts


def _results(observations: Sequence[Observation], tool: str) -> list[str]:
    return [
        each.text for each in observations if each.ok and each.action and each.action.name == tool
    ]


def _planned_but_not_made(
    history: Sequence[str], observations: Sequence[Observation]
) -> list[Action]:
    """Lookups for cities that the model listed in its own Thought, as the examples teach it to."""
    made = [
        each.action for each in observations if each.action and each.action.name == "get_weather"
    ]
    this_run = itertools.takewhile(lambda line: not is_request(line), reversed(history))
    plan = next(filter(None, map(_PLAN.match, this_run)), None)
    cities = re.split(", |、", plan[1]) if plan else []
    asked = " ".join(str(action.arguments.get("city")) for action in made).lower()
    missing = [city for city in cities if city.lower() not in asked]
    if len(made) >= len(cities) or len(missing) == len(cities):  # it may have translated them
        return []
    return [Action("get_weather", {**made[0].arguments, "city": city}) for city in missing]


def _next_search(observations: Sequence[Observation]) -> Action:
    """The call that is missing, written out: a small model can copy what it cannot work out."""
    arguments = {"city": "...", "weather": "..."}
    for each in observations:
        if each.action and (sky := say.SKY_IN_TEXT.search(each.text)):
            arguments = {"city": each.action.arguments.get("city", "..."), "weather": sky[1]}
    return Action("get_attraction", arguments)


def _observed(history: Sequence[str]) -> Iterator[str]:
    """Earlier results. An error, or the label of a call, may quote the model, so is no evidence."""
    for line in history:
        text = observed(line)
        if line.startswith(OBSERVATION) and not text.startswith(_FAILED):
            yield text
