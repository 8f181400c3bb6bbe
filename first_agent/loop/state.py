"""What an agent keeps besides its history. It is built from events, so a log can rebuild it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from first_agent import events
from first_agent.events import Action, Event, Note, Paused, Result, Started, Step, Usage
from first_agent.loop.forms import Form, restored_form
from first_agent.loop.window import Window
from first_agent.origins.ledger import Ledger


class Turn:
    """One request: its steps, tokens, time and sources, and the actions that are still open."""

    def __init__(self, language: events.Language = "en") -> None:
        self.language = language
        self.steps: list[Step] = []
        self.inherited = 0  # steps of the conversation that this one was forked from
        self.usage = Usage()
        self.usage_by_model: dict[str, Usage] = {}
        self.usage_by_helper: dict[str, Usage] = {}
        self.tokens = 0  # as the limit counts them: with estimates, and those of helpers
        self.seconds_before = 0.0  # taken before a wait
        self.form: Form | None = None
        self.wants_json = False  # an old log holds this, and no form
        self.has_missed_the_form = False
        self.pending: Action | None = None  # as it would run, if it is waiting for a yes
        self.shown_as = ""  # that action's identity, when it began to wait
        self.started: list[Action] = []  # those of the last step that may have had an effect
        self._wait = ""
        self._sources: dict[str, None] = {}
        self._files: dict[str, None] = {}
        self._step_usage = Usage()
        self.start_clock()

    @property
    def wait(self) -> str | None:
        """Tells this wait from any other, even one for an equal action."""
        return f"{self._wait} {len(self.steps)} {len(self.unanswered)}" if self.pending else None

    def start_clock(self) -> None:
        self._began = self._step_began = time.monotonic()

    @property
    def unanswered(self) -> tuple[Action, ...]:
        """The actions that have no Observation yet."""
        return self.steps[-1].actions[len(self.steps[-1].observations) :] if self.steps else ()

    @property
    def answer(self) -> str | None:
        """The last step's, or that of its tools once all of them have returned."""
        if not self.steps or self.unanswered:
            return None
        last = self.steps[-1]
        given = [each.answer for each in last.observations if each.answer is not None]
        return "\n\n".join(given) if given else last.answer

    def record(self, event: Event | Note) -> None:
        if isinstance(event, events.Handed):
            self._files[event.path] = None
        elif isinstance(event, events.Spent):
            self.usage += event.usage
            if name := "/".join(event.helper):
                self.usage_by_helper[name] = self.usage_by_helper.get(name, Usage()) + event.usage
            else:
                self._step_usage += event.usage
            before = self.usage_by_model.get(event.model, Usage())
            self.usage_by_model[event.model] = before + event.usage
        elif isinstance(event, events.Cited):
            self._sources[event.url] = None
        elif isinstance(event, Step):
            self.steps.append(event)
            self._step_usage, self.started = Usage(), []
        elif isinstance(event, Started):
            self.started.append(event.action)
            self.pending = None
        elif isinstance(event, events.Observation) and self.steps:
            last = self.steps[-1]
            self.steps[-1] = replace(last, observations=(*last.observations, event))
            self.started = [each for each in self.started if each != event.action]
            self._step_began, self.pending = time.monotonic(), None
        elif isinstance(event, Result):
            self.pending, self.seconds_before = event.pending, event.seconds
            self.shown_as = str(event.pending or "")
        elif isinstance(event, Paused):
            self._wait, self.tokens, self.wants_json = event.wait, event.tokens, event.wants_json
            self.form = self.form or (None if event.form is None else restored_form(event.form))

    def with_cost(self, step: Step) -> Step:
        """The step, with the tokens and the time that it took to get."""
        return replace(step, usage=self._step_usage, seconds=time.monotonic() - self._step_began)

    def result(
        self, status: events.Status, error: str | None = None, had_tools: bool = False
    ) -> Result:
        final = self.steps[-1] if status == "finished" else None
        learnt = dict.fromkeys(
            each.text for step in self.steps for each in step.observations if each.ok
        )
        has_called = any(not each.problem for step in self.steps for each in step.actions)
        return Result(
            status,
            answer=self.answer if final else None,
            error=error,
            steps=list(self.steps),
            usage=self.usage,
            usage_by_model=dict(self.usage_by_model),
            unsupported=final.unsupported if final else (),
            used_no_tool=bool(final and had_tools and not has_called),
            learnt=tuple(learnt),
            sources=tuple(self._sources),
            files=tuple(self._files),
            usage_by_helper=dict(self.usage_by_helper),
            seconds=self.seconds_before + time.monotonic() - self._began,
        )


class ClosedLog(NamedTuple):
    """A log that holds a waiting action. Only under its lock may that action be decided."""

    path: Path
    size: int  # when it was closed; another size shows that someone has written to it since
    reopen: Callable[[], AbstractContextManager[object]]


class State:
    """A whole conversation: its latest request, the model's window, and the logs that hold it."""

    def __init__(self) -> None:
        self.turn = Turn()
        self.window = Window()
        self.ledger = Ledger()
        self.next_form: Form | None = None  # for a request that is about to be made
        self.unsaid = ""  # a line for the history, due before the next call of the model
        # With True, a log must save the note or raise.
        self.logs: list[Callable[[Note, bool], None]] = []
        self.waiting_in: ClosedLog | None = None
        self.shown: str | None = None  # the wait that the program was last told of
        self.last_log: Path | None = None  # which that wait belongs to
        self.last_log_size = -1  # when we closed it; -1 once something has happened outside it
        self.queued: list[object] = []  # one for each run that waits for one in the background
        self._background = threading.RLock()

    def record(self, event: Event | Note) -> None:
        self.last_log_size = -1
        if isinstance(event, events.Asked):
            self.turn, self.waiting_in = Turn(event.language), None
            self.turn.form = self.form_for(event.request)
            self.turn.wants_json = bool(self.turn.form)
        self.turn.record(event)
        self.window.record(event)
        self.ledger.record(event)

    def add(self, event: Event) -> Event:
        """Record an event as it happens. A step is given its tokens and its time."""
        event = self.turn.with_cost(event) if isinstance(event, Step) else event
        self.record(event)
        return event

    def form_for(self, request: str | None) -> Form | None:
        """An override of `Agent.run` may change the request, or make others before it."""
        form = self.next_form
        return form if form and request and form.asked_by in request else None

    def note(self, note: Note, must_be_saved: bool = False) -> None:
        for save in self.logs:
            save(note, must_be_saved)
        self.record(note)

    def note_edits(self, history: list[str]) -> None:
        """A program may clear or edit the history, and a restore must not undo that."""
        if self.logs and history != self.window.transcript.history:
            self.note(events.Compacted(tuple(history)))

    def show_pending(self) -> Action | None:
        self.shown = self.turn.wait
        return self.turn.pending

    @property
    def is_in_background(self) -> bool:
        if is_free := self._background.acquire(blocking=False):
            self._background.release()
        return not is_free

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Waits for any run that `run_async` or `stream` has left going."""
        self.queued.append(None)
        try:
            self._background.acquire()
        finally:
            self.queued.pop()
        try:
            yield
        finally:
            self._background.release()
