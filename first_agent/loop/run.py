"""The start and the end of a run. However it ends, each Action has its Observation."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from contextvars import ContextVar
from dataclasses import replace
from types import TracebackType
from typing import Any

from first_agent import events
from first_agent.events import Action, Event, Observation, Result
from first_agent.functions.calling import current_call
from first_agent.functions.results import failure
from first_agent.loop import messages as say
from first_agent.loop import repeats
from first_agent.loop.account import account_of
from first_agent.loop.limits import Limits, Meter
from first_agent.loop.runner import Runner
from first_agent.loop.state import ClosedLog, Turn
from first_agent.loop.team import Tie
from first_agent.origins.answers import of_answer
from first_agent.origins.passages import Passage, Sources
from first_agent.protocol.history import call_label
from first_agent.protocol.persona import persona_text
from first_agent.support.background import Stopped, current_waiter, stop_checks, stop_if_told
from first_agent.support.context import current_listener, running, setting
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
        self._traced: tuple[object, dict[str, events.Origin]] = None, {}
        self.known_origins: dict[str, dict[str, events.Origin]] = {}  # a replay's, from its log
        self.gives_up_when_stuck = True
        self.decided: Action | None = None  # what the verdict is about
        self.pending: Action | None = None
        self.lookups: Iterator[Observation] = iter(())  # overlapping calls, in order
        self.memo: dict[object, Any] = {}
        self.hearing = threading.RLock()
        outer, call = current_run.get(), current_call.get()
        # An agent inside a review or a model is counted, but only one inside a tool is a helper.
        self._outer = None if call and call.has_ended else outer
        self._outer_listener = current_listener()
        is_helper = outer and call and call.is_open and outer.agent is not agent
        self.tie: Tie | None = (
            Tie(outer, call, agent.name) if is_helper and outer and call else None
        )
        if self._outer and not self.limits.tool_seconds:
            self.limits = replace(self.limits, tool_seconds=self._outer.limits.tool_seconds)
        self._meter: Meter | None = None
        self._held = ExitStack()

    @property
    def turn(self) -> Turn:
        return self.agent.state.turn

    @property
    def steps_left(self) -> int:
        left = self.agent.max_steps + self.turn.inherited - len(self.turn.steps)
        return left if self.turn.answer is None else 0

    def read_persona(self) -> str:
        """The agent's `system_prompt`. It is kept, so that the checks see what the model saw."""
        self.persona = persona_text(self.agent.system_prompt)
        return self.persona

    def sources(self) -> Sources:
        """All that the model has been given, as the history now stands."""
        ledger = self.agent.state.ledger
        if self._briefing.text != self.persona:
            origin = events.Origin("persona", helper=ledger.helper)
            self._briefing = ledger.relayed(Passage(origin, self.persona))
        return Sources([self._briefing, *ledger.passages(self.agent.prompt_history)])

    def origins_of(self, answer: str) -> dict[str, events.Origin]:
        """The review and the Result share one search."""
        if answer in self.known_origins:
            return self.known_origins[answer]
        latest = self.agent.state.ledger.of_this_request
        if self._traced[0] != (answer, len(latest)):
            self._traced = (answer, len(latest)), of_answer(answer, self.sources(), latest)
        return self._traced[1]

    def __enter__(self) -> "Run":
        state = self.agent.state
        hide_keys_of_the_environment()
        if not self._outer:
            with state.alone():
                pass
        with ExitStack() as held:
            if self.verdict is not Ellipsis:
                self._take_the_waiting_action(held)
            elif state.waiting_in:
                self._refuse_in_the_log(state.waiting_in)
            turn, form = self.turn, state.form_for(self.request)
            before = turn.language if self.agent.prompt_history else None
            spoken = turn.language if self.request is None else language_of(self.request, before)
            held.enter_context(running((form or self.agent).language or spoken, self._hear))
            held.enter_context(setting(current_run, self))
            held.enter_context(setting(current_call, None))
            held.enter_context(setting(current_waiter, None))  # errands end at this thread
            state.note_edits(self.agent.prompt_history)
            if self.verdict is Ellipsis:
                self._close_open_actions()
            if self.tie:
                held.enter_context(self.tie.reporting(self.agent))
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
            self.decided, state.turn.pending = state.turn.pending, None

    def _refuse_in_the_log(self, log: ClosedLog) -> None:
        """A new request refuses the waiting action, so its log must no longer offer it."""
        if log.path.exists():
            with log.reopen(), running(self.turn.language):
                if self.turn.wait == self._meant:
                    self._close_open_actions()

    @property
    def meter(self) -> Meter:
        """Begun when it is first needed, which is after the request has begun a new Turn."""
        if not self._meter:
            outer = self._outer.meter if self._outer else None
            self._meter = Meter(self.limits, self.turn, outer)
            checks = (*stop_checks.get(), self._meter.check_time)
            self._held.enter_context(setting(stop_checks, checks))
        return self._meter

    def stop_if_over(self) -> None:
        """Called before anything that costs or has an effect."""
        self.meter.check_tokens()
        stop_if_told()

    def _hear(self, event: Event) -> None:
        with self.hearing:
            self.agent.emit(event)
        is_counted = self._outer and self._outer.meter.is_running and not self.tie
        if is_counted and isinstance(event, events.Spent):
            self._outer_listener(event)

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        self.meter.is_running = False
        self.lookups = iter(())  # any that are left are abandoned
        with self._held, setting(stop_checks, ()):  # nothing may cut the ending short
            status, why = self._outcome(error)
            if status != "waiting":
                self._close_open_actions()
            if status is None:  # a bug, which the caller must see as it is
                return False
            self._note_the_end(status)
            result = self.turn.result(status, why, had_tools=bool(self.agent.tools))
            origins = self.origins_of(result.answer) if result.answer else {}
            self.result = replace(result, pending=self.pending, origins=origins)
            self.agent.emit(self.result)
            self.agent.state.show_pending()
        return isinstance(error, ModelError) or getattr(error, "owner", None) is self._meter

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

    def _close_open_actions(self) -> None:
        """One that has started may have had its effect, so it is never run again."""
        turn = self.turn
        for action in turn.unanswered:
            has_started = action in turn.started
            text = str(failure(say.CALL_INTERRUPTED() if has_started else say.CALL_NOT_RUN()))
            label = call_label(action, turn.steps[-1])
            heard = self.agent.state.ledger.heard_in(len(turn.steps[-1].observations))
            note = account_of(heard, True, self.agent.state.window.result_bytes(1))
            seen = Observation(text, action, False, label, note, may_have_run=has_started)
            self.agent.observe(seen)
