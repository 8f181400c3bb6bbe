"""A user's file of tools, loaded as a script would be, and run with a time limit."""

import importlib.util
import inspect
import itertools
import sys
import traceback
from pathlib import Path
from typing import Any

from first_agent.events import Tool
from first_agent.functions.calling import settled
from first_agent.functions.signatures import layers
from first_agent.support.background import Overdue, within
from first_agent.support.errors import ToolError, UsageError
from first_agent.support.text import one_line
from first_agent.toolsets import messages as say

_numbers = itertools.count()
overdue: list[str] = []
"""The tools that we stopped waiting for. Python cannot end their threads, nor exit past them."""


def tools_in(path: Path) -> dict[str, Tool]:
    """The public functions, partials and callable objects whose code is in the file."""
    name, folder = f"first_agent_user_tools_{next(_numbers)}", str(path.resolve().parent)
    spec = importlib.util.spec_from_file_location(name, path.resolve())
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, folder)
    try:
        exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        cause = one_line(f"{type(error).__name__}: {error}", 300)
        raise UsageError(say.TOOL_FILE_FAILED(path=path, line=line, error=cause)) from None
    finally:  # from now on last, so that a neighbour such as calendar.py hides nothing of ours
        sys.path[:] = [*(each for each in sys.path if each != folder), folder]
    tools = {
        key: value
        for key, value in vars(module).items()
        if not key.startswith("_") and callable(value) and not inspect.isclass(value)
        if any(inspect.isfunction(each) and each.__module__ == name for each in layers(value))
    }
    if not tools:
        raise UsageError(say.TOOL_FILE_EMPTY(path=path))
    return tools


def time_limited(name: str, tool: Tool, seconds: float) -> Tool:
    def limited(*args: Any, **kwargs: Any) -> Any:
        try:
            return within(seconds, lambda: settled(tool(*args, **kwargs)))
        except Overdue:
            overdue.append(name)
            raise ToolError(say.STILL_RUNNING(name=name, seconds=seconds)) from None

    marks = getattr(tool, "__dict__", {}) if inspect.isfunction(tool) else {}
    vars(limited).update(marks, __wrapped__=tool)
    return limited
