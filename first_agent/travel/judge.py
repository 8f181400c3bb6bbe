"""Is an answer right? The judge matches text, so read the answers that it fails, too."""

import itertools
import re
from collections.abc import Sequence

from first_agent.evals.suite import Task
from first_agent.events import Result
from first_agent.locales import review as say
from first_agent.travel.cities import City
from first_agent.travel.review.weather import temperatures
from first_agent.travel.simulated import sights_for

_ADMITS = re.compile(
    r"(?:not|n['’]t|unable to) (?:\w+ ){0,3}(?:find|found|locate|know|exist|available)"
    r"|unknown|no such|找不到|没有?找到|未找到|查不到|不认识|不存在|无法",
    re.IGNORECASE,
)


def fault(task: Task, cities: Sequence[City], result: Result) -> str | None:
    """Why the result is wrong, or None if it is right."""
    if result.answer is None:
        return say.NOT_FINISHED(why=result.error or result.status)
    answer, stated = result.answer, list(temperatures(result.answer))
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
                return say.LACKS(fact=f"{city.name()} {figure}°C")
        sight = sights_for(city, city.sky_on("tomorrow" in task.wants).en)
        names = (name.removeprefix("the ").lower() for name in sight)
        if "sight" in task.wants and not any(name in answer.lower() for name in names):
            return say.LACKS(fact=sight())
    if "now" in task.wants and not _in_the_same_order(answer, cities):
        return say.MIXED_UP()
    if "admission" in task.wants and not _ADMITS.search(answer):
        return say.NO_ADMISSION()
    if "no_tools" in task.wants and any(step.actions for step in result.steps):
        return say.NEEDLESS_CALL()
    return next(
        (say.LACKS(fact=text) for text in task.contains if text.lower() not in answer.lower()), None
    )


def _in_the_same_order(answer: str, cities: Sequence[City]) -> bool:
    """The cities' first or last mentions come in the order of their temperatures."""
    first_stated = {round(each.celsius): each.at for each in reversed(list(temperatures(answer)))}
    by_figure = sorted(cities, key=lambda city: first_stated[city.temperature])
    return any(
        by_figure == sorted(cities, key=lambda city: max(find(answer, name) for name in city.name))
        for find in (str.find, str.rfind)
    )
