"""Connect an Agent to a log: save what it does, carry a saved one on, or fork it."""

import datetime
import inspect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from first_agent.agent import Agent
from first_agent.events import Observation, Prompted, Result, Spent, Step
from first_agent.functions.signatures import ABSENT, Parameter, resolve
from first_agent.loop.run import Run
from first_agent.loop.state import Turn
from first_agent.loop.window import Window
from first_agent.protocol.history import as_data
from first_agent.session import messages as say
from first_agent.session.records import Opened, ParameterNote, Record
from first_agent.session.store import LogWriter
from first_agent.support.errors import UsageError


@contextmanager
def logging_to(agent: Agent, path: Path) -> Iterator[LogWriter]:
    tools = {
        name: list(map(_note, resolve(tool).parameters.values()))
        for name, tool in agent.tools.items()
    }
    now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
    simulated = bool(getattr(agent.llm, "simulated", False))
    opened = Opened(now, tools, agent.max_steps, bool(agent.review), simulated)
    log = LogWriter(path, opened)
    agent.listeners.insert(0, log.write)  # first, so that all that is shown is saved
    agent.state.logs.append(log.note_start)
    try:
        yield log
    finally:
        agent.state.logs.remove(log.note_start)
        agent.listeners[:] = [each for each in agent.listeners if each != log.write]
        log.close()


def _note(parameter: Parameter) -> ParameterNote:
    has_default = not (parameter.required or parameter.takes_null)
    default = (
        repr("" if parameter.default is ABSENT else parameter.default) if has_default else None
    )
    kind = inspect.formatannotation(parameter.type)
    return ParameterNote(parameter.name, kind, parameter.required, default)


def restore(agent: Agent, records: Iterable[Record]) -> None:
    """Put the agent where the log ends. Nothing is run, and no listener hears of it."""
    state = agent.state
    state.turn, state.window, state.waiting_in = Turn(), Window(), None
    for record in records:
        if not isinstance(record, Opened):
            state.record(record)
    agent.prompt_history[:] = state.window.transcript.history


def carry_on(agent: Agent) -> Result:
    """Go on with the request at which the agent was restored, with all of its steps to spend."""
    agent.state.turn.inherited = len(agent.state.turn.steps)
    with Run(agent) as run:
        agent.loop(run)
    return run.result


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


def before_step(records: Sequence[Record], step: int) -> list[Record]:
    """The log up to where the model was about to be asked for step number `step`."""
    places = [at for at, record in enumerate(records) if isinstance(record, Step)]
    if step > len(places):
        raise UsageError(say.NO_SUCH_STEP(step=step, steps=f"1-{len(places)}"))
    end = places[step - 1]
    while isinstance(records[end - 1], (Prompted, Spent)):
        end -= 1
    return list(records[:end])
