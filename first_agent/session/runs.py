"""A log's records, grouped into runs and steps for showing and replaying."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from first_agent.events import Asked, Compacted, Notice, Prompted, Result, Started, Step
from first_agent.loop.state import Turn
from first_agent.protocol.transcript import Transcript
from first_agent.session import messages as say
from first_agent.session.records import Opened, Record, shared_start


@dataclass
class Lead:
    """What happened on the way to one step."""

    prompt: str = ""
    unchanged: int = 0  # how much of the prompt the step before had sent too
    notices: list[str] = field(default_factory=list)
    compacted: tuple[str, ...] | None = None


@dataclass
class LoggedRun:
    opened: Opened | None
    asked: Asked
    history_before: list[str]
    leads: list[Lead] = field(default_factory=lambda: [Lead()])
    turn: Turn = field(default_factory=Turn)
    ended: Result | None = None  # None if it was interrupted

    @property
    def steps(self) -> list[Step]:
        return self.turn.steps

    @property
    def models(self) -> list[str]:
        is_simulated = self.opened and self.opened.simulated
        return [say.SIMULATED()] if is_simulated else list(self.turn.usage_by_model)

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
        if not isinstance(record, Started):
            transcript.record(record)
        if not run:
            continue
        run.turn.record(record)
        lead = run.leads[-1]
        if isinstance(record, Prompted):
            lead.prompt, lead.unchanged = record.text, unchanged_lines(sent, record.text)
        elif isinstance(record, Notice):
            lead.notices.append(record.text)
        elif isinstance(record, Compacted):
            lead.compacted = record.history
        elif isinstance(record, Step):
            sent = lead.prompt
            run.leads.append(Lead())
        elif isinstance(record, Started):
            run.ended = None  # it was waiting, and has gone on
        elif isinstance(record, Result):
            run.ended = record
    if run:
        yield run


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
