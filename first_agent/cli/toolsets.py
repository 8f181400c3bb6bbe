"""From the names in --tools to functions."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from first_agent.cli import messages as say
from first_agent.events import Tool, Tools
from first_agent.functions.marks import mark
from first_agent.support.errors import UsageError
from first_agent.support.settings import Settings
from first_agent.support.text import one_line
from first_agent.tools import AVAILABLE_TOOLS
from first_agent.travel.attraction import get_attraction
from first_agent.travel.services import services_in
from first_agent.travel.weather import get_weather

if TYPE_CHECKING:
    from first_agent.toolsets.profile import Profile


def tool_sets(args: Namespace) -> list[str]:
    usual = "none" if args.agent else "travel"
    named = [name.strip() for name in (args.tools or usual).replace("，", ",").split(",")]
    return list(dict.fromkeys(filter(None, [*named, "notes" if args.notes else ""])))


@contextmanager
def open_tools(args: Namespace, settings: Settings) -> Iterator[dict[str, Tool]]:
    """All the tools that the flags name. MCP servers run until the block ends."""
    tools = load_tools(args, settings)
    if not args.mcp:
        yield tools
        return
    from first_agent.toolsets.mcp import mcp_tools

    with mcp_tools(args.mcp, settings.tool_timeout()) as served:
        if twice := sorted(tools.keys() & served.keys()):
            raise UsageError(say.NAMED_TWICE(names=", ".join(twice)))
        yield tools | served


def load_tools(args: Namespace, settings: Settings) -> dict[str, Tool]:
    """Each set is imported only when it is named, so that the others cost no start-up time."""
    tools: dict[str, Tool] = {}
    for name in tool_sets(args):
        if name == "travel":
            if not (args.demo or args.command == "eval"):
                services_in(settings)  # a bad setting stops the command before the model is asked
            if any(each not in (get_weather, get_attraction) for each in AVAILABLE_TOOLS.values()):
                settings.share_dotenv()  # for a tool that a learner has added there
            tools |= AVAILABLE_TOOLS
        elif name == "computer":
            from first_agent.toolsets.computer import computer_tools

            tools |= computer_tools(
                Path.cwd(), settings.environment_without_keys(), settings.tool_timeout()
            )
        elif name == "notes":
            from first_agent.toolsets.notes import notes_tools

            if not (args.notes and args.notes.expanduser().is_dir()):
                raise UsageError(say.NOTES_FOLDER())
            for key, tool in notes_tools(args.notes).items():
                # Indexing may take longer than the limit.
                tools[key] = mark(tool, gives_up_after=settings.tool_timeout)
        elif name == "profile":
            tools |= profile_in(settings).tools()
        elif name.endswith(".py") and Path(name).expanduser().is_file():
            from first_agent.toolsets.user_file import tools_in

            settings.share_dotenv()
            tools |= tools_in(Path(name).expanduser())
        elif name != "none":
            raise UsageError(say.UNKNOWN_TOOLSET(name=one_line(name, 300)))
    return tools


def profile_in(settings: Settings) -> "Profile":
    from first_agent.toolsets.profile import Profile

    return Profile(settings.home() / "profile.md")


def simulated(tools: Tools, world: Tools | None = None) -> dict[str, Tool]:
    """The tools, with a made-up world behind our own two."""
    from first_agent.travel.simulated import SIMULATED_TOOLS

    ours = (get_weather, get_attraction, *SIMULATED_TOOLS.values())
    return {
        name: (world or SIMULATED_TOOLS)[tool.__name__] if tool in ours else tool
        for name, tool in tools.items()
    }
