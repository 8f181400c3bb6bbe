"""The start and the end of a run. However it ends, each Action has its Observation."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import replace
from types import TracebackType
from typing import Any

from first_agent import events
from first_agent.events import Action, Event, Observation, Result
from first_agent.functions.calling import current_call
from first_agent.loop import messages as say
from first_agent.loop import repeats
from first_agent.loop.closing import close_open_actions
from first_agent.loop.limits import Limits, Meter
from first_agent.loop.runner import Runner
from first_agent.loop.state import ClosedLog
from first_agent.loop.team import Boss, BossLink
from first_agent.loop.turn import Turn
from first_agent.loop.waiting import Wait
from first_agent.origins.answers import figures_of
from first_agent.origins.passages import Passage
from first_agent.origins.search import Sources
from first_agent.protocol.persona import persona_text
from first_agent.support.background import (
    ListenerBug,
    Stopped,
    current_waiter,
    stop_checks,
    stop_if_told,
)
from first_agent.support.context import current_language, current_listener, running, setting
from first_agent.support.errors import ModelError, UsageError
from first_agent.support.language import language_of
from first_agent.support.settings import hide_keys_of_the_environment

_deciding = threading.Lock()


current_run: ContextVar["Run | None"] = ContextVar("run", default=None)
"""For what a user's own function stands between: a helper's boss, and `check_answer`."""


class Run:
    """A new `request`; a `verdict` on the waiting action; or, with neither, more of the last."""

    result: Result

    def __init__(
        self, agent: Runner, request: str | None = None, verdict: object = Ellipsis
    ) -> None:
        self.agent, self.request, self.verdict = agent, request, verdict
        self.limits: Limits = agent.limits or Limits()
        # Read now: while this run waits for a lock, another may come to a new wait.
        self._meant = agent.state.shown or agent.state.turn.wait
        self.persona = ""
        self._briefing = Passage(events.Origin("persona"), "")
        self._traced: tuple[object, tuple[events.Figure, ...]] = None, ()
        self.known_figures: dict[str, tuple[events.Figure, ...]] = {}  # a replay's, from its log
        self.gives_up_when_stuck = True
        self.decided: Wait | None = None  # what the verdict is about
        self.pending: Action | None = None
        self.lookups: Iterator[Observation] = iter(())  # overlapping calls, in order
        self.memo: dict[object, Any] = {}
        self.hearing = threading.RLock()
        outer, call = current_run.get(), current_call.get()
        if call and call.is_abandoned:
            raise Stopped("cancelled", say.TOOL_HAS_ENDED())
        # An agent inside a review or a model is counted, but only one inside a tool is a helper.
        self._outer = None if call and call.has_ended else outer
        self._outer_listener = current_listener()
        is_helper = outer and call and call.is_open and outer.agent is not agent
        self.link: BossLink | None = (
            BossLink(outer, call, agent.name) if is_helper and outer and call else None
        )
        if self._outer and not self.limits.tool_seconds:
            self.limits = replace(self.limits, tool_seconds=self._outer.limits.tool_seconds)
        self._meter: Meter | None = None
        self._held = ExitStack()

    @property
    def turn(self) -> Turn:
        return self.agent.state.turn

    @property
    def top(self) -> Boss:
        """The run that the user asked for, which this one is or helps."""
        return self.link.top if self.link else self

    @property
    def steps_left(self) -> int:
        left = self.agent.max_steps + self.turn.inherited - len(self.turn.steps)
        return left if self.turn.answer is None else 0

    def read_persona(self) -> str:
        """The agent's `system_prompt`. It is kept, so that the checks see what the model saw."""
        self.persona = persona_text(self.agent.system_prompt)
        return self.persona

    def passages(self) -> list[Passage]:
        """All that the model has been given, as the history now stands."""
        ledger = self.agent.state.ledger
        if self._briefing.text != self.persona:
            origin = events.Origin("persona", helper=ledger.helper)
            self._briefing = ledger.as_given(self.persona, origin)
        return [self._briefing, *ledger.passages(self.agent.prompt_history)]

    def sources(self) -> Sources:
        return Sources(self.passages(), self.agent.state.ledger.latest)

    def figures_in(self, answer: str) -> tuple[events.Figure, ...]:
        """The review and the Result share one search."""
        if answer in self.known_figures:
            return self.known_figures[answer]
        asked = answer, len(self.agent.state.ledger.latest)
        if self._traced[0] != asked:
            self._traced = asked, figures_of(answer, self.sources())
        return self._traced[1]

    def __enter__(self) -> "Run":
        state = self.agent.state
        hide_keys_of_the_environment()
        if not self._outer:
            with state.alone():
                pass
        with self._raising_bugs(), ExitStack() as held:
            if self.verdict is not Ellipsis:
                self._take_the_waiting_action(held)
            elif state.waiting_in:
                self._refuse_in_the_log(state.waiting_in)
            turn, form = self.turn, state.form_for(self.request)
            bosses = current_language() if self.link else None
            before = turn.language if self.agent.prompt_history else bosses
            spoken = turn.language if self.request is None else language_of(self.request, before)
            held.enter_context(running((form or self.agent).language or spoken, self._hear))
            held.enter_context(setting(current_run, self))
            held.enter_context(setting(current_call, None))
            held.enter_context(setting(current_waiter, None))  # errands end at this thread
            state.note_edits(self.agent.prompt_history)
            if self.verdict is Ellipsis:
                close_open_actions(self.agent, say.CANCELLED())
            if self.link:
                held.enter_context(self.link.reporting(self.agent))
            state.shown = None
            turn.start_clock()
            self._held = held.pop_all()
        return self

    def _take_the_waiting_action(self, held: ExitStack) -> None:
        state = self.agent.state
        if state.waiting_in:
            held.enter_context(state.waiting_in.reopen())
        with _deciding, running(state.turn.language):  # of two threads, only one gets it
            if not state.turn.pending:
                raise UsageError(say.NOTHING_WAITING())
            if state.turn.wait != self._meant:
                raise UsageError(say.ANOTHER_IS_WAITING())
            self.decided, state.turn.wait = state.turn.wait, None

    def _refuse_in_the_log(self, log: ClosedLog) -> None:
        """A new request refuses the waiting action, so its log must no longer offer it."""
        if log.path.exists():
            with log.reopen(), running(self.turn.language):
                if self.turn.wait == self._meant:
                    close_open_actions(self.agent, say.CANCELLED())

    @property
    def meter(self) -> Meter:
        """Begun when it is first needed, which is after the request has begun a new Turn."""
        if not self._meter:
            outer = self._outer.meter if self._outer else None
            self._meter = Meter(self.limits, self.turn, outer)
            checks = (*stop_checks.get(), self._meter.check_time, self._stop_if_cut)
            self._held.enter_context(setting(stop_checks, checks))
        return self._meter

    def _stop_if_cut(self) -> None:
        if self.link and self.meter.is_running:
            self.link.stop_if_cut()

    def stop_if_over(self) -> None:
        """Called before anything that costs or has an effect."""
        self.meter.check_tokens()
        stop_if_told()

    def _hear(self, event: Event) -> None:
        with self.hearing:
            self.agent.emit(event)
        is_counted = self._outer and self._outer.meter.is_running and not self.link
        if is_counted and isinstance(event, events.Spent):
            self._outer_listener(event)

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        self.lookups = iter(())  # any that are left are abandoned
        with self.hearing:  # a helper on the user's own thread may be half way through an event
            self.meter.is_running = False
        # Nothing may cut the ending short.
        with self._raising_bugs(), self._held, setting(stop_checks, ()):
            status, why = self._outcome(error)
            if status != "waiting":
                close_open_actions(self.agent, why or say.CANCELLED())
            if isinstance(error, ListenerBug):
                raise error
            if status is None:  # a bug, which the caller must see as it is
                self._tell_the_boss_of(error)
                return False
            self._note_the_end(status)
            result = self.turn.result(status, why, had_tools=bool(self.agent.tools))
            figures = self.figures_in(result.answer) if result.answer else ()
            first = {each.text: each.origin for each in reversed(figures)}
            origins = {each.text: first[each.text] for each in figures}
            self.result = replace(result, pending=self.pending, figures=figures, origins=origins)
            for failure in () if self.link else result.failures:
                self.agent.emit(events.Notice(failure))
            self.agent.emit(self.result)
            self.agent.state.show_pending()
        return isinstance(error, ModelError) or getattr(error, "owner", None) is self._meter

    @contextmanager
    def _raising_bugs(self) -> Iterator[None]:
        """A listener's bug ends the whole team, and the outermost caller sees it as it was."""
        try:
            yield
        except ListenerBug as bug:
            if self.link:
                raise self.top.meter.end(bug) from None
            raise bug.error from bug.error.__cause__

    def _tell_the_boss_of(self, bug: BaseException | None) -> None:
        """The tool may catch it, and then nobody would know why this helper gave no answer."""
        if self.link:
            self.link.hear(self.turn.result("error", f"{type(bug).__name__}: {bug}"))

    def _note_the_end(self, status: events.Status) -> None:
        state, turn = self.agent.state, self.turn
        state.note_edits(self.agent.prompt_history)
        if status == "waiting":
            window, room = state.window.sizes()
            form = turn.form.schema if turn.form else None
            wait = secrets.token_hex(8)
            state.note(events.Paused(wait, turn.tokens, window, room, turn.wants_json, form))

    def _outcome(self, error: BaseException | None) -> tuple[events.Status | None, str | None]:
        if error is None:
            steps = self.turn.steps
            if self.turn.answer is not None:
                return "finished", None
            if self.steps_left > 0:
                return "error", say.LOOP_RETURNED(steps=len(steps))
            return "max_steps", repeats.why_it_failed_last(steps)
        if isinstance(error, ModelError):
            return "error", str(error)
        if isinstance(error, Stopped) and error.owner:
            return error.status, error.why
        if isinstance(error, (Stopped, KeyboardInterrupt)):
            return "cancelled", say.CANCELLED()
        return None, None
