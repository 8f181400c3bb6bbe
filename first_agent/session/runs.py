"""A log's records, grouped into runs and steps for showing and replaying."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from first_agent.events import (
    Asked,
    Cited,
    Compacted,
    Event,
    Handed,
    Inner,
    Joined,
    Note,
    Notice,
    Observation,
    Prompted,
    Result,
    Started,
    Step,
)
from first_agent.loop.turn import Turn
from first_agent.protocol.transcript import Transcript
from first_agent.session import messages as say
from first_agent.session.records import Opened, Record, shared_start


@dataclass
class StepContext:
    """What happened around one step."""

    prompt: str = ""
    unchanged: int = 0  # how much of the prompt the step before had sent too
    notices: list[str] = field(default_factory=list)
    tool_notices: list[str] = field(default_factory=list)  # while its actions ran
    compacted: tuple[str, ...] | None = None
    helpers: list["LoggedRun"] = field(default_factory=list)  # that its actions ran

    def name_of(self, helper: "LoggedRun") -> str:
        """With its number, if the step has several of that name."""
        alike = [id(each) for each in self.helpers if each.name == helper.name]
        return f"{helper.name} {alike.index(id(helper)) + 1}" if alike[1:] else helper.name

    def helpers_in(self, position: int) -> list["LoggedRun"]:
        return [each for each in self.helpers if each.position == position]


@dataclass
class LoggedRun:
    opened: Opened | None
    asked: Asked
    history_before: list[str]
    contexts: list[StepContext] = field(default_factory=lambda: [StepContext()])
    turn: Turn = field(default_factory=Turn)
    ended: Result | None = None  # None if it was interrupted
    ended_by: Opened | None = None  # the process that wrote that
    draft: str = ""  # of an answer, if it was stopped
    earlier_files: tuple[Handed, ...] = ()
    titles: dict[str, str] = field(default_factory=dict)  # of the conversation's sources
    is_simulated: bool = False
    name: str = ""  # if it is a helper's
    position: int = 0  # of the action that it ran in

    @property
    def steps(self) -> list[Step]:
        return self.turn.steps

    @property
    def is_one_call(self) -> bool:
        """Which a tool made itself, so that there is no request and no answer."""
        return bool(self.steps and self.steps[0].by_code)

    @property
    def models(self) -> list[str]:
        return [say.SIMULATED()] * self.is_simulated + list(self.turn.usage_by_model)

    @property
    def files(self) -> list[Handed]:
        """Also those of a run that has not ended."""
        return list(self.turn.files.values())

    @property
    def all_files(self) -> tuple[Handed, ...]:
        """Those that its answer may name."""
        return self.earlier_files + tuple(self.files)

    @property
    def result(self) -> Result | None:
        return self.ended and replace(
            self.ended, steps=self.steps, learnt=self.turn.result("error").learnt
        )


class RunReader:
    """Takes one record at a time, so that a run can be shown while it is still going on."""

    def __init__(self) -> None:
        self.run: LoggedRun | None = None
        self._transcript, self._sent = Transcript(), ""
        self._opened: Opened | None = None
        self._helpers: dict[str, RunReader] = {}  # of the last step

    def add(self, record: Record) -> None:
        if isinstance(record, Joined):
            record = Opened("", record.tools, record.max_steps, review=False, simulated=False)
        if isinstance(record, Opened):
            self._opened = record
            return
        if isinstance(record, Asked):
            before, self.run = self.run, LoggedRun(self._opened, record, self._transcript.history)
            if before:
                self.run.earlier_files, self.run.titles = before.all_files, before.titles
        self._transcript.record(record)
        if self.run and isinstance(record, Inner):
            self._add_to_a_helper(self.run, record)
        elif self.run:
            self._add_to(self.run, record)

    def _add_to_a_helper(self, run: LoggedRun, record: Inner) -> None:
        if record.runs[0] not in self._helpers:
            self._helpers[record.runs[0]] = RunReader()
        reader, own = self._helpers[record.runs[0]], record.for_the_first
        is_one_call = isinstance(own, Step) and own.by_code
        if is_one_call:
            reader.add(Asked("", "", run.asked.language))
        reader.add(own)
        if (is_one_call or isinstance(own, Asked)) and reader.run and run.steps:
            reader.run.name, reader.run.position = record.path[0], record.calls[0]
            run.contexts[-2].helpers.append(reader.run)

    def _add_to(self, run: LoggedRun, record: Event | Note) -> None:
        waiting, context = run.turn.pending, run.contexts[-1]
        if isinstance(record, Observation) and waiting and not record.ok:
            record = replace(record, refusal=record.refusal or "")  # a new message refuses it too
        run.turn.record(record)
        is_simulated = bool(self._opened and self._opened.simulated)
        run.is_simulated |= isinstance(record, (Asked, Step)) and is_simulated
        if isinstance(record, Prompted) and not run.turn.unanswered:  # else a tool's own call
            context.prompt, context.unchanged = (
                record.text,
                unchanged_lines(self._sent, record.text),
            )
        elif isinstance(record, Notice):
            notices = run.contexts[-2].tool_notices if run.turn.unanswered else context.notices
            notices.append(record.text)
            run.draft = record.draft or run.draft
        elif isinstance(record, Cited) and record.title:
            run.titles[record.url] = record.title
        elif isinstance(record, Compacted):
            context.compacted = record.history
        elif isinstance(record, Step):
            self._sent, self._helpers, run.ended = context.prompt, {}, None
            run.draft = ""
            run.contexts.append(StepContext())
        elif isinstance(record, Started):
            run.ended = None  # it was waiting, and has gone on
        elif isinstance(record, Observation) and waiting and run.ended:
            run.ended = Result("cancelled", error=say.NOT_APPROVED(action=waiting))
        elif isinstance(record, Result):
            run.ended, run.ended_by = record, self._opened


def runs_in(records: Iterable[Record]) -> Iterator[LoggedRun]:
    reader = RunReader()
    for record in records:
        if reader.run and isinstance(record, Asked):
            yield reader.run
        reader.add(record)
    if reader.run:
        yield reader.run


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
