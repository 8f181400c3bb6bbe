"""A user's file of tools, loaded as a script would be."""

import importlib.util
import inspect
import itertools
import sys
import traceback
from pathlib import Path

from first_agent.events import Tool
from first_agent.functions.signatures import layers
from first_agent.support.errors import UsageError
from first_agent.support.text import one_line
from first_agent.toolsets import messages as say

_numbers = itertools.count()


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
    finally:  # moved last, so that a user's calendar.py cannot hide the standard one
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
