"""Whether a tool may start a helper or call other tools, which a suite may then name."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from first_agent.events import Tool
from first_agent.functions.signatures import layers

_STARTERS = {"run", "run_async", "run_typed", "stream", "run_tool", "call_tool"}
_READY_MADE = tuple(str(Path(__file__).parents[1] / each) for each in ("toolsets", "travel"))
_MOST_FUNCTIONS = 200


def may_delegate(tool: Tool) -> bool:
    """A helper is made only when its tool runs, so all that we can read beforehand is the code."""
    functions = [each for each in layers(tool) if isinstance(each, FunctionType)]
    if any(each.__code__.co_filename.startswith(_READY_MADE) for each in functions):
        return False
    for function in functions:
        names = {name for code in _codes(function.__code__) for name in code.co_names}
        if names & _STARTERS:
            return True
        reached = [*map(function.__globals__.get, names), *_enclosed(function)]
        if len(functions) < _MOST_FUNCTIONS:
            functions += [x for x in reached if isinstance(x, FunctionType) and x not in functions]
    return False


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        yield from _codes(inner) if isinstance(inner, CodeType) else ()


def _enclosed(function: FunctionType) -> Iterator[Any]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # it has no value yet
            yield cell.cell_contents
