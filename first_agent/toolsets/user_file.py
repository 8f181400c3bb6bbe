"""A user's file of tools, or one that makes an agent, loaded as a script would be."""

import importlib.util
import inspect
import itertools
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from first_agent.agent import Agent
from first_agent.events import Model, Tool
from first_agent.functions.descriptions import as_tools
from first_agent.functions.signatures import layers
from first_agent.support.errors import UsageError
from first_agent.support.text import one_line
from first_agent.toolsets import messages as say

_numbers = itertools.count()


def tools_in(path: Path) -> dict[str, Tool]:
    """The file's TOOLS; or else its own public functions, partials and callable objects."""
    module = _loaded(path)
    if isinstance(listed := vars(module).get("TOOLS"), (list, tuple, dict)):
        named = as_tools(listed) if isinstance(listed, dict) or all(map(callable, listed)) else {}
        if named and all(map(callable, named.values())):  # a TOOLS of schemas is not ours
            return dict(named)
    tools = {
        key: value
        for key, value in vars(module).items()
        if not key.startswith("_") and callable(value) and not inspect.isclass(value)
        if any(inspect.isfunction(e) and e.__module__ == module.__name__ for e in layers(value))
    }
    if not tools:
        raise UsageError(say.TOOL_FILE_EMPTY(path=path))
    return tools


def agent_maker_in(path: Path, name: str) -> Callable[[Model], Agent]:
    if not path.is_file():
        raise UsageError(say.NO_AGENT_FILE(path=path))
    function = vars(_loaded(path)).get(name)
    if not callable(function):
        raise UsageError(say.NO_AGENT_MAKER(path=path, name=name))

    def make_agent(llm: Model) -> Agent:
        with _blaming(path, getattr(getattr(function, "__code__", None), "co_firstlineno", 1)):
            agent = function(llm)
        if not isinstance(agent, Agent):
            raise UsageError(say.NOT_AN_AGENT(path=path, name=name, type=type(agent).__name__))
        return agent

    return make_agent


def _loaded(path: Path) -> ModuleType:
    name, folder = f"first_agent_user_file_{next(_numbers)}", str(path.resolve().parent)
    spec = importlib.util.spec_from_loader(name, None)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    module.__file__ = str(path.resolve())
    sys.path.insert(0, folder)
    try:
        with _blaming(path):
            exec(
                compile(path.read_bytes(), module.__file__, "exec", dont_inherit=True), vars(module)
            )
    finally:  # moved last, so that a user's calendar.py cannot hide the standard one
        sys.path[:] = [*(each for each in sys.path if each != folder), folder]
    return module


@contextmanager
def _blaming(path: Path, line: int = 1) -> Iterator[None]:
    """An error names the last line that ran in the file, or in one beside it."""
    try:
        yield
    except (Exception, SystemExit) as error:
        places = [
            (each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        own = [each for each in places if Path(each[0]).parent == path.resolve().parent]
        file, number = own[-1] if own else (path.name, line)
        cause = one_line(f"{type(error).__name__}: {error}", 300)
        where = path.with_name(Path(file).name)
        raise UsageError(say.TOOL_FILE_FAILED(path=where, line=number, error=cause)) from None
