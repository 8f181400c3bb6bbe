"""A log's records, grouped into runs and steps for showing and replaying."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from first_agent.events import (
    Asked,
    Compacted,
    Notice,
    Observation,
    Paused,
    Prompted,
    Result,
    Started,
    Step,
)
from first_agent.loop.state import Turn
from first_agent.protocol.transcript import Transcript
from first_agent.session import messages as say
from first_agent.session.records import Opened, Record, shared_start


@dataclass
class Lead:
    """What happened around one step."""

    prompt: str = ""
    unchanged: int = 0  # how much of the prompt the step before had sent too
    notices: list[str] = field(default_factory=list)
    tool_notices: list[str] = field(default_factory=list)  # while its actions ran
    compacted: tuple[str, ...] | None = None


@dataclass
class LoggedRun:
    opened: Opened | None
    asked: Asked
    history_before: list[str]
    leads: list[Lead] = field(default_factory=lambda: [Lead()])
    turn: Turn = field(default_factory=Turn)
    ended: Result | None = None  # None if it was interrupted
    is_simulated: bool = False

    @property
    def steps(self) -> list[Step]:
        return self.turn.steps

    @property
    def models(self) -> list[str]:
        return [say.SIMULATED()] * self.is_simulated + list(self.turn.usage_by_model)

    @property
    def result(self) -> Result | None:
        return self.ended and replace(
            self.ended, steps=self.steps, learnt=self.turn.result("error").learnt
        )


def runs_in(records: Iterable[Record]) -> Iterator[LoggedRun]:
    transcript, opened, run, sent = Transcript(), None, None, ""
    for record in records:
        if isinstance(record, Opened):
            opened = record
            continue
        if isinstance(record, Asked):
            if run:
                yield run
            run = LoggedRun(opened, record, transcript.history)
        if not isinstance(record, (Started, Paused)):
            transcript.record(record)
        if not run:
            continue
        waiting = run.turn.pending
        run.turn.record(record)
        run.is_simulated |= isinstance(record, (Asked, Step)) and bool(opened and opened.simulated)
        lead = run.leads[-1]
        if isinstance(record, Prompted) and not run.turn.unanswered:  # else a tool's own call
            lead.prompt, lead.unchanged = record.text, unchanged_lines(sent, record.text)
        elif isinstance(record, Notice):
            (run.leads[-2].tool_notices if run.turn.unanswered else lead.notices).append(
                record.text
            )
        elif isinstance(record, Compacted):
            lead.compacted = record.history
        elif isinstance(record, Step):
            sent, run.ended = lead.prompt, None
            run.leads.append(Lead())
        elif isinstance(record, Started):
            run.ended = None  # it was waiting, and has gone on
        elif isinstance(record, Observation) and waiting and run.ended:
            run.ended = Result("cancelled", error=say.NOT_APPROVED(action=waiting))
        elif isinstance(record, Result):
            run.ended = record
    if run:
        yield run


class NumberedRun(NamedTuple):
    number: int
    steps_before: int
    run: LoggedRun


def numbered_runs(records: Iterable[Record]) -> Iterator[NumberedRun]:
    steps = 0
    for number, run in enumerate(runs_in(records), 1):
        yield NumberedRun(number, steps, run)
        steps += len(run.steps)


def unchanged_lines(before: str, after: str) -> int:
    """The length of the whole lines that `after` begins with and that `before` began with too."""
    return after.rfind("\n", 0, shared_start(f"{before}\n", after)) + 1 if before else 0


def meaning(step: Step) -> str:
    """What a step does, whatever its wording."""
    if step.answer is not None:
        return f"Finish[{step.answer}]"
    in_order = (replace(each, arguments=_sorted(each.arguments)) for each in step.actions)
    return "; ".join(map(str, in_order)) or say.SENT_BACK()


def _sorted(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _sorted(value[name]) for name in sorted(value)}
    return list(map(_sorted, value)) if isinstance(value, list) else value
