"""The conversations behind the page. A run goes on whether or not a tab is watching it."""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from first_agent.agent import Agent
from first_agent.events import Answering, Asked, Model, Prompted, Retracted, Streamed
from first_agent.extras.asynchronous import Job, events_of
from first_agent.session.conversation import carry_on, logging_to
from first_agent.session.recording import record
from first_agent.session.records import Record, read_log
from first_agent.session.store import new_log_path
from first_agent.support.errors import UsageError, log_traceback
from first_agent.web import messages as say


@dataclass
class Live:
    """A run in progress."""

    records: list[Record]  # of its conversation, less the prompts
    answer: str = ""
    problem: str = ""
    task: "asyncio.Task[None] | None" = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def tell_watchers(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()


class Conversations:
    def __init__(self, home: Path, make_agent: Callable[[], Agent]) -> None:
        self.home, self.make_agent = home, make_agent
        self.live: dict[str, Live] = {}
        self.problems: dict[str, str] = {}
        self.elsewhere: dict[str, Path] = {}  # a log that --resume named

    def path(self, name: str) -> Path:
        path = self.elsewhere.get(name) or self.home / "sessions" / f"{name}.jsonl"
        is_known = name in self.elsewhere or re.fullmatch(r"\w[\w .-]{0,99}", name)
        if not (is_known and path.exists()):
            raise UsageError(say.NO_SUCH_CONVERSATION())
        return path

    def outline(self, name: str) -> Iterator[Record]:
        """Prompts are most of a log, and are read only when a step is opened."""
        return (each for each in read_log(self.path(name)) if not isinstance(each, Prompted))

    def ticket(self, name: str) -> str:
        """Changes with the log, so that a yes to one action can never go to the next."""
        return str(self.path(name).stat().st_size)

    def ask(self, name: str, text: str) -> str:
        agent, path = self.make_agent(), self.path(name) if name else new_log_path(self.home)
        return self._start(path, agent, partial(agent.run, text))

    def decide(self, name: str, ticket: str, verdict: bool | str) -> str:
        agent = self.make_agent()
        return self._start(self.path(name), agent, partial(agent.resume, verdict), ticket)

    def fork(self, records: list[Record], reply: str | None = None) -> str:
        """Run on from these records in a new log. `reply` stands in for the model's next."""
        agent, path = self.make_agent(), new_log_path(self.home)
        with logging_to(agent, path) as log:
            log.copy(records)
        if reply is not None:
            agent.llm = _TypedFirst(reply, agent.llm)
        return self._start(path, agent, partial(carry_on, agent))

    def stop(self, name: str) -> str:
        if name in self.live and (task := self.live[name].task):
            task.cancel()
        return name

    def _start(self, path: Path, agent: Agent, job: Job, ticket: str | None = None) -> str:
        """Nothing here awaits, so no second tab can come between the checks and the start."""
        name = path.stem
        if name in self.live:
            raise UsageError(say.BUSY())
        with ExitStack() as held:
            held.enter_context(record(agent, path, resume=True))
            if ticket is not None and (ticket != self.ticket(name) or not agent.state.turn.pending):
                raise UsageError(say.DECIDED())
            live = self.live[name] = Live(list(self.outline(name)))
            log = held.pop_all()

        def end(_: object) -> None:
            log.close()
            self.problems[name] = self.live.pop(name).problem
            live.tell_watchers()

        live.task = asyncio.create_task(_follow(live, agent, job))
        live.task.add_done_callback(end)
        return name


async def _follow(live: Live, agent: Agent, job: Job) -> None:
    try:
        with suppress(asyncio.CancelledError):
            async for event in events_of(agent, job):
                if isinstance(event, Answering):
                    live.answer += event.text
                elif isinstance(event, (Retracted, Asked)):
                    live.answer = ""
                if not isinstance(event, (Answering, Retracted, Prompted, Streamed)):
                    live.records.append(event)
                live.tell_watchers()
    except Exception as error:  # a bug in a learner's edit must not end the server
        log_traceback("A run raised an exception.", error)
        live.problem = f"{type(error).__name__}: {error}"


class _TypedFirst:
    def __init__(self, reply: str, llm: Model) -> None:
        self._replies, self._llm = [reply], llm
        self.simulated = getattr(llm, "simulated", False)

    def generate(self, prompt: str, system_prompt: str) -> str:
        return self._replies.pop() if self._replies else self._llm.generate(prompt, system_prompt)
