"""The conversations behind the page. A run goes on whether or not a tab is watching it."""

import asyncio
import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from first_agent.agent import Agent
from first_agent.events import LATER, Action, Model, Noted, Notice, Reply, Result
from first_agent.extras.asynchronous import events_of
from first_agent.protocol.history import asked
from first_agent.protocol.model import as_text
from first_agent.session.conversation import carry_on, logging_to
from first_agent.session.kept import give_title
from first_agent.session.messages import CANNOT_WRITE
from first_agent.session.recording import writing_to
from first_agent.session.records import Record
from first_agent.session.store import delete_log, new_log_path
from first_agent.support.context import running
from first_agent.support.errors import UsageError, log_traceback, own_line
from first_agent.support.language import Text
from first_agent.web import messages as say
from first_agent.web.about import Project
from first_agent.web.listing import beginning_of
from first_agent.web.live import Live, current_live
from first_agent.web.outline import Outline
from first_agent.web.view import can_be_retried, failing_tools

MAX_KEPT = 100  # past this, the one that was used longest ago is made again from its log
Job = Callable[[Agent], Result]


@dataclass
class Talk:
    """What is kept of one conversation between messages, so that any state of its agent lasts."""

    path: Path
    agent: Agent | None = None
    version: int = 0  # of the project's code, when that agent was made
    live: Live | None = None
    task: "asyncio.Task[None] | None" = None
    remark: Text | None = None  # on its last turn
    unsaved: list[Record] = field(default_factory=list)  # what a full disk kept out of its log
    _outline: Outline | None = None

    @property
    def outline(self) -> Outline:
        """Read again only if another process has written to the log."""
        if not self._outline or (not self.live and self._outline.size != self.path.stat().st_size):
            self._outline = Outline(self.path)
        return self._outline

    @property
    def waiting(self) -> tuple[Action, str] | None:
        """The action that waits for a verdict, with the ticket that a verdict on it must bring."""
        if self.live:
            return self.live.question
        turns = [each.run.turn for each in self.outline.turns[-1:]]
        return next(((x.wait.action, x.wait.ticket) for x in turns if x.wait), None)


