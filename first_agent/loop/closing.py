"""End what a stop has left open, so that every action has an Observation and every run a Result."""

from dataclasses import replace

from first_agent.events import Action, Observation
from first_agent.functions.results import failure
from first_agent.loop import messages as say
from first_agent.loop.account import account_of
from first_agent.loop.runner import Runner
from first_agent.loop.turn import Turn
from first_agent.protocol.history import call_label


def close_open_actions(agent: Runner, why: str) -> None:
    turn = agent.state.turn
    for action in turn.unanswered:
        position = len(turn.steps[-1].observations)
        agent.observe(with_its_helpers(agent, _cut_short(turn, action), position, why))


def with_its_helpers(agent: Runner, seen: Observation, position: int, why: str) -> Observation:
    """A call is over, and so are its helpers. The boss is told what came of them.

    A helper may still be inside a model or a tool, so its ending is written here on its behalf.
    """
    turn = agent.state.turn
    if not (helpers := turn.helpers_in(position)):
        return seen
    for first, own in reversed(helpers):
        for action in () if own.ended else own.unanswered:
            agent.emit(replace(first, event=_cut_short(own, action)))
        if not own.ended:
            agent.emit(replace(first, event=own.result("cancelled", why)))
    room = agent.state.window.result_bytes(len(turn.steps[-1].actions))
    names = tuple(each.name for each in helpers if len(each.first.path) == 1 and each.is_an_agent)
    return replace(seen, note=seen.note + account_of(helpers, not seen.ok, room), helpers=names)


def _cut_short(turn: Turn, action: Action) -> Observation:
    """One that has started may have had its effect, so it is never run again."""
    has_started = action in turn.started
    text = failure(say.CALL_INTERRUPTED() if has_started else say.CALL_NOT_RUN())
    label = call_label(action, turn.steps[-1])
    return Observation(text, action, ok=False, label=label, may_have_run=has_started)
