"""A model that does the same thing again: remind it, keep it from paying twice, or give up."""

from collections import Counter
from collections.abc import Sequence

from first_agent.events import Action, Observation, Step, Tools
from first_agent.functions.signatures import check_arguments, resolve, with_defaults
from first_agent.loop import messages as say
from first_agent.protocol.messages import REPEATED
from first_agent.repair.messages import INNER_FIRST
from first_agent.support.text import clip

MAX_SAME_FAILURES = 3


def reminder(action: Action, ok: bool, earlier: Sequence[Step]) -> str:
    """Told to use the result of a failed call, a small model invents one, so that has its own."""
    if any(action in each.actions for each in earlier):
        return REPEATED() if ok else say.FAILED_AGAIN()
    return ""


def up_to_date(problem: str, earlier: Sequence[Step]) -> str:
    """The parser knows no history. Asked for a call that it has made, a model goes in circles."""
    for seen in (each for step in reversed(earlier) for each in step.observations if each.ok):
        if problem.endswith(advice := INNER_FIRST(call=seen.action)):
            return problem.removesuffix(advice) + say.INNER_KNOWN(result=clip(seen.text, 300))
    return problem


def done_already(action: Action, steps: Sequence[Step], tools: Tools) -> Observation | None:
    """An approved call that has just succeeded runs again only if the model, once told, insists."""
    if action.problem or not resolve(tools[action.name]).needs_approval:
        return None

    def meaning(call: Action | None) -> object:
        if not call or call.problem or call.name != action.name:
            return None
        tool = tools[call.name]
        return with_defaults(tool, check_arguments(call.name, tool, call.arguments))

    *before, now = (
        [each for each in step.observations if meaning(each.action) == meaning(action)]
        for step in steps
    )
    last = [each for alike in before for each in alike][-1:]
    return next((each for each in (*last, *now) if each.ok), None)


def why_stuck(steps: Sequence[Step]) -> str | None:
    """The same failure for the third time, with nothing new learnt in between."""
    if all(each.ok for each in steps[-1].observations):
        return None
    learnt: set[tuple[str, str]] = set()
    failures: Counter[tuple[str, str]] = Counter()
    for step in steps:
        for each in step.observations:
            outcome = (str(each.action or step.text), each.text)
            if not each.ok:
                failures[outcome] += 1
            elif outcome not in learnt:
                learnt.add(outcome)
                failures.clear()
    for (_, text), times in failures.most_common(1):
        if times >= MAX_SAME_FAILURES:
            return say.STUCK(times=times, failure=clip(text, 300))
    return None
