"""One request, as it stands. It is built from events, so a log can rebuild it."""

import time
from dataclasses import replace
from typing import NamedTuple

from first_agent import events
from first_agent.events import Action, Event, Inner, Note, Paused, Result, Started, Step, Usage
from first_agent.loop import messages as say
from first_agent.loop.forms import Form, restored_form
from first_agent.loop.outcomes import Outcomes, Who
from first_agent.loop.waiting import Wait
from first_agent.support.context import running
from first_agent.support.text import clip, one_line

_LONGEST_CAUSE = 600


class Helper(NamedTuple):
    first: Inner  # its first event, which says who it is and where it works
    turn: "Turn"

    @property
    def is_an_agent(self) -> bool:
        """If not, it is one call that a tool made itself."""
        return not (self.turn.steps and self.turn.steps[0].by_code)

    @property
    def name(self) -> str:
        return "/".join(self.first.path)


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
        self.wait: Wait | None = None
        self.started: list[Action] = []  # those of the last step that may have had an effect
        self.outcomes = Outcomes()
        self.helpers: dict[Who, Helper] = {}  # of the last step, at any depth
        self.ended: Result | None = None
        self.files: dict[str, events.Handed] = {}
        self._failed: list[tuple[str, Result]] = []  # each helper that gave no answer
        self._paused = ""
        self.titles: dict[str, str] = {}  # of each source, by its address
        self._step_usage = Usage()
        self.start_clock()

    @property
    def pending(self) -> Action | None:
        return self.wait.action if self.wait else None

    def helpers_in(self, position: int) -> list[Helper]:
        """Those of one action of the last step. Each comes before its own helpers."""
        return [each for each in self.helpers.values() if each.first.calls[0] == position]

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
        if not given:
            return last.answer
        with running(self.language):  # the model gets no turn in which to mention these
            missing = [_not_done(each) for each in last.observations if not each.ok]
        return "\n\n".join([*given, *missing])

    def record(self, event: Event | Note) -> None:
        self.outcomes.record(event)
        if isinstance(event, Inner):
            self._record_for_a_helper(event)
        elif isinstance(event, events.Handed):
            self.files[event.path] = event
        elif isinstance(event, events.Spent):
            self.usage += event.usage
            if name := "/".join(event.helper):
                self.usage_by_helper[name] = self.usage_by_helper.get(name, Usage()) + event.usage
            else:
                self._step_usage += event.usage
            before = self.usage_by_model.get(event.model, Usage())
            self.usage_by_model[event.model] = before + event.usage
        elif isinstance(event, events.Cited):
            self.titles[event.url] = event.title or self.titles.get(event.url, "")
        elif isinstance(event, Step):
            self.steps.append(event)
            self._step_usage, self.started, self.helpers = Usage(), [], {}
        elif isinstance(event, Started):
            self.started.append(event.action)
            self.wait = None
        elif isinstance(event, events.Observation) and self.steps:
            last = self.steps[-1]
            self.steps[-1] = replace(last, observations=(*last.observations, event))
            self.started = [each for each in self.started if each != event.action]
            self._step_began, self.wait = time.monotonic(), None
            self.ended = Result("finished", answer="") if last.by_code else self.ended
        elif isinstance(event, Result):
            ticket = f"{self._paused}-{len(self.steps)}-{len(self.unanswered)}"
            self.wait = Wait(ticket, event.pending, str(event.pending)) if event.pending else None
            self.ended, self.seconds_before = event, event.seconds
        elif isinstance(event, Paused):
            self._paused, self.tokens, self.wants_json = event.wait, event.tokens, event.wants_json
            self.form = self.form or (None if event.form is None else restored_form(event.form))

    def _record_for_a_helper(self, heard: Inner) -> None:
        if heard.runs not in self.helpers:
            self.helpers[heard.runs] = Helper(heard, Turn())
        helper = self.helpers[heard.runs]
        helper.turn.record(heard.event)
        if isinstance(heard.event, Result) and heard.event.answer is None:
            self._failed.append((helper.name, heard.event))

    def _failures(self, status: events.Status, error: str | None) -> tuple[str, ...]:
        """But not those of helpers that only ended because the whole request did."""
        return tuple(
            say.HELPER_STOPPED(name=name, why=why_unfinished(end))
            for name, end in self._failed
            if status == "finished" or (status != "waiting" and end.error != error)
        )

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
            sources=tuple(self.titles),
            files=tuple(self.files),
            failures=self._failures(status, error),
            usage_by_helper=dict(self.usage_by_helper),
            seconds=self.seconds_before + time.monotonic() - self._began,
        )


def why_unfinished(result: Result) -> str:
    return one_line(result.error or say.NO_STEPS_LEFT(), _LONGEST_CAUSE)


def _not_done(seen: events.Observation) -> str:
    call = clip(str(seen.action), 200)
    if seen.refusal is not None:
        return say.CALL_REFUSED(call=call)
    return say.CALL_FAILED(call=call, cause=one_line(seen.text, _LONGEST_CAUSE))