class Conversations:
    def __init__(self, home: Path, project: Project) -> None:
        self.home, self.project = home, project
        self.elsewhere: dict[str, Path] = {}  # a log that --resume named
        self._talks: dict[Path, Talk] = {}
        self._version_in_use = project.version

    def named(self, name: str) -> Talk:
        path = self.elsewhere.get(name) or self.home / "sessions" / f"{name}.jsonl"
        is_known = name in self.elsewhere or re.fullmatch(r"\w[\w .-]{0,99}", name)
        if not (is_known and path.exists()):
            raise UsageError(say.NO_SUCH_CONVERSATION())
        opened = beginning_of(path).opened
        if opened.owner and not (name in self.elsewhere or self.project.owner.has(opened)):
            raise UsageError(say.OF_ANOTHER_PROJECT(owner=opened.owner))
        return self._at(path)

    def live_in(self, log: Path) -> Live | None:
        return self._talks[log].live if log in self._talks else None

    def ask(self, name: str, text: str) -> str:
        talk = self.named(name) if name else self._at(new_log_path(self.home))
        return self._start(talk, lambda agent: agent.run(text), Live(), request=text)

    def decide(self, name: str, ticket: str, verdict: bool | str) -> str:
        talk = self.named(name)
        if talk.live and talk.live.decide(ticket, verdict):
            return name
        if talk.live or not talk.waiting or talk.waiting[1] != ticket:
            raise UsageError(say.DECIDED())
        if verdict is not True:
            return self._start(talk, lambda x: x.resume(verdict), Live(), ticket=ticket, is_no=True)
        # A yes goes by way of `approve`, so that the agent's own rule still has its say. One that
        # was given to other code is no yes, and the action is shown afresh.
        self.project.renew()
        writer, written = talk.outline.turns[-1].run.ended_by, talk.path.stat().st_mtime_ns
        is_same = not self.project.has_changed_since(writer.code if writer else "", written)
        has_a_yes = is_same and (not talk.agent or talk.version == self.project.version)
        self._start(talk, lambda agent: agent.resume(LATER), Live(has_a_yes), ticket=ticket)
        talk.remark = talk.remark if has_a_yes else say.LOOK_AGAIN
        return name

    def retry(self, name: str) -> str:
        """Go on from the last step, so that no tool runs twice."""
        talk = self.named(name)
        run = next((each.run for each in talk.outline.turns[-1:]), None)
        if not (run and can_be_retried(run)):
            raise UsageError(say.NOTHING_FAILED())
        if run.turn.answer is not None:  # it answered as best it could, so it is asked anew
            return self.ask(name, run.asked.request)
        request, hint = run.asked, getattr(say.TRY_AGAIN, run.asked.language)
        has_failures, has_steps = bool(failing_tools(run)), bool(run.steps)

        def again(agent: Agent) -> Result:
            if not has_steps and request.text not in agent.prompt_history:  # it was too long
                return agent.run(request.request)
            if has_failures and not agent.state.turn.unanswered:
                agent.remember(hint, Noted(hint))
            return carry_on(agent)

        return self._start(talk, again, Live())

    def fork(self, original: str, records: list[Record], reply: str = "", request: str = "") -> str:
        """Run on from these records in a new log, with any typed reply or new request."""
        talk = self._at(new_log_path(self.home))
        agent = self._agent_of(talk)
        with logging_to(agent, talk.path, self.project.owner) as log:
            log.copy(records, self.named(original).path)
        if reply:
            agent.llm = _TypedFirst(reply, agent.llm)
        return self._start(
            talk, (lambda agent: agent.run(request)) if request else carry_on, Live(), request
        )

    def stop(self, name: str) -> None:
        if name and (task := self.named(name).task):
            task.cancel()

    def rename(self, name: str, title: str) -> None:
        try:
            give_title(log := self.named(name).path, title)
        except OSError as error:
            raise UsageError(CANNOT_WRITE(path=log, why=error.strerror)) from None

    def delete(self, name: str) -> None:
        if (talk := self.named(name)).live:
            raise UsageError(say.BUSY())
        delete_log(talk.path)
        del self._talks[talk.path]

    def _at(self, path: Path) -> Talk:
        talk = self._talks[path] = self._talks.pop(path, Talk(path))
        idle = [each for each in self._talks.values() if not (each.live or each.unsaved)]
        for each in idle[:-MAX_KEPT]:
            del self._talks[each.path]
        return talk

    def _agent_of(self, talk: Talk, is_no: bool = False) -> Agent:
        try:
            self.project.renew()
        except UsageError:
            if not is_no:  # a refusal needs no new code
                raise
            talk.remark = say.OLD_CODE
            talk.agent = talk.agent or self.project.new_agent()
            return talk.agent
        is_current = talk.version == self.project.version
        is_news = (talk.agent and not is_current) or self._version_in_use != self.project.version
        talk.remark, self._version_in_use = say.RELOADED if is_news else None, self.project.version
        # A model that was stopped may not have returned yet.
        if not (talk.agent and is_current) or talk.agent.state.is_in_background:
            talk.agent, talk.version = self.project.new_agent(), self.project.version
        return talk.agent

    def _start(
        self,
        talk: Talk,
        job: Job,
        live: Live,
        request: str = "",
        ticket: str = "",
        is_no: bool = False,
    ) -> str:
        """Nothing here awaits, so no second tab can come between the checks and the start."""
        if talk.live:
            raise UsageError(say.BUSY())
        agent, is_new = self._agent_of(talk, is_no), not talk.path.exists()
        with ExitStack() as held:
            with running(listener=_unheard):
                self._save_the_rest(talk, agent)
                log = held.enter_context(writing_to(agent, talk.path, True, self.project.owner))
            if ticket and not (agent.pending and talk.waiting and talk.waiting[1] == ticket):
                raise UsageError(say.DECIDED())
            outline = talk.outline
            with running(listener=_unheard):
                can_be_saved = log.begin()
            if not can_be_saved:
                if is_new:
                    talk.path.unlink()
                raise UsageError(say.CANNOT_SAVE(why=log.failed))
            outline.add(log.opened)
            log.unsaved = talk.unsaved
            agent.listeners[:0] = outline.add, live.hear
            agent.state.logs.append(outline.add)
            held.callback(self._end, talk, agent)
            ending = held.pop_all()
        talk.live, live.has_begun = live, not request
        talk.task = asyncio.create_task(_follow(agent, job, live, request))
        talk.task.add_done_callback(lambda _: ending.close())
        return talk.path.stem

    def _save_the_rest(self, talk: Talk, agent: Agent) -> None:
        """Nothing new starts until the log has caught up, or the unsaved turn would be lost."""
        if not talk.unsaved:
            return
        with logging_to(agent, talk.path, self.project.owner) as log:
            log.unsaved = []
            for record in talk.unsaved:
                log.write(record)
        talk.unsaved, outline = log.unsaved, talk._outline
        if outline:  # it is read again only once the log holds all that the page shows
            outline.size = talk.path.stat().st_size if log.failed else -1
        if log.failed:
            raise UsageError(say.CANNOT_SAVE(why=log.failed))
        agent.state.waiting_in = None

    @staticmethod
    def _end(talk: Talk, agent: Agent) -> None:
        assert talk.live
        outline, ours = talk.outline, (talk.outline.add, talk.live.hear)
        agent.listeners[:] = [each for each in agent.listeners if each not in ours]
        agent.state.logs.remove(outline.add)
        # What could not be saved stays on the page, so that it can still be copied.
        outline.size = talk.path.stat().st_size
        talk.live = talk.task = None


def _unheard(notice: object) -> None:
    """The page says that a log cannot be saved. The terminal's output may be on that disk too."""


async def _follow(agent: Agent, job: Job, live: Live, request: str) -> None:
    current_live.set(live)
    try:
        async for _ in events_of(agent, lambda: job(agent)):
            pass
    except asyncio.CancelledError:
        _, thought, answer = live.writing()
        if answer or thought:
            agent.emit(Notice(say.BEFORE_THE_STOP(text=answer or thought), answer))
    except Exception as error:  # a bug in a learner's edit must not end the server
        log_traceback("A run raised an exception.", error)
        if not live.has_begun:
            agent.emit(asked(request))
        where = say.AT_LINE(file=line[0], line=line[1]) if (line := own_line(error)) else ""
        why = say.BUG(error=f"{type(error).__name__}: {error}") + where
        agent.emit(agent.state.turn.result("error", why))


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
