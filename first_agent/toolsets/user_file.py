"""A user's file of tools, or one that makes an agent, loaded as a script would be."""

import atexit
import importlib.util
import inspect
import io
import itertools
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from first_agent.agent import Agent
from first_agent.events import Approve, Model, Tool
from first_agent.functions.descriptions import as_tools
from first_agent.functions.signatures import layers
from first_agent.support.errors import UsageError, is_users_code
from first_agent.support.messages import NOT_UTF8
from first_agent.support.text import one_line
from first_agent.toolsets import messages as say

_OWN_NAME = "first_agent_user_file_"
_numbers = itertools.count()
_projects: dict[str, set[str]] = {}  # each folder, and the modules that were there before it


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


def simulation_beside(path: Path) -> Any:
    """The `reply` of a project's simulation.py, which plays the model where there is none."""
    file = path.with_name("simulation.py")
    return vars(_loaded(file)).get("reply") if file.is_file() else None


def agent_maker_in(
    path: Path, name: str, function: Any = None
) -> Callable[[Model, Approve], Agent]:
    """`function` is given if the file is already running, as the program itself."""
    if not (function or path.is_file()):
        raise UsageError(say.NO_AGENT_FILE(path=path))
    function = function or vars(_loaded(path)).get(name)
    if not callable(function):
        raise UsageError(say.NO_AGENT_MAKER(path=path, name=name))

    declared = inspect.signature(function).parameters.get("approve")
    # A default that is a function is the learner's own rule, which must not be replaced.
    is_open = declared and (declared.default is declared.empty or not callable(declared.default))

    def make_agent(llm: Model, approve: Approve) -> Agent:
        with _blaming(path, getattr(getattr(function, "__code__", None), "co_firstlineno", 1)):
            agent = function(llm, approve=approve) if is_open else function(llm)
        if not isinstance(agent, Agent):
            raise UsageError(say.NOT_AN_AGENT(path=path, name=name, type=type(agent).__name__))
        return agent

    return make_agent


def forget_users_modules() -> None:
    """The next file to be loaded then runs all that it imports from its project afresh."""
    for name in users_modules():
        del sys.modules[name]
    importlib.invalidate_caches()


def users_modules() -> dict[str, Path]:
    """What has been imported from beside a user's file, other than an installed library."""
    found = {}
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and file.endswith(".py"):
            # The folder from which its name starts. A virtual environment's is not the project.
            depth = name.count(".") + file.endswith("__init__.py")
            root, top = file.rsplit(os.sep, depth + 1)[0], name.partition(".")[0]
            is_named_so = file.startswith(f"{root}{os.sep}{top}")
            if _OWN_NAME in name or (is_named_so and top not in _projects.get(root, {top})):
                found[name] = Path(file)
    return found


@atexit.register
def _flush_open_files() -> None:
    """A script's open files are written out at exit. For a module, Python may lose their ends."""
    for name in users_modules():
        for value in list(vars(sys.modules[name]).values()):
            with suppress(OSError, ValueError):
                if isinstance(value, io.IOBase):
                    value.flush()


def _loaded(path: Path) -> ModuleType:
    """A file inside a package is loaded as a part of it, so `from .tools import` works too."""
    file = path.resolve()
    packages = [*itertools.takewhile(lambda x: (x / "__init__.py").is_file(), file.parents)]
    package = ".".join(each.name for each in reversed(packages))
    folders = [str(each) for each in (file.parent, *(top.parent for top in packages[-1:]))]
    for folder in folders:
        _projects.setdefault(folder.rstrip(os.sep), set(sys.modules) - users_modules().keys())
    name = f"{package}.{_OWN_NAME}{next(_numbers)}".lstrip(".")
    spec = importlib.util.spec_from_loader(name, None)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    module.__file__ = str(file)
    sys.path[:0] = folders
    try:
        with _blaming(path):
            exec(compile(path.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    finally:  # moved last, so that a user's calendar.py cannot hide the standard one
        sys.path[:] = [*(each for each in sys.path if each not in folders), *folders]
    return module


@contextmanager
def _blaming(path: Path, line: int = 1) -> Iterator[None]:
    """An error names the last line that ran in the file, or in another of its project."""
    try:
        yield
    except (Exception, SystemExit) as error:
        places = [
            (each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        project, package = path.resolve().parent, Path(__file__).parents[1]
        inside = ((Path(file), at) for file, at in places if is_users_code(file))
        own = [x for x in inside if project in x[0].parents and x[0].parent != package]
        file, number = own[-1] if own else (project / path.name, line)
        cause = one_line(f"{type(error).__name__}: {error}", 300)
        where = path.parent / file.relative_to(project)
        if isinstance(error, (SyntaxError, ValueError)) and re.search(
            "null bytes|(?i:utf-8)", cause
        ):
            # Python does not say which file has null bytes, but it is the one that was being read.
            is_named = getattr(error, "filename", None) or not own
            cause = NOT_UTF8(path=where.name if is_named else say.THE_IMPORTED_FILE())
        raise UsageError(say.TOOL_FILE_FAILED(path=where, line=number, error=cause)) from None
