"""What an agent keeps besides its history. It is built from events, so a log can rebuild it."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from first_agent import events
from first_agent.events import Action, Event, Result, Started, Step, Usage
from first_agent.loop.window import Window


class Turn:
    """One request: its steps, tokens, time and sources, and the actions that are still open."""

    def __init__(self, language: events.Language = "en") -> None:
        self.language = language
        self.steps: list[Step] = []
        self.usage = Usage()
        self.usage_by_model: dict[str, Usage] = {}
        self.pending: Action | None = None  # as it would run, if it is waiting for a yes
        self.started: list[Action] = []  # those of the last step that may have had an effect
        self.inherited = 0  # steps of the conversation that this one was forked from
        self.seconds_before = 0.0  # taken before a wait
        self._sources: dict[str, None] = {}
        self._step_usage = Usage()
        self.start_clock()

    def start_clock(self) -> None:
        self._began = self._step_began = time.monotonic()

    @property
    def unanswered(self) -> tuple[Action, ...]:
        """The actions that have no Observation yet."""
        return self.steps[-1].actions[len(self.steps[-1].observations) :] if self.steps else ()

    def record(self, event: Event | Started) -> None:
        if isinstance(event, events.Spent):
            self.usage += event.usage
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
            answer=final.answer if final else None,
            error=error,
            steps=list(self.steps),
            usage=self.usage,
            usage_by_model=dict(self.usage_by_model),
            unsupported=final.unsupported if final else (),
            used_no_tool=bool(final and had_tools and not has_called),
            learnt=tuple(learnt),
            sources=tuple(self._sources),
            seconds=self.seconds_before + time.monotonic() - self._began,
        )


class ClosedLog(NamedTuple):
    """A log that holds a waiting action. Only under its lock may that action be decided."""

    path: Path
    reopen: Callable[[], AbstractContextManager[object]]


class State:
    """A whole conversation: its latest request, the model's window, and the logs that hold it."""

    def __init__(self) -> None:
        self.turn = Turn()
        self.window = Window()
        # Each open log is told of a tool's start. With True, it must save that or raise.
        self.logs: list[Callable[[Started, bool], None]] = []
        self.waiting_in: ClosedLog | None = None
        self.in_background = threading.Lock()  # held while run_async or stream runs the agent

    def record(self, event: Event | Started) -> None:
        if isinstance(event, events.Asked):
            self.turn, self.waiting_in = Turn(event.language), None
        self.turn.record(event)
        if not isinstance(event, Started):
            self.window.record(event)

    def start(self, action: Action, must_be_saved: bool = False) -> None:
        for note in self.logs:
            note(Started(action), must_be_saved)
        self.record(Started(action))
