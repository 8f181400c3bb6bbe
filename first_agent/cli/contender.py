"""One configuration that `eval` scores. Each of its tasks starts afresh, and can do no harm."""

import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from first_agent import Agent
from first_agent.cli.build import build_agent, simulated_model
from first_agent.cli.toolsets import open_tools
from first_agent.events import Tools
from first_agent.support.rehearsal import Rehearsal, rehearsing
from first_agent.support.settings import Settings
from first_agent.toolsets.user_file import forget_users_modules

_loading = threading.Lock()


class Contender:
    def __init__(self, args: Namespace, settings: Settings) -> None:
        self._args, self._settings = args, settings
        self.unused: list[tuple[Agent, ExitStack]] = []  # built early, and kept for the first task

    def rehearsal(self, world: Tools) -> Rehearsal:
        model = simulated_model(self._args) if self._args.demo else None
        return Rehearsal(world, model, simulates_web=True, refuses_approval=True, drafts={})

    def build(self) -> tuple[Agent, ExitStack]:
        """The user's files are run again, so that no task finds what another left in them."""
        args = Namespace(**vars(self._args) | {"make_agent": None})
        with _loading, ExitStack() as held:
            forget_users_modules()
            tools = held.enter_context(open_tools(args, self._settings))
            return build_agent(self._settings, args, tools), held.pop_all()

    @contextmanager
    def agent_in(self, world: Tools) -> Iterator[Agent]:
        with rehearsing(self.rehearsal(world), on_every_thread=True):
            with _loading:
                built = self.unused.pop() if self.unused else None
            agent, held = built or self.build()
            with held:
                yield agent
