"""From the names in --tools to functions."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING

from first_agent.cli import messages as say
from first_agent.events import Notice, Persona, Tool, Tools
from first_agent.functions.marks import mark
from first_agent.prompt import paragraphs
from first_agent.protocol.persona import persona_text
from first_agent.search.tavily import account_in
from first_agent.support.context import announce
from first_agent.support.errors import UsageError
from first_agent.support.settings import Settings
from first_agent.support.text import one_line
from first_agent.tools import AVAILABLE_TOOLS
from first_agent.travel.attraction import get_attraction
from first_agent.travel.services import services_in
from first_agent.travel.weather import get_weather

if TYPE_CHECKING:
    from first_agent.toolsets.profile import Profile

IN_THIS_FOLDER = {"computer", "files", "tables"}


def tool_sets(args: Namespace) -> list[str]:
    usual = "none" if args.agent else "travel"
    named = [name.strip() for name in (args.tools or usual).replace("，", ",").split(",")]
    return list(dict.fromkeys(filter(None, [*named, "notes" if args.notes else ""])))


@contextmanager
def open_tools(args: Namespace, settings: Settings) -> Iterator[dict[str, Tool]]:
    """All the tools that the flags name. MCP servers run until the block ends."""
    tools = load_tools(args, settings)
    with served_tools(args, settings) as served:
        yield joined(tools, served)


def served_tools(args: Namespace, settings: Settings) -> AbstractContextManager[Tools]:
    if not args.mcp:
        return nullcontext({})
    from first_agent.toolsets.mcp import mcp_tools

    return mcp_tools(args.mcp, settings.tool_timeout())


def joined(tools: Tools, more: Tools) -> dict[str, Tool]:
    """One tool never takes the place of another, which may have a guard that it lacks."""
    if twice := sorted(name for name in more if tools.get(name, more[name]) != more[name]):
        raise UsageError(say.NAMED_TWICE(names=", ".join(twice)))
    return {**tools, **more}


def tool_flags(args: Namespace) -> list[str]:
    """The flags that chose the tools, with each path resolved."""
    names = sorted(set(tool_sets(args)) - {"none"})
    sets = [str(Path(x).expanduser().resolve()) if x.endswith(".py") else x for x in names]
    flags = [f"--tools {','.join(sets) or 'none'}"] if sets or not args.agent else []
    paths = {"--notes": args.notes, "--mcp": args.mcp}
    flags += [f"{flag} {path.expanduser().resolve()}" for flag, path in paths.items() if path]
    return flags + ([f"(in {Path.cwd()})"] if IN_THIS_FOLDER & set(names) else [])


def load_tools(args: Namespace, settings: Settings) -> dict[str, Tool]:
    return reduce(joined, (_tool_set(name, args, settings) for name in tool_sets(args)), {})


def _tool_set(name: str, args: Namespace, settings: Settings) -> Tools:
    """Each set is imported only when it is named, so that the others cost no start-up time."""
    if name == "travel":
        if not (args.demo or args.command == "eval"):
            services_in(settings)  # a bad setting stops the command before the model is asked
            account_in(settings)
        if any(each not in (get_weather, get_attraction) for each in AVAILABLE_TOOLS.values()):
            settings.share_dotenv()  # for a tool that a learner has added there
        return AVAILABLE_TOOLS
    if name == "web":
        from first_agent.toolsets.web import WEB_TOOLS

        if not (args.demo or args.command == "eval"):
            account_in(settings)
        return WEB_TOOLS
    if name == "files":
        from first_agent.toolsets.files import file_tools

        tools = file_tools(Path.cwd())  # the computer tools bring the same reader and writer
        return {"list_files": tools["list_files"]} if "computer" in tool_sets(args) else tools
    if name == "tables":
        from first_agent.toolsets.tables import table_tools

        return table_tools(Path.cwd())
    if name == "calculator":
        from first_agent.toolsets.calculator import calculate

        return {"calculate": calculate}
    if name == "computer":
        from first_agent.toolsets.computer import computer_tools

        environment = settings.environment_without_keys()
        return computer_tools(Path.cwd(), environment, settings.tool_timeout())
    if name == "notes":
        from first_agent.toolsets.notes import notes_tools

        if not (args.notes and args.notes.expanduser().is_dir()):
            raise UsageError(say.NOTES_FOLDER())
        tools = notes_tools(args.notes)  # indexing may take longer than the limit
        return {
            key: mark(tool, gives_up_after=settings.tool_timeout) for key, tool in tools.items()
        }
    if name == "profile":
        return _profile_in(settings).tools()
    if name.endswith(".py") and Path(name).expanduser().is_file():
        from first_agent.toolsets.user_file import tools_in

        settings.share_dotenv()
        return tools_in(Path(name).expanduser())
    if name != "none":
        raise UsageError(say.UNKNOWN_TOOLSET(name=one_line(name, 300)))
    return {}


def _profile_in(settings: Settings) -> "Profile":
    from first_agent.toolsets.profile import Profile

    return Profile(settings.home() / "profile.md")


def with_profile(persona: Persona, settings: Settings) -> Persona:
    profile = _profile_in(settings)
    remembered = profile.for_prompt()  # a file that is bad already stops the command here

    def persona_and_profile() -> str:
        nonlocal remembered
        try:
            remembered = profile.for_prompt()
        except UsageError as error:  # it was spoilt while we ran
            announce(Notice(str(error)))
        own = persona_text(persona)
        return (own or paragraphs()[0]) + remembered if remembered else own

    return persona_and_profile
