"""Travel tasks for eval. The judge matches text, so read the answers that it fails, too."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import pydantic

from first_agent.evals import messages as say
from first_agent.evals.messages import LACKS
from first_agent.evals.task import Task
from first_agent.events import Result, Tools
from first_agent.loop.outcomes import Outcome
from first_agent.travel.cities import CITIES, City
from first_agent.travel.simulated import sights_for, simulated_tools
from first_agent.travel.temperatures import temperatures
from first_agent.travel.world import invent

BUILT_IN = Path(__file__).with_name("travel.jsonl")
_ADMITS = re.compile(
    r"(?:not|n['’]t|unable to) (?:\w+ ){0,3}(?:find|found|locate|know|exist|available)"
    r"|unknown|no such|\bno \w+ (?:with|called|named)\b"
    r"|找不到|没有?找到|未找到|查不到|不认识|不存在|无法|没有(?:名为|叫)",
    re.IGNORECASE,
)


class TravelTask(Task, frozen=True):
    cities: tuple[str, ...] = pydantic.Field((), max_length=10)  # all that this task's world has
    wants: tuple[Literal["now", "tomorrow", "sight", "admission", "no_tools"], ...] = ()

    @pydantic.model_validator(mode="after")
    def _has_its_cities(self) -> "TravelTask":
        if {"now", "tomorrow", "sight"}.intersection(self.wants) and not self.cities:
            raise ValueError(say.NEEDS_CITIES())
        return self

    def world(self, seed: str) -> Tools:
        if "cities" in self.model_fields_set or "admission" in self.wants:
            return simulated_tools(invent(self.cities, seed + self.question), says_place=True)
        # A task that names no cities is not about which places exist, so every lookup works.
        return simulated_tools(CITIES, True, lambda name: invent([name], seed + name)[0])

    def fault(
        self, result: Result, tools: Tools, seed: str, calls: Sequence[Outcome] = ()
    ) -> str | None:
        cities = invent(self.cities, seed + self.question)
        own = result.answer and _fault(self, cities, result.answer, result)
        return own or super().fault(result, tools, seed, calls)


def _fault(task: TravelTask, cities: Sequence[City], answer: str, result: Result) -> str | None:
    stated = list(temperatures(answer))
    real = {
        n for city in cities for day in range(3) for n in (city.temperature, *city.range_on(day))
    }
    real |= {abs(a.temperature - b.temperature) for a, b in itertools.combinations(cities, 2)}
    real |= {round(each.celsius) for each in temperatures(task.question)}
    for each in stated if cities or "admission" in task.wants else ():
        if round(each.celsius) not in real:
            return say.MADE_UP(value=each.written)

    figures = {round(each.celsius) for each in stated}
    for city in cities:
        for want, figure in (("now", city.temperature), ("tomorrow", city.range_on(1)[0])):
            if want in task.wants and figure not in figures:
                return LACKS(fact=f"{city.name()} {figure}°C")
        sight = sights_for(city, city.sky_on("tomorrow" in task.wants).en)
        names = (name.removeprefix("the ").lower() for name in sight)
        if "sight" in task.wants and not any(name in answer.lower() for name in names):
            return LACKS(fact=sight())
    if "now" in task.wants and not _in_the_same_order(answer, cities):
        return say.MIXED_UP()
    if "admission" in task.wants and not _ADMITS.search(answer):
        return say.NO_ADMISSION()
    if "no_tools" in task.wants and any(step.actions for step in result.steps):
        return say.NEEDLESS_CALL()
    return None


def _in_the_same_order(answer: str, cities: Sequence[City]) -> bool:
    """The cities' first or last mentions come in the order of their temperatures."""
    first_stated = {round(each.celsius): each.at for each in reversed(list(temperatures(answer)))}
    by_figure = sorted(cities, key=lambda city: first_stated[city.temperature])
    return any(
        by_figure == sorted(cities, key=lambda city: max(find(answer, name) for name in city.name))
        for find in (str.find, str.rfind)
    )
