"""Calls that are not made again: one that was refused, may have run, or has just succeeded.

This goes by all the calls of the request, so a new helper repeats nothing that one agent would not.
"""

from contextlib import suppress

from first_agent.events import Action, Observation, Tool
from first_agent.functions.results import failure
from first_agent.functions.signatures import check_arguments, resolve, with_defaults
from first_agent.loop import messages as say
from first_agent.loop.outcomes import Outcome, Outcomes, Who
from first_agent.loop.run import Run
from first_agent.support.errors import ToolError
from first_agent.support.text import clip


def hold_or_claim(run: Run, action: Action) -> Observation | None:
    """What the model is told in place of a result. With None, no other helper may make the call."""
    tool = run.agent.tools.get(action.name)
    if not tool or action.problem:
        return None
    # A helper's latest outcomes may still be on their way to its boss, so it reads its own too.
    held = _hold(run.turn.outcomes, (), action, tool)
    if held or not run.link:
        return held
    team, me = run.top.agent.state.turn.outcomes, run.link.who
    with team.lock:
        held = _hold(team, me, action, tool)
        if held or not resolve(tool).asks_first():
            return held
        others = (each for by, each in team.claims.items() if by != me[: len(by)])
        if any(_is_same(each, action, tool) for each in others):
            return Observation(failure(say.BEING_MADE()), action, ok=False)
        team.claims[me] = action
    return None


def is_unknown(run: Run, action: Action, tool: Tool) -> bool:
    """For a call that a tool's code makes. Code may mean to repeat one, but not one in doubt."""
    before = _refused_or_unknown(run.top.agent.state.turn.outcomes, action, tool)
    return bool(before and before.may_have_run)


def _hold(outcomes: Outcomes, me: Who, action: Action, tool: Tool) -> Observation | None:
    before = _refused_or_unknown(outcomes, action, tool)
    if before and before.refusal is not None:
        return Observation(before.text, action, ok=False, refusal=before.refusal)
    if before and not resolve(tool).read_only:
        return Observation(failure(say.MAY_HAVE_RUN()), action, ok=False)
    if resolve(tool).asks_first() and (done := _done(outcomes, me, action, tool)):
        return Observation(failure(say.DONE_ALREADY(result=clip(done.text, 300))), action, ok=False)
    return None


def _refused_or_unknown(outcomes: Outcomes, action: Action, tool: Tool) -> Observation | None:
    """A new call that succeeds lifts this.

    The user's reason may have asked for that call, or it may have shown that the first try had no
    effect.
    """
    if all(each.seen.ok for each in outcomes.all):  # as in a good run
        return None
    made: set[str] = set()
    before = None
    for each in outcomes.all:
        is_held = each.seen.may_have_run or each.seen.refusal is not None
        if is_held and _is_same(each.action, action, tool):
            before = each
        elif before and str(each.action) not in made and _follows(each, before):
            before = None
        made.add(str(each.action))
    return before.seen if before else None


def _done(outcomes: Outcomes, me: Who, action: Action, tool: Tool) -> Observation | None:
    """An approved call that has just succeeded runs again only if the model, once told, insists."""
    done = None
    for each in outcomes.all:
        if not _is_same(each.action, action, tool):
            is_other_work = each.was_approved and each.action.name != action.name
            if done and is_other_work and _follows(each, done):  # an edit, and then the tests again
                done = None
        elif each.seen.ok:
            done = each
        elif each.by == me and each.step < outcomes.steps[me]:
            done = None
    return done.seen if done else None


def _follows(later: Outcome, earlier: Outcome) -> bool:
    """Whether it succeeded as work of its own, and not merely by handing work to a helper."""
    return later.seen.ok and (later.by == earlier.by or not later.seen.helpers)


def _is_same(earlier: Action, action: Action, tool: Tool) -> bool:
    """As the tool would get them: checked, and with its defaults."""
    if earlier.problem or earlier.name != action.name:
        return False
    if earlier == action:  # a default may differ from call to call
        return True
    with suppress(ToolError):  # another agent's tool may share the name, and nothing else
        first, second = (
            with_defaults(tool, check_arguments(each.name, tool, each.arguments))
            for each in (earlier, action)
        )
        return first == second
    return False
