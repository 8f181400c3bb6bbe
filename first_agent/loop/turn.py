"""The tally of one run: its steps, tokens, time and sources."""

import time
from dataclasses import replace

from first_agent.events import (
    Asked,
    Cited,
    Event,
    Observation,
    Result,
    Spent,
    Status,
    Step,
    Usage,
)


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

    def costed(self, step: Step) -> Step:
        """The step, with the tokens and the time that it took to get."""
        return replace(step, usage=self._step_usage, seconds=time.monotonic() - self._step_began)

    def result(self, status: Status, error: str | None = None) -> Result:
        by_model: dict[str, Usage] = {}
        for spent in self._spent:
            by_model[spent.model] = by_model.get(spent.model, Usage()) + spent.usage
        final = self.steps[-1] if status == "finished" else None
        learnt = dict.fromkeys(
            each.text for step in self.steps for each in step.observations if each.ok
        )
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
