"""What every check uses: a way to fail in a learner's terms, and inputs that change each time."""

import ast
import inspect
import random
from types import ModuleType

from first_agent.events import Tool
from first_agent.support.language import Text
from first_agent.travel.cities import CITIES
from first_agent.travel.simulated import simulated_tools

_FAILURE = Text(
    "{what}\n  expected: {expected}\n  got:      {got}", "{what}\n  期望：{expected}\n  实际：{got}"
)


reached = [1]


class Unmet(Exception):
    pass


def stage(hint: int) -> None:
    """From here on, a failure is best helped by this hint."""
    reached[0] = hint


def expect(holds: object, english: str, chinese: str, expected: object, got: object) -> None:
    if not holds:
        what = Text("{en}", "{zh}")(en=english, zh=chinese)
        raise Unmet(_FAILURE(what=what, expected=f"{expected!r:.500}", got=f"{got!r:.500}"))


def expect_equal(english: str, chinese: str, expected: object, got: object) -> None:
    expect(got == expected, english, chinese, expected, got)


def expect_in(english: str, chinese: str, part: str, text: object) -> None:
    expect(part in str(text), english, chinese, f"… {part} …", text)


def forbid(module: ModuleType, *names: str) -> None:
    nodes = ast.walk(ast.parse(inspect.getsource(module)))
    used = sorted({node.id for node in nodes if isinstance(node, ast.Name)} & set(names))
    expect_equal("This exercise is done without these.", "这道题不能使用这些名字。", [], used)


def world(count: int = 1) -> tuple[dict[str, Tool], list[tuple[str, str]]]:
    """Tools for a few cities, and each city's name with a temperature chosen just now."""
    hotter = random.sample(range(40, 100), count)  # than any in the demo, which could be copied
    picked = zip(random.sample(CITIES, count), hotter, strict=True)
    cities = [city._replace(temperature=degrees) for city, degrees in picked]
    return simulated_tools(cities), [(city.name.en, f"{city.temperature}°C") for city in cities]
