"""From parsed arguments to an agent that has a screen, a log and a way to ask for approval."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from first_agent.agent import Agent
from first_agent.cli.approval import Approval
from first_agent.cli.build import build_agent, simulated_if_demo
from first_agent.cli.output import hear_notices, warn
from first_agent.cli.toolsets import open_tools
from first_agent.search import tavily
from first_agent.support.errors import UsageError
from first_agent.support.settings import NAMES, Settings, load_settings
from first_agent.travel import services

if TYPE_CHECKING:
    from first_agent.cli.screen import Screen
    from first_agent.session.store import LogWriter

SETTINGS = (*NAMES, *tavily.SETTINGS, *services.SETTINGS)


class Wired(NamedTuple):
    agent: Agent
    screen: "Screen | None"
    log: "LogWriter | None"


def settings_for(args: Namespace) -> Settings:
    try:
        return load_settings(SETTINGS)
    except UsageError as error:
        if not getattr(args, "demo", False):
            raise
        warn(str(error))  # the demo needs no setting, so a broken .env does not stop it
        return load_settings(SETTINGS, read_file=False)


@contextmanager
def wired(args: Namespace, settings: Settings, resume: Path | None = None) -> Iterator[Wired]:
    as_json = getattr(args, "json", False)
    screen, log = None, None
    with ExitStack() as cleanup:
        cleanup.enter_context(simulated_if_demo(args))
        tools = cleanup.enter_context(open_tools(args, settings))
        ask = Approval(args.yes)
        agent = build_agent(settings, args, tools, ask)
        if as_json and not args.show_prompt:
            agent.listeners.append(hear_notices)
        else:
            from first_agent.cli.screen import Screen  # rich is slow to import

            screen = Screen(sys.stderr if as_json else sys.stdout, args.show_prompt)
            screen.spin_for_tools = not args.agent and ".py" not in (args.tools or "")
            cleanup.callback(screen.pause)
            ask.pause = screen.pause
            agent.listeners.append(screen.listen)
            if args.demo:
                screen.say_simulated()

        if not args.no_save:
            from first_agent.cli.owner import owner_of
            from first_agent.session.conversation import logging_to
            from first_agent.session.store import new_log_path

            path = resume or new_log_path(settings.home())
            log = cleanup.enter_context(logging_to(agent, path, owner_of(args)))
        yield Wired(agent, screen, log)
