"""The agent that `web` serves. When the user saves one of its files, it is loaded again."""

import hashlib
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from first_agent import SIMULATED_TOOLS, Agent, tools
from first_agent.cli.build import build_agent
from first_agent.cli.owner import own_files, owner_of
from first_agent.cli.toolsets import joined, load_tools
from first_agent.cli.wiring import settings_for
from first_agent.events import Tools
from first_agent.support.errors import UsageError
from first_agent.support.files import digest_of
from first_agent.support.language import Text
from first_agent.support.settings import Settings, undoing_dotenv
from first_agent.toolsets.user_file import forget_users_modules, users_modules
from first_agent.travel.weather import get_weather
from first_agent.web import messages as say
from first_agent.web.about import About, folder_read_by
from first_agent.web.live import ask

_MOST_QUESTIONS = 4


class LoadedProject:
    def __init__(self, args: Namespace, served: Tools) -> None:
        """`served` are the tools of MCP servers, which keep running through a reload."""
        self._args, self._served = args, served
        self.version = 0
        self._stamps: dict[Path, object] = {}
        # A cached copy could hide an edit that was made within the same second.
        sys.dont_write_bytecode = True
        self._undo_dotenv = undoing_dotenv()
        self._load()

    def renew(self) -> None:
        if self._has_failed or any(map(self._has_changed, self._files())):
            self._load()

    def has_changed_since(self, code: str, when: int) -> bool:
        """A program's log, or an earlier release's, has no digest, and so has only its time."""
        if code:
            return code != self.owner.code
        return any((_stamp(each) or (0,))[0] > when for each in self._files())

    def new_agent(self) -> Agent:
        return self._unused.pop() if self._unused else _built(*self._makings)

    def about(self) -> About:
        questions = [each() if isinstance(each, Text) else each for each in self._questions]
        return About(self._name, self._model, self._tools, questions, self._folder)

    def _load(self) -> None:
        """If it fails, the agent that loaded last can still be made."""
        self._has_failed, self._loaded_at = True, time.time_ns()
        forget_users_modules()
        self._undo_dotenv()
        args = Namespace(**vars(self._args) | {"make_agent": None})
        self._settings = settings_for(args)
        makings = self._settings, args, joined(load_tools(args, self._settings), self._served)
        agent = _built(*makings)  # so that a fault is reported before a run starts
        self._makings, self._unused = makings, [agent]
        home = [*(each.resolve().parent for each in own_files(args)), Path.cwd()][0]
        self._name = agent.name or (home.name if args.agent else "first-agent")
        self._tools, self._folder = agent.tools, folder_read_by(agent.tools, home)
        is_simulated = getattr(agent.llm, "simulated", False)
        self._model = (
            "" if is_simulated else str(getattr(agent.llm, "model", type(agent.llm).__name__))
        )
        self._questions = self._suites_questions() or self._usual_questions()
        self._stamps = {path: _stamp(path) for path in self._files()}
        owner = owner_of(args)
        self.owner = replace(owner, code=self._digest(owner.flags.replace(str(home), "")))
        self._has_failed, self.version = False, self.version + 1

    def _digest(self, flags: str) -> str:
        """With the files beside its own, which a tool may import only once it runs."""
        beside = [x for each in own_files(self._args) for x in each.resolve().parent.glob("*.py")]
        named = {*(each.resolve() for each in self._files()), *beside, Path(tools.__file__)}
        parts = [flags, *sorted(map(digest_of, named))]
        return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]

    def _files(self) -> list[Path]:
        named = (self._settings.file, Path(".env"), self._args.system)
        return [*users_modules().values(), *filter(None, named)]

    def _has_changed(self, path: Path) -> bool:
        if path in self._stamps:
            return self._stamps[path] != _stamp(path)
        return (_stamp(path) or (0,))[0] > self._loaded_at  # a tool imported it as it ran

    def _suites_questions(self) -> Sequence[str | Text]:
        from first_agent.evals.suite import read_suite
        from first_agent.evals.travel import TravelTask

        for file in own_files(self._args):
            with suppress(UsageError):
                tasks, _ = read_suite(file.with_name("suite.jsonl"), TravelTask)
                firsts = ((*task.turns, task)[0].question for task in tasks)
                return [*dict.fromkeys(firsts)][:_MOST_QUESTIONS]
        return []

    def _usual_questions(self) -> list[str | Text]:
        ours = (get_weather, SIMULATED_TOOLS["get_weather"])
        is_travel = any(tool in ours for tool in self._tools.values())
        return [*(say.TRAVEL_QUESTIONS if is_travel else say.ANY_QUESTIONS)]


def _built(settings: Settings, args: Namespace, added: Tools) -> Agent:
    return build_agent(settings, args, added, lambda action: args.yes or ask(action))


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        return (found := path.stat()).st_mtime_ns, found.st_size
    return None
