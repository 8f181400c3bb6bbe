"""Connect an Agent to a log: save what it does, carry a saved one on, or fork it."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from first_agent.agent import Agent
from first_agent.events import Asked, Cited, Notice, Observation, Prompted, Result, Spent, Step
from first_agent.functions.descriptions import parameter_notes
from first_agent.loop.run import Run
from first_agent.loop.turn import Turn
from first_agent.loop.window import Window
from first_agent.origins.ledger import Ledger
from first_agent.protocol.history import as_data
from first_agent.protocol.messages import LAST_STEP
from first_agent.session import messages as say
from first_agent.session.owner import ANYONE, Owner
from first_agent.session.records import Opened, Record
from first_agent.session.store import LogWriter
from first_agent.support.errors import UsageError


@contextmanager
def logging_to(agent: Agent, path: Path, owner: Owner = ANYONE) -> Iterator[LogWriter]:
    tools = parameter_notes(agent.tools)
    now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
    simulated = bool(getattr(agent.llm, "simulated", False))
    opened = Opened(now, tools, agent.max_steps, bool(agent.review), simulated)
    log = LogWriter(
        path, replace(opened, owner=owner.flags, project=owner.project, code=owner.code)
    )
    agent.listeners.insert(0, log.write)  # first, so that all that is shown is saved
    agent.state.logs.append(log.note)
    try:
        yield log
    finally:
        agent.state.logs.remove(log.note)
        agent.listeners[:] = [each for each in agent.listeners if each != log.write]
        log.close()


def restore(agent: Agent, records: Iterable[Record], owner: Owner = ANYONE) -> None:
    """Put the agent where the log ends. Nothing is run, and no listener hears of it."""
    state = agent.state
    state.turn, state.window, state.ledger, state.waiting_in = Turn(), Window(), Ledger(), None
    state.tools_heard, state.own_pages, state.tools_answers = set(), set(), []
    is_demo = was_demo = False
    writer = waits_for = None
    for record in records:
        if isinstance(record, Opened):
            writer = record
            is_demo = record.simulated and "get_weather" in record.tools
            state.turn.inherited = len(state.turn.steps) if record.copy_of else state.turn.inherited
        else:
            was_demo = is_demo if isinstance(record, Step) and not record.reply.typed else was_demo
            waits_for = writer if isinstance(record, Result) else waits_for
            state.record(record)
    if (action := state.turn.pending) and waits_for and not owner.may_decide(waits_for):
        state.turn = Turn()
        raise UsageError(say.WAITS_FOR_ANOTHER(name=action.name, owner=waits_for.owner))
    is_real = not getattr(agent.llm, "simulated", False)
    state.unsaid = getattr(say.WAS_SIMULATED, state.turn.language) if was_demo and is_real else ""
    agent.prompt_history[:] = state.window.transcript.history
    state.note_the_last_line(agent.prompt_history)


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
    kept[at] = Observation(as_data(text), old.action, label=old.label, edited=True, part=old.part)
    # What the step's tools cited or reported is no longer the source of what the model reads.
    began = max(at for at, record in enumerate(kept) if isinstance(record, Step))
    rest = [each for each in kept[began:] if not isinstance(each, (Cited, Notice))]
    return _with_steps_to_spare([*kept[:began], *rest])


def before_step(records: Sequence[Record], step: int) -> list[Record]:
    """The log up to where the model was about to be asked for step number `step`."""
    places = [at for at, record in enumerate(records) if isinstance(record, Step)]
    if step > len(places):
        raise UsageError(say.NO_SUCH_STEP(step=step, steps=f"1-{len(places)}"))
    end = places[step - 1]
    while isinstance(records[end - 1], (Prompted, Spent)):
        end -= 1
    return _with_steps_to_spare(list(records[:end]))


def before_last_request(records: Sequence[Record]) -> list[Record]:
    places = (at for at, record in enumerate(records) if isinstance(record, Asked))
    return list(records[: max(places, default=0)])


def _with_steps_to_spare(records: list[Record]) -> list[Record]:
    """A fork gets fresh steps, so it must not be told that only one is left."""
    if isinstance(last := records[-1], Observation):
        note = last.note.removesuffix(LAST_STEP.en).removesuffix(LAST_STEP.zh)
        records[-1] = replace(last, note=note)
    return records
