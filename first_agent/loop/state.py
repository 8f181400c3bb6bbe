"""What an agent keeps besides its history. It is built from events, so a log can rebuild it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from first_agent import events
from first_agent.events import Action, Event, Note, Started, Step
from first_agent.loop.forms import Form
from first_agent.loop.turn import Turn
from first_agent.loop.waiting import Wait
from first_agent.loop.window import Window
from first_agent.origins.ledger import Ledger
from first_agent.protocol.history import line_of
from first_agent.support.addresses import page_of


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
        self.tools_heard: set[str] = set()  # whose words have reached the agent or a helper
        self.own_pages: set[str] = set()  # whose addresses a model made up, and gave to a tool
        self.tools_answers: list[str] = []  # those that a tool gave, whole
        self._last_line: str | None = None  # of the history, at the last event
        self.next_form: Form | None = None  # for a request that is about to be made
        self.unsaid = ""  # a line for the history, due before the next call of the model
        # With True, a log must save the note or raise.
        self.logs: list[Callable[[Note, bool], None]] = []
        self.waiting_in: ClosedLog | None = None
        self.shown: Wait | None = None  # the one that the program was last told of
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
        if isinstance(event, events.Observation) and event.answer:
            self.tools_answers.append(event.answer)
        if isinstance(start := events.bare(event), Started) and not start.action.problem:
            self.tools_heard.add(start.action.name)
            self.own_pages.update(map(page_of, start.own_addresses))

    def add(self, event: Event, history: list[str]) -> Event:
        """Record an event as it happens. A step is given its cost, and a result its line."""
        if isinstance(event, Step):
            event = self.turn.with_cost(event)
        elif isinstance(event, events.Observation):
            new = [*takewhile(lambda line: line is not self._last_line, reversed(history[-4:]))]
            if new and line_of(event) not in new:
                holding = (line for line in new if event.text in line)
                event = replace(event, line=next(holding, new[0]))
        self.note_the_last_line(history)
        self.record(event)
        return event

    def note_the_last_line(self, history: list[str]) -> None:
        """A subclass may append a result's line itself, and this is how we tell it from the old."""
        self._last_line = history[-1] if history else None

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
