"""Rerun a log through today's loop and parser. No model is called and no tool is run."""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from first_agent.agent import Agent
from first_agent.events import (
    Action,
    Event,
    Listener,
    Observation,
    ParameterNote,
    Reply,
    Result,
    Step,
    Tool,
)
from first_agent.functions.calling import Call
from first_agent.loop.forms import Form
from first_agent.loop.messages import FORM_AS_ANSWER
from first_agent.loop.run import Run
from first_agent.protocol.model import as_text
from first_agent.session import messages as say
from first_agent.session.runs import LoggedRun, meaning
from first_agent.support.background import Stopped
from first_agent.support.errors import UsageError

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
    helper: str = ""  # if it is a helper's step, and then `step` counts that helper's


class _Replayer(Agent):
    """The real loop, except that replies, results and the review's verdicts come from the log."""

    def __init__(self, run: LoggedRun, listeners: Iterable[Listener]) -> None:
        opened, self._run = run.opened, run
        super().__init__(
            self,
            {name: _stand_in(notes) for name, notes in opened.tools.items()} if opened else {},
            max(opened.max_steps if opened else 0, len(run.steps)),
            name=run.name,
            language=run.asked.language,
            review=lambda *_: self._as_reviewed(),
            budget=lambda history, _: list(run.contexts[self._done].compacted or history),
            listeners=listeners,
        )
        self.prompt_history = list(run.history_before)
        self._in_a_helper: Difference | None = None

    @property
    def difference(self) -> Difference | None:
        pairs = zip(self._run.steps, self.state.turn.steps, strict=False)
        for number, (old, new) in enumerate(pairs, 1):
            if meaning(old) != meaning(new):
                return Difference(number, meaning(old), meaning(new), self.name)
        return self._in_a_helper

    @property
    def _done(self) -> int:
        return len(self.state.turn.steps)

    def loop(self, run: Run) -> None:
        self._running, run.gives_up_when_stuck = run, False  # earlier releases did not stop here
        run.turn.wants_json = any(map(_was_bare_json, self._run.steps))
        run.turn.form = Form(lambda _: self._as_reviewed(only_if_sent_back=True))
        if (ended := self._run.ended) and ended.answer:
            run.known_figures[ended.answer] = ended.figures
        super().loop(run)

    def generate(self, prompt: str, system_prompt: str) -> str:
        if self._done == len(self._run.steps) or not self._is_as_recorded():
            self._end_as_recorded()
        reply: Reply = self._run.steps[self._done].reply
        return as_text(lambda _: reply, prompt, system_prompt)

    def use_tool(self, action: Action, approve: object, call: Call) -> str:
        call.is_open = True
        for run in self._run.contexts[self._done - 1].helpers_in(call.position):
            if self._is_as_recorded() and not run.is_one_call:
                (helper := _Replayer(run, ())).run(run.asked.request)
                self._in_a_helper = helper.difference
        call.is_open = False
        return (self._recorded_observation() or self._end_as_recorded()).text

    def observe(self, observation: Observation) -> None:
        recorded = self._recorded_observation() if observation.action else None
        super().observe(recorded or observation)

    def emit(self, event: Event) -> None:
        """The log has no persona, so the origins are those that were found at the time."""
        if isinstance(event, Step) and meaning(event) == meaning(self._run.steps[self._done]):
            pairs = zip(event.actions, self._run.steps[self._done].actions, strict=False)
            marked = (
                replace(new, origins=old.origins, unsourced=old.unsourced) for new, old in pairs
            )
            event = replace(event, actions=tuple(marked))
        super().emit(event)

    def _recorded_observation(self) -> Observation | None:
        position = len(self.state.turn.steps[-1].observations)
        recorded = self._run.steps[self._done - 1].observations
        return recorded[position] if position < len(recorded) and self._is_as_recorded() else None

    def _as_reviewed(self, only_if_sent_back: bool = False) -> Mapping[str, str]:
        recorded = self._run.steps[self._done]
        if only_if_sent_back and recorded.answer is not None:
            return {}
        return dict.fromkeys(recorded.unsupported, recorded.problem or "")

    def _is_as_recorded(self) -> bool:
        """If not, later replies answered a history that no longer holds."""
        steps = self.state.turn.steps
        is_same = not steps or meaning(steps[-1]) == meaning(self._run.steps[self._done - 1])
        return is_same and not self._in_a_helper

    def _end_as_recorded(self) -> NoReturn:
        ended, owner = self._run.ended, self._running.meter
        if ended and ended.status != "finished" and self._is_as_recorded():
            raise Stopped(ended.status, ended.error, owner)
        raise Stopped("error", say.LOG_ENDS(), owner)


def replay(
    runs: Iterable[LoggedRun], listeners: Iterable[Listener] = ()
) -> tuple[Result, Difference | None]:
    """The last run that was replayed, and the first step that means something else today."""
    result, earlier_steps = None, 0
    for run in runs:
        result = (replayer := _Replayer(run, listeners)).run(run.asked.request)
        if found := replayer.difference:
            return result, found if found.helper else replace(
                found, step=earlier_steps + found.step
            )
        earlier_steps += len(run.steps)
        cost = run.turn.result(result.status)  # a replay spends nothing, so give what the run did
        kept = ("usage", "usage_by_model", "usage_by_helper", "sources", "files")
        result = replace(result, **{name: getattr(cost, name) for name in kept})
    if result is None:
        raise UsageError(say.NOTHING_TO_REPLAY())
    return result, None


def _was_bare_json(step: Step) -> bool:
    return any(repair in FORM_AS_ANSWER for repair in step.repairs)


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
