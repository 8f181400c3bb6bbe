"""The conversations behind the page. A run goes on whether or not a tab is watching it."""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from first_agent.agent import Agent
from first_agent.events import LATER, Action, Model, Notice, Prompted, Reply, Result, Verdict, bare
from first_agent.extras.asynchronous import events_of
from first_agent.loop.consent import is_asked_again
from first_agent.protocol.model import as_text
from first_agent.session.conversation import carry_on, logging_to
from first_agent.session.recording import record
from first_agent.session.records import Record, read_log
from first_agent.session.runs import NumberedRun, numbered_runs
from first_agent.session.store import delete_log, new_log_path
from first_agent.support.errors import UsageError, log_traceback
from first_agent.web import messages as say
from first_agent.web.live import Live

MAX_AGENTS = 100  # past this, the one that was used longest ago is made again from its log


def ask(action: Action) -> Verdict:
    """The page's way of asking. An action waits, and comes here again after the user's yes."""
    return is_asked_again(action) or LATER


class Conversations:
    def __init__(self, home: Path, make_agent: Callable[[], Agent], owner: str) -> None:
        self.home, self._make_agent, self._owner = home, make_agent, owner
        self.live: dict[str, Live] = {}
        self.problems: dict[str, str] = {}
        self.elsewhere: dict[str, Path] = {}  # a log that --resume named
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._agents: dict[str, Agent] = {}
        self._unused = [make_agent()]  # so that a bad setting is reported before we listen
        self.tools = self._unused[0].tools

    def path(self, name: str) -> Path:
        path = self.elsewhere.get(name) or self.home / "sessions" / f"{name}.jsonl"
        is_known = name in self.elsewhere or re.fullmatch(r"\w[\w .-]{0,99}", name)
        if not (is_known and path.exists()):
            raise UsageError(say.NO_SUCH_CONVERSATION())
        return path

    def turns(self, name: str) -> list[NumberedRun]:
        live = self.live.get(name)
        return live.turns if live else list(numbered_runs(self._outline(name)))

    def ticket(self, name: str) -> str:
        """Changes with the log, so that a yes to one action can never go to the next."""
        return str(self.path(name).stat().st_size)

    def ask(self, name: str, text: str) -> str:
        path = self.path(name) if name else new_log_path(self.home)
        return self._start(path, lambda agent: agent.run(text), is_new_request=True)

    def decide(self, name: str, ticket: str, verdict: bool | str) -> str:
        """A yes goes by way of `approve`, so that the agent's own rule still has its say."""
        given = LATER if verdict is True else verdict
        return self._start(self.path(name), lambda agent: agent.resume(given), ticket)

    def retry(self, name: str) -> str:
        """Go on from the last step, so that no tool runs twice."""
        runs = [turn.run for turn in self.turns(name)[-1:]]
        if not runs or (runs[0].ended and runs[0].ended.status not in ("error", "cancelled")):
            raise UsageError(say.NOTHING_FAILED())
        asked, steps = runs[0].asked, runs[0].steps

        def again(agent: Agent) -> Result:
            was_taken_back = not steps and asked.text not in agent.prompt_history  # as too long
            return agent.run(asked.request) if was_taken_back else carry_on(agent)

        return self._start(self.path(name), again)

    def fork(self, original: str, records: list[Record], reply: str | None = None) -> str:
        """Run on from these records in a new log. `reply` stands in for the model's next."""
        path = new_log_path(self.home)
        agent = self._agent_of(path.stem)
        with logging_to(agent, path, self._owner) as log:
            log.copy(records, original)
        if reply is not None:
            agent.llm = _TypedFirst(reply, agent.llm)
        return self._start(path, carry_on)

    def stop(self, name: str) -> None:
        if task := self._tasks.get(name):
            task.cancel()

    def delete(self, name: str) -> None:
        self._refuse_if_running(name)
        delete_log(self.path(name))
        self._agents.pop(name, None)

    def _outline(self, name: str) -> Iterator[Record]:
        """Prompts are most of a log, and are read only when a step is opened."""
        return (each for each in read_log(self.path(name)) if not isinstance(bare(each), Prompted))

    def _agent_of(self, name: str) -> Agent:
        """One for each conversation, so that any state of its own lasts."""
        agent = self._agents.pop(name, None)
        if not agent or agent.state.is_in_background:  # a stopped model may not have returned
            agent = self._unused.pop() if self._unused else self._make_agent()
        self._agents[name] = agent
        if len(self._agents) > MAX_AGENTS:
            del self._agents[next(iter(self._agents))]
        return agent

    def _refuse_if_running(self, name: str) -> None:
        if name in self.live:
            raise UsageError(say.BUSY())

    def _start(
        self,
        path: Path,
        job: Callable[[Agent], Result],
        ticket: str | None = None,
        is_new_request: bool = False,
    ) -> str:
        """Nothing here awaits, so no second tab can come between the checks and the start."""
        name = path.stem
        self._refuse_if_running(name)
        agent = self._agent_of(name)
        with ExitStack() as held:
            held.enter_context(record(agent, path, resume=True, owner=self._owner))
            if ticket is not None and (ticket != self.ticket(name) or not agent.pending):
                raise UsageError(say.DECIDED())
            self.live[name] = Live(list(self._outline(name)), is_new_request)
            log = held.pop_all()

        def end(_: object) -> None:
            del self.live[name], self._tasks[name]
            log.close()

        self.problems.pop(name, None)
        self._tasks[name] = asyncio.create_task(self._follow(name, agent, job))
        self._tasks[name].add_done_callback(end)
        return name

    async def _follow(self, name: str, agent: Agent, job: Callable[[Agent], Result]) -> None:
        live = self.live[name]
        try:
            async for event in events_of(agent, lambda: job(agent)):
                live.hear(event)
        except asyncio.CancelledError:
            if text := live.answer or live.thought:
                agent.emit(Notice(say.BEFORE_THE_STOP(text=text)))
        except Exception as error:  # a bug in a learner's edit must not end the server
            log_traceback("A run raised an exception.", error)
            self.problems[name] = f"{type(error).__name__}: {error}"


class _TypedFirst:
    """A model whose first reply is the one that the user typed."""

    def __init__(self, reply: str, llm: Model) -> None:
        self._replies, self._llm = [Reply(reply, typed=True)], llm

    def generate(self, prompt: str, system_prompt: str) -> str:
        if self._replies:
            return as_text(lambda _: self._replies.pop(), prompt, system_prompt)
        return self._llm.generate(prompt, system_prompt)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._llm, name)
