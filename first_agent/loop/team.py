"""An agent that runs inside another's tool is its helper. This links the two."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from first_agent import events
from first_agent.events import Event, Inner, Note
from first_agent.functions.calling import Call
from first_agent.functions.descriptions import parameter_notes
from first_agent.loop import messages as say
from first_agent.loop.limits import Meter
from first_agent.loop.outcomes import Who
from first_agent.loop.runner import Runner
from first_agent.origins.passages import Passage
from first_agent.support.background import Stopped, blocks_an_event_loop, current_waiter
from first_agent.support.context import running
from first_agent.support.errors import ToolError

T = TypeVar("T")
MAX_DEPTH = 5


class Boss(Protocol):
    """What a helper uses of the run that it works for."""

    agent: Runner
    link: "BossLink | None"
    hearing: Any  # a lock, for helpers on a user's own threads

    @property
    def meter(self) -> Meter: ...
    def passages(self) -> list[Passage]: ...


class BossLink:
    def __init__(self, boss: Boss, call: Call, name: str) -> None:
        self.boss, self.call, self._name = boss, call, name or call.name
        self.path: tuple[str, ...] = (*(boss.link.path if boss.link else ()), self._name)
        if len(self.path) > MAX_DEPTH:
            raise ToolError(say.TOO_DEEP(most=MAX_DEPTH))
        self._id, self._waiter = secrets.token_hex(4), current_waiter.get()
        self.who: Who = (*(boss.link.who if boss.link else ()), self._id)

    @property
    def top(self) -> Boss:
        return self.boss.link.top if self.boss.link else self.boss

    @property
    def is_open(self) -> bool:
        return self.call.is_open and self.boss.meter.is_running

    def stop_if_cut(self) -> None:
        """A helper does not outlive its tool, as nobody would hear of what it did."""
        if not self.is_open:
            raise Stopped("cancelled", say.TOOL_HAS_ENDED())

    @contextmanager
    def reporting(self, helper: Runner) -> Iterator[None]:
        """Inside the block, all that the helper does is passed up."""
        ledger, persona = helper.state.ledger, helper.system_prompt
        before = ledger.helper, ledger.team, ledger.of_the_boss
        ledger.helper, ledger.of_the_boss = "/".join(self.path), self.boss.passages
        ledger.team = self.boss.agent.state.ledger.team_in(self.call.position)
        fixed = persona if isinstance(persona, str) else ""
        self.note(events.Joined(parameter_notes(helper.tools), helper.max_steps, fixed), False)
        helper.listeners.append(self.hear)
        helper.state.logs.append(self.note)
        try:
            with self.call.clock.stopped():
                yield
        finally:
            ledger.helper, ledger.team, ledger.of_the_boss = before
            helper.state.logs.remove(self.note)
            helper.listeners[:] = [each for each in helper.listeners if each != self.hear]

    def at_the_top(self, job: Callable[[], T]) -> T:
        """Run it on the outermost run's thread, where one question at a time has the screen."""
        above = self.boss.link
        if blocks_an_event_loop():
            return job()
        return self._for_the_boss(lambda: above.at_the_top(job) if above else job())

    def hear(self, event: Event) -> None:
        if isinstance(event, events.Spent):
            event = replace(event, helper=(self._name, *event.helper))
        elif not isinstance(event, (events.Cited, events.Handed)):  # these are the boss's too
            event = self._wrapped(event)
        is_a_piece = isinstance(events.bare(event), events.Streamed)
        self._pass_up(lambda: self.boss.agent.emit(event), wait=not is_a_piece)

    def note(self, note: Note, must_be_saved: bool) -> None:
        self._pass_up(lambda: self.boss.agent.state.note(self._wrapped(note), must_be_saved))

    def _wrapped(self, event: Event | Note) -> Inner:
        own = event if isinstance(event, Inner) else Inner((), event)
        path, runs = (self._name, *own.path), (self._id, *own.runs)
        return Inner(path, own.event, runs, (self.call.position, *own.calls))

    def _pass_up(self, tell: Callable[[], None], wait: bool = True) -> None:
        """The helper waits, so that its step is shown and saved before its action runs."""
        if not self.is_open:  # the boss has written its ending
            return
        if self._waiter and (not wait or blocks_an_event_loop()):
            self._waiter.post(lambda: self._as_the_boss(tell))
        else:
            self._for_the_boss(lambda: tell() if self.is_open else None)

    def _for_the_boss(self, job: Callable[[], T]) -> T:
        if self._waiter:
            return self._waiter.run(lambda: self._as_the_boss(job))
        return self._as_the_boss(job)

    def _as_the_boss(self, job: Callable[[], T]) -> T:
        with self.boss.hearing, running(self.boss.agent.state.turn.language):
            return job()
