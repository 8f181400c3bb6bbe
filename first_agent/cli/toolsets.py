"""From the names in --tools to functions, with the settings bound to them."""

import functools
import inspect
import runpy
import traceback
from argparse import Namespace
from pathlib import Path
from typing import Any

from first_agent.cli import messages as say
from first_agent.core.background import Overdue, within
from first_agent.core.calling import settled
from first_agent.core.errors import ToolError, UsageError
from first_agent.core.settings import Settings
from first_agent.core.text import one_line
from first_agent.events import Tool, Tools
from first_agent.tools import AVAILABLE_TOOLS
from first_agent.travel.attraction import get_attraction
from first_agent.travel.services import services_in
from first_agent.travel.weather import get_weather


def tool_sets(args: Namespace) -> list[str]:
    named = [name.strip() for name in (args.tools or "travel").replace("，", ",").split(",")]
    return list(dict.fromkeys(filter(None, [*named, "notes" if args.notes else ""])))


def load_tools(args: Namespace, settings: Settings, world: Tools | None) -> dict[str, Tool]:
    """Each set is imported only when it is named, so that the others cost no start-up time."""
    tools: dict[str, Tool] = {}
    for name in tool_sets(args):
        if name == "travel":
            tools |= _travel(settings, world)
        elif name == "computer":
            from first_agent.extras.computer import computer_tools

            tools |= computer_tools(
                Path.cwd(), settings.environment_without_keys(), settings.tool_timeout()
            )
        elif name == "notes":
            from first_agent.extras.notes import notes_tools

            if not (args.notes and args.notes.expanduser().is_dir()):
                raise UsageError(say.NOTES_FOLDER())
            tools |= notes_tools(args.notes.expanduser())
        elif name == "profile":
            from first_agent.extras.profile import Profile

            tools |= Profile(settings.home()).tools()
        elif name.endswith(".py"):
            own = _functions_in(Path(name).expanduser())
            tools |= {key: _time_limited(key, tool, settings) for key, tool in own.items()}
        elif name != "none":
            raise UsageError(say.UNKNOWN_TOOLSET(name=one_line(name, 60)))
    return tools


def _travel(settings: Settings, world: Tools | None) -> dict[str, Tool]:
    """AVAILABLE_TOOLS as a learner has left it. A simulated `world` stands in for our own two."""
    tools = {}
    for name, tool in AVAILABLE_TOOLS.items():
        if tool not in (get_weather, get_attraction):
            tools[name] = _time_limited(name, tool, settings)
        elif world:
            tools[name] = world[tool.__name__]
        else:
            bound = functools.partial(tool, _services=services_in(settings))
            tools[name] = functools.update_wrapper(bound, tool)
    return tools


def _functions_in(path: Path) -> dict[str, Tool]:
    module = "first_agent_user_tools"
    if not path.is_file():
        raise UsageError(say.UNKNOWN_TOOLSET(name=path))
    try:
        defined = runpy.run_path(str(path), run_name=module)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        cause = one_line(f"{type(error).__name__}: {error}", 300)
        raise UsageError(say.TOOL_FILE_FAILED(path=path, line=line, error=cause)) from None
    tools = {
        name: value
        for name, value in defined.items()
        if inspect.isfunction(inspect.unwrap(value)) and value.__module__ == module
        if not name.startswith("_")
    }
    if not tools:
        raise UsageError(say.TOOL_FILE_EMPTY(path=path))
    return tools


def _time_limited(name: str, tool: Tool, settings: Settings) -> Tool:
    seconds = settings.tool_timeout()

    @functools.wraps(tool)
    def limited(*args: Any, **kwargs: Any) -> Any:
        try:
            return within(seconds, lambda: settled(tool(*args, **kwargs)))
        except Overdue:
            raise ToolError(say.STILL_RUNNING(name=name, seconds=seconds)) from None

    return limited
