"""From the names in --tools to functions, with the settings bound to them."""

import functools
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from first_agent.cli import messages as say
from first_agent.events import Tool
from first_agent.functions.marks import mark
from first_agent.support.errors import UsageError
from first_agent.support.settings import Settings
from first_agent.support.text import one_line
from first_agent.tools import AVAILABLE_TOOLS
from first_agent.travel.attraction import get_attraction
from first_agent.travel.services import services_in
from first_agent.travel.weather import get_weather


def tool_sets(args: Namespace) -> list[str]:
    named = [name.strip() for name in (args.tools or "travel").replace("，", ",").split(",")]
    return list(dict.fromkeys(filter(None, [*named, "notes" if args.notes else ""])))


@contextmanager
def open_tools(args: Namespace, settings: Settings, simulated: bool) -> Iterator[dict[str, Tool]]:
    """All the tools that the flags name. MCP servers run until the block ends."""
    tools = load_tools(args, settings, simulated)
    if not args.mcp:
        yield tools
        return
    from first_agent.toolsets.mcp import mcp_tools

    with mcp_tools(args.mcp, settings.tool_timeout()) as served:
        if twice := sorted(tools.keys() & served.keys()):
            raise UsageError(say.NAMED_TWICE(names=", ".join(twice)))
        yield tools | served


def load_tools(args: Namespace, settings: Settings, simulated: bool) -> dict[str, Tool]:
    """Each set is imported only when it is named, so that the others cost no start-up time."""
    tools: dict[str, Tool] = {}
    for name in tool_sets(args):
        if name == "travel":
            tools |= _travel(settings, simulated)
        elif name == "computer":
            from first_agent.toolsets.computer import computer_tools

            tools |= computer_tools(
                Path.cwd(), settings.environment_without_keys(), settings.tool_timeout()
            )
        elif name == "notes":
            from first_agent.toolsets.notes import notes_tools

            if not (args.notes and args.notes.expanduser().is_dir()):
                raise UsageError(say.NOTES_FOLDER())
            for key, tool in notes_tools(args.notes.expanduser()).items():
                # Indexing may take longer than the limit.
                tools[key] = mark(tool, gives_up_after=settings.tool_timeout())
        elif name == "profile":
            from first_agent.toolsets.profile import Profile

            tools |= Profile(settings.home()).tools()
        elif name.endswith(".py") and Path(name).expanduser().is_file():
            from first_agent.toolsets.tool_file import tools_in

            settings.share_dotenv()
            tools |= tools_in(Path(name).expanduser())
        elif name != "none":
            raise UsageError(say.UNKNOWN_TOOLSET(name=one_line(name, 300)))
    return tools


def _travel(settings: Settings, simulated: bool) -> dict[str, Tool]:
    """AVAILABLE_TOOLS as a learner has left it. Only our own two can be `simulated`."""
    tools = {}
    for name, tool in AVAILABLE_TOOLS.items():
        if tool not in (get_weather, get_attraction):
            settings.share_dotenv()
            tools[name] = tool
        elif simulated:
            from first_agent.travel.simulated import SIMULATED_TOOLS

            tools[name] = SIMULATED_TOOLS[tool.__name__]
        else:
            bound = functools.partial(tool, _services=services_in(settings))
            tools[name] = mark(
                functools.update_wrapper(bound, tool), gives_up_after=settings.tool_timeout()
            )
    return tools
