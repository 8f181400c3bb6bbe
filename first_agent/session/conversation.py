"""Connect an Agent to a log: save what it does, carry a saved one on, or fork it."""

import datetime
import inspect
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from first_agent.agent import Agent
from first_agent.events import Observation, Step
from first_agent.functions.signatures import Parameter, parameters
from first_agent.protocol.history import as_data
from first_agent.protocol.model import tell_model
from first_agent.protocol.transcript import Transcript
from first_agent.session import messages as say
from first_agent.session.records import Opened, ParameterNote, Record
from first_agent.session.store import LogWriter
from first_agent.support.errors import UsageError


def start_log(agent: Agent, path: Path) -> LogWriter:
    tools = {
        name: list(map(_note, parameters(tool).values())) for name, tool in agent.tools.items()
    }
    now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
    simulated = bool(getattr(agent.llm, "simulated", False))
    opened = Opened(now, tools, agent.max_steps, bool(agent.review), simulated)
    log = LogWriter(path, opened)
    agent.listeners.insert(0, log.write)  # first, so that nothing is shown and yet unsaved
    return log


def _note(parameter: Parameter) -> ParameterNote:
    default = None if parameter.required or parameter.default is None else repr(parameter.default)
    kind = inspect.formatannotation(parameter.type)
    return ParameterNote(parameter.name, kind, parameter.required, default)


def restore(agent: Agent, records: Iterable[Record]) -> None:
    """Put the agent where the log ends. Nothing is run, and no listener hears of it."""
    transcript = Transcript()
    for record in records:
        if not isinstance(record, Opened):
            transcript.record(record)
            agent.turn.record(record)
            tell_model(agent.llm, record)
    agent.prompt_history[:] = transcript.history


def forked(records: Sequence[Record], step: int, call: int | None, text: str) -> list[Record]:
    """The log up to the end of step number `step`, with one of its Observations replaced."""
    places: dict[int, list[tuple[int, Observation]]] = {}
    number = 0
    for at, record in enumerate(records):
        number += isinstance(record, Step)
        if isinstance(record, Observation):
            places.setdefault(number, []).append((at, record))
    if step not in places:
        raise UsageError(say.NO_SUCH_STEP(step=step, steps=", ".join(map(str, places)) or "-"))
    count = len(places[step])
    if (call or 0) > count or (count > 1 and not call):
        raise UsageError(say.NO_SUCH_CALL(step=step, count=count))
    kept = list(records[: places[step][-1][0] + 1])
    at, old = places[step][(call or 1) - 1]
    kept[at] = replace(old, text=as_data(text), ok=True)
    return kept
