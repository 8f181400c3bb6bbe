"""The notes kept during one run: its steps and cost, and the second chances already given."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from first_agent.core.calling import Approve, is_harmless, run_action, run_actions
from first_agent.core.history import as_data, step_text
from first_agent.core.text import clip
from first_agent.events import (
    Action,
    Asked,
    Cited,
    Event,
    Observation,
    Result,
    Spent,
    Status,
    Step,
    Tools,
    Usage,
)
from first_agent.locales import protocol as say

Review = Callable[[str, Sequence[str], Sequence[Observation]], Mapping[str, str]]
"""(answer, prompt_history, this run's Observations) → {doubtful part: what to tell the model}."""


class Turn:
    """Built up from events alone, so a saved log can rebuild it."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self.steps: list[Step] = []
        self._spent: list[Spent] = []
        self._sources: dict[str, None] = {}
        self._began = self._step_began = time.monotonic()
        self._step_usage = Usage()

    def record(self, event: Event) -> None:
        if isinstance(event, Asked):
            self._start()
        elif isinstance(event, Spent):
            self._spent.append(event)
            self._step_usage += event.usage
        elif isinstance(event, Cited):
            self._sources[event.url] = None
        elif isinstance(event, Step):
            self.steps.append(event)
            self._step_usage = Usage()
        elif isinstance(event, Observation) and self.steps:
            last = self.steps[-1]
            self.steps[-1] = replace(last, observations=(*last.observations, event))
            self._step_began = time.monotonic()

    @property
    def observations(self) -> list[Observation]:
        return [each for step in self.steps for each in step.observations]

    def vet(self, step: Step, review: Review | None, history: Sequence[str], last: bool) -> Step:
        """Plain prose and a doubtful answer are each sent back once, and accepted after that."""
        step = replace(step, usage=self._step_usage, seconds=time.monotonic() - self._step_began)
        if step.prose and any(earlier.prose for earlier in self.steps):
            text, repairs = step_text("", answer=step.prose), (say.PROSE_AS_ANSWER(),)
            step = replace(step, text=text, answer=step.prose, problem=None, repairs=repairs)
        if step.answer is None or not review:
            return step
        doubts = review(step.answer, history, self.observations)
        step = replace(step, unsupported=tuple(doubts))
        if doubts and not last and not any(earlier.unsupported for earlier in self.steps):
            return replace(step, answer=None, problem=" ".join(dict.fromkeys(doubts.values())))
        return step

    def act(self, step: Step, tools: Tools, approve: Approve | None) -> Iterable[Observation]:
        """One Observation for each action, or one that says what was wrong with the reply."""
        if step.problem:
            return [Observation(say.ERROR(cause=as_data(step.problem)), ok=False)]

        def run(action: Action) -> Observation:
            result = self._still_valid(action, tools) or run_action(action, tools, approve)
            repeated = any(action in earlier.actions for earlier in self.steps[:-1])
            note = say.REPEATED() if repeated else ""
            return replace(result, label=_label(action, step), note=note)

        return run_actions(step.actions, tools, run)

    def _still_valid(self, action: Action, tools: Tools) -> Observation | None:
        """The result of the same read-only call in the step before, which need not run again."""
        before = self.steps[-2].observations if len(self.steps) > 1 else ()
        asked = [action, *self.steps[-1].actions, *(each.action for each in before if each.action)]
        if all(is_harmless(each, tools) for each in asked):
            return next((each for each in before if each.ok and each.action == action), None)
        return None

    def cut_short(self) -> list[Observation]:
        """Close the calls that Ctrl-C or a crash left open. They may have run, so are not rerun."""
        cause = say.ERROR(cause=say.INTERRUPTED())
        return [
            Observation(cause, action, ok=False, label=_label(action, step))
            for step in self.steps[-1:]
            for action in step.actions[len(step.observations) :]
        ]

    def result(self, status: Status, error: str | None = None) -> Result:
        by_model: dict[str, Usage] = {}
        for spent in self._spent:
            by_model[spent.model] = by_model.get(spent.model, Usage()) + spent.usage
        final = self.steps[-1] if status == "finished" else None
        learnt = dict.fromkeys(each.text for each in self.observations if each.ok)
        return Result(
            status,
            answer=final.answer if final else None,
            error=error,
            steps=list(self.steps),
            usage=sum(by_model.values(), Usage()),
            usage_by_model=by_model,
            unsupported=final.unsupported if final else (),
            learnt=tuple(learnt),
            sources=tuple(self._sources),
            seconds=time.monotonic() - self._began,
        )


def _label(action: Action, step: Step) -> str:
    """Among several results, each says which call it answers."""
    return f"[{as_data(clip(str(action), 120))}] " if len(step.actions) > 1 else ""
