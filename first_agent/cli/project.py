"""The agent that `web` serves. When the user saves one of its files, it is loaded again."""

import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from first_agent import SIMULATED_TOOLS, Agent
from first_agent.cli.build import agent_named, build_agent, owner_of
from first_agent.cli.toolsets import joined, load_tools, tool_sets
from first_agent.cli.wiring import settings_for
from first_agent.events import Tools
from first_agent.support.errors import UsageError
from first_agent.support.language import Text
from first_agent.support.settings import undoing_dotenv
from first_agent.toolsets.user_file import forget_users_modules, users_modules
from first_agent.travel.weather import get_weather
from first_agent.web import messages as say
from first_agent.web.about import About
from first_agent.web.live import ask

_MOST_QUESTIONS = 4


class LoadedProject:
    def __init__(self, args: Namespace, served: Tools) -> None:
        """`served` are the tools of MCP servers, which keep running through a reload."""
        self._args, self._served = args, served
        self.owner, self.version = owner_of(args), 0
        self._stamps: dict[Path, object] = {}
        # A cached copy could hide an edit that was made within the same second.
        sys.dont_write_bytecode = True
        self._undo_dotenv = undoing_dotenv()
        self._load()

    def renew(self) -> None:
        if self._has_failed or any(map(self._has_changed, self._files())):
            self._load()

    def new_agent(self) -> Agent:
        return self._unused.pop() if self._unused else self._built()

    def about(self) -> About:
        questions = [each() if isinstance(each, Text) else each for each in self._questions]
        return About(self._name, self._model, self._tools, questions)

    def _load(self) -> None:
        self._has_failed, self._loaded_at = True, time.time_ns()
        forget_users_modules()
        self._undo_dotenv()
        self._args.make_agent, self._settings = None, settings_for(self._args)
        self._added = joined(load_tools(self._args, self._settings), self._served)
        self._unused = [agent := self._built()]  # so that a fault is reported before a run starts
        folder = agent_named(self._args)[0].resolve().parent.name if self._args.agent else ""
        self._name, self._tools = agent.name or folder or "first-agent", agent.tools
        is_simulated = getattr(agent.llm, "simulated", False)
        self._model = (
            "" if is_simulated else str(getattr(agent.llm, "model", type(agent.llm).__name__))
        )
        self._questions = self._suites_questions() or self._usual_questions()
        self._stamps = {path: _stamp(path) for path in self._files()}
        self._has_failed, self.version = False, self.version + 1

    def _built(self) -> Agent:
        return build_agent(
            self._settings, self._args, self._added, lambda x: self._args.yes or ask(x)
        )

    def _files(self) -> list[Path]:
        named = (self._settings.file, Path(".env"), self._args.system)
        return [*users_modules().values(), *filter(None, named)]

    def _has_changed(self, path: Path) -> bool:
        if path in self._stamps:
            return self._stamps[path] != _stamp(path)
        return (_stamp(path) or (0,))[0] > self._loaded_at  # a tool imported it as it ran

    def _own_files(self) -> Iterator[Path]:
        if self._args.agent:
            yield agent_named(self._args)[0]
        yield from (Path(x).expanduser() for x in tool_sets(self._args) if x.endswith(".py"))

    def _suites_questions(self) -> Sequence[str | Text]:
        from first_agent.evals.suite import read_suite
        from first_agent.evals.travel import TravelTask

        for file in self._own_files():
            with suppress(UsageError):
                tasks, _ = read_suite(file.with_name("suite.jsonl"), TravelTask)
                firsts = ((*task.turns, task)[0].question for task in tasks)
                return [*dict.fromkeys(firsts)][:_MOST_QUESTIONS]
        return []

    def _usual_questions(self) -> list[str | Text]:
        ours = (get_weather, SIMULATED_TOOLS["get_weather"])
        is_travel = any(tool in ours for tool in self._tools.values())
        return [*(say.TRAVEL_QUESTIONS if is_travel else say.ANY_QUESTIONS)]


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        return (found := path.stat()).st_mtime_ns, found.st_size
    return None
