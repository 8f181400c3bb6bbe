"""What every check uses: a way to fail in a learner's terms, and inputs that change each time."""

import ast
import inspect
import random
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType

from _checks.crashes import described, forget_exceptions
from first_agent.events import Tool
from first_agent.support.language import Text
from first_agent.travel.cities import CITIES
from first_agent.travel.simulated import simulated_tools

_FAILURE = Text(
    "{what}\n  expected: {expected}\n  got:      {got}", "{what}\n  期望：{expected}\n  实际：{got}"
)


class Unmet(Exception):
    """`hint` is the name, in hints.py, of the hint for this very fault."""

    def __init__(self, hint: str, problem: str) -> None:
        super().__init__(problem)
        self.hint = hint


def expect(hint: str, holds: object, en: str, zh: str, expected: object, got: object) -> None:
    if not holds:
        what = Text(en, zh).in_use
        raise Unmet(hint, _FAILURE(what=what, expected=f"{expected!r:.500}", got=f"{got!r:.500}"))


def expect_equal(hint: str, en: str, zh: str, expected: object, got: object) -> None:
    expect(hint, got == expected, en, zh, expected, got)


def expect_in(hint: str, en: str, zh: str, part: str, text: object) -> None:
    expect(hint, part in str(text), en, zh, f"… {part} …", text)


def forbid(hint: str, module: ModuleType, *names: str) -> None:
    nodes = ast.walk(ast.parse(inspect.getsource(module)))
    used = sorted({node.id for node in nodes if isinstance(node, ast.Name)} & set(names))
    expect_equal(hint, "This exercise is done without these.", "这道题不能使用这些名字。", [], used)


@contextmanager
def on_crash(hint: str, *kinds: type[Exception], saying: str = "") -> Iterator[None]:
    """For a fault that shows as one of these exceptions before any check can see it."""
    try:
        yield
    except kinds as error:
        if not re.search(saying, str(error)):
            raise
        forget_exceptions()
        raise Unmet(hint, described(error)) from None


def refusal(job: Callable[[], object], kind: type[Exception] = Exception) -> Exception | None:
    """The exception of that kind which the job raises, if it does."""
    try:
        job()
    except kind as error:
        forget_exceptions()
        return error
    return None


def world(count: int = 1) -> tuple[dict[str, Tool], list[tuple[str, str]]]:
    """Tools for a few cities, and each city's name with a temperature chosen just now."""
    hotter = random.sample(range(40, 100), count)  # than any in the demo, which could be copied
    picked = zip(random.sample(CITIES, count), hotter, strict=True)
    cities = [city._replace(temperature=degrees) for city, degrees in picked]
    return simulated_tools(cities), [(city.name.en, f"{city.temperature}°C") for city in cities]


def watched(tools: dict[str, Tool]) -> list[str]:
    """The cities that get_weather is asked about from now on."""
    weather, cities = tools["get_weather"], []

    def get_weather(city: str) -> object:
        """The weather in a city."""
        cities.append(city)
        return weather(city)

    tools["get_weather"] = get_weather
    return cities
