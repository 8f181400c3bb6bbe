"""Which project a command's flags name."""

from argparse import Namespace
from pathlib import Path

from first_agent.cli.build import agent_named
from first_agent.cli.toolsets import IN_THIS_FOLDER, tool_flags, tool_sets
from first_agent.session.owner import Owner, identity_of


def own_files(args: Namespace) -> list[Path]:
    tools = [Path(each).expanduser() for each in tool_sets(args) if each.endswith(".py")]
    return [agent_named(args)[0], *tools] if args.agent else tools


def owner_of(args: Namespace) -> Owner:
    flags, folders, agent = tool_flags(args), [x.resolve().parent for x in own_files(args)], ""
    if args.agent:
        file, name = agent_named(args)
        flags, agent = [f"--agent {file.resolve()}:{name}", *flags], f" {file.name}:{name}"
    if not (folders or IN_THIS_FOLDER & set(tool_sets(args))):
        return Owner(" ".join(flags))
    # A command that is merely run in some folder leaves nothing there.
    is_a_project = bool(args.agent or args.command == "web")
    name, places = identity_of([*folders, Path.cwd()][0], is_a_project and not args.no_save)
    return Owner(" ".join(flags), name and name + agent, places)
