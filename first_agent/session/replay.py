"""Rerun a log through today's loop and parser. No model is called and no tool is run."""

import inspect
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from first_agent.agent import Agent
from first_agent.events import Listener, Observation, Prompt, Reply, Result, Step, Tool
from first_agent.session import messages as say
from first_agent.session.records import ParameterNote
from first_agent.session.runs import Run, meaning
from first_agent.support.errors import ModelError, UsageError

_TYPES = {
    inspect.formatannotation(kind): kind
    for simple in (str, int, float, bool, list, dict, list[str], list[int], list[float])
    for kind in (simple, simple | None)
}


@dataclass(frozen=True)
class Difference:
    step: int
    recorded: str
    replayed: str


class _RecordedModel:
    def __init__(self, run: Run) -> None:
        self.left = list(reversed(run.steps))
        self._error = run.ended.error if run.ended else None

    def generate(self, prompt: str, system_prompt: str) -> str:
        return self.complete(Prompt(system_prompt, prompt)).text

    def complete(self, prompt: Prompt) -> Reply:
        if not self.left:
            raise ModelError(self._error or say.LOG_ENDS())
        step = self.left.pop()
        return step.reply


class _Replayer(Agent):
    """The real loop, except that results and the review's verdicts come from the log."""

    def __init__(self, run: Run, listeners: Iterable[Listener]) -> None:
        opened, self._model = run.opened, _RecordedModel(run)
        super().__init__(
            self._model,
            {name: _stand_in(notes) for name, notes in opened.tools.items()} if opened else {},
            max(opened.max_steps if opened else 0, len(run.steps)),
            language=run.asked.language,
            review=self._as_reviewed,
            budget=lambda history, _: list(run.leads[len(self.turn.steps)].compacted or history),
            listeners=listeners,
        )
        self.prompt_history = list(run.history_before)
        self._recorded = run.steps

    def _as_reviewed(self, *_: object) -> dict[str, str]:
        recorded = self._recorded[len(self.turn.steps)]
        return dict.fromkeys(recorded.unsupported, recorded.problem or "")

    def why_stuck(self) -> str | None:
        """An earlier release let a stuck model go on."""
        return None if self._model.left else super().why_stuck()

    def act(self, step: Step) -> Iterable[Observation]:
        recorded = self._recorded[len(self.turn.steps) - 1]
        if meaning(step) != meaning(recorded):
            self._model.left.clear()  # later replies answered a history that no longer holds
            return []
        return super().act(step) if step.problem else recorded.observations


def replay(
    runs: Iterable[Run], listeners: Iterable[Listener] = ()
) -> tuple[Result, Difference | None]:
    """The last run that was replayed, and the first step that means something else today."""
    result, earlier_steps = None, 0
    for run in runs:
        result = _Replayer(run, listeners).run(run.asked.request)
        for number, (old, new) in enumerate(zip(run.steps, result.steps, strict=False), 1):
            if meaning(old) != meaning(new):
                return result, Difference(earlier_steps + number, meaning(old), meaning(new))
        earlier_steps += len(run.steps)
        cost = run.turn.result(result.status)  # a replay spends nothing, so give what the run did
        result = replace(
            result, usage=cost.usage, usage_by_model=cost.usage_by_model, sources=cost.sources
        )
    if result is None:
        raise UsageError(say.NOTHING_TO_REPLAY())
    return result, None


def _stand_in(notes: list[ParameterNote]) -> Tool:
    """A function with a tool's signature, which is all that the parser needs of it."""

    def tool() -> None: ...

    vars(tool)["__signature__"] = inspect.Signature(
        [
            inspect.Parameter(
                note.name,
                inspect.Parameter.KEYWORD_ONLY,
                default=inspect.Parameter.empty if note.required else note.default,
                annotation=_TYPES.get(note.type, Any),
            )
            for note in notes
        ]
    )
    return tool
