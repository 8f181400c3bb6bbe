"""What a tool's code can reach. A helper is made only when its tool runs, so we read the code."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from first_agent.events import Tool
from first_agent.functions.signatures import layers

_STARTERS = {"run", "run_async", "run_typed", "stream", "run_tool", "call_tool"}
_READY_MADE = tuple(str(Path(__file__).parents[1] / each) for each in ("toolsets", "travel"))
_MOST_VALUES = 2_000


def may_delegate(tool: Tool) -> bool:
    """Whether it may start a helper, or call other tools."""
    return any(_names_in(each) & _STARTERS for each in reached_by(tool) if _is_readable(each))


def reached_by(tool: Tool) -> Iterator[Any]:
    """The tool, each value that its code names, and so on."""
    values: list[Any] = [*layers(tool)]
    seen: set[int] = set()
    for value in values:
        if id(value) not in seen and len(seen) < _MOST_VALUES:
            seen.add(id(value))
            yield value
            values += filter(_may_lead_on, _inside(value))


def _may_lead_on(value: Any) -> bool:
    return callable(value) or isinstance(value, (dict, list, tuple)) or _has_tools(value)


def _has_tools(value: Any) -> bool:
    return isinstance(getattr(value, "__dict__", {}).get("tools"), dict)


def _inside(value: Any) -> list[Any]:
    if _is_readable(value):
        return [*map(value.__globals__.get, _names_in(value)), *_enclosed(value)]
    if isinstance(value, (dict, list, tuple)):
        return [*(value.values() if isinstance(value, dict) else value)][:_MOST_VALUES]
    return [value.tools] if _has_tools(value) else []


def _is_readable(value: Any) -> bool:
    """The code of our ready-made tools starts no helper, whatever names it uses."""
    is_function = isinstance(value, FunctionType)
    return is_function and not value.__code__.co_filename.startswith(_READY_MADE)


def _names_in(function: FunctionType) -> set[str]:
    return {name for code in _codes(function.__code__) for name in code.co_names}


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        yield from _codes(inner) if isinstance(inner, CodeType) else ()


def _enclosed(function: FunctionType) -> Iterator[Any]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # it has no value yet
            yield cell.cell_contents
