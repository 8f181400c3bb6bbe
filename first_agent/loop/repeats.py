"""A model that does the same thing again: remind it, or give up."""

from collections import Counter
from collections.abc import Sequence

from first_agent.events import Action, Observation, Step, Tools
from first_agent.functions.signatures import ToolRecord, resolve
from first_agent.loop import messages as say
from first_agent.protocol.messages import REPEATED
from first_agent.repair.messages import INNER_FIRST
from first_agent.support.text import clip

MAX_SAME_FAILURES = 3
MAX_IDLE_STEPS = 7


def reminder(action: Action, text: str, steps: Sequence[Step], tools: Tools) -> str:
    """For a call that gave just what it gave before, when no new call can have changed anything."""
    if not any(each.text == text for each in _seen(steps)):  # as in most steps of a good run
        return ""
    made: set[str] = set()
    before = None
    for each in _seen(steps):
        if each.action == action:
            before = each
        elif each.ok and str(each.action) not in made and not _record(each, tools).read_only:
            before = None
        made.add(str(each.action))
    if not before or before.text != text:
        return ""
    return REPEATED() if before.ok else say.FAILED_AGAIN()  # told to use a failure, it invents


def up_to_date(problem: str, earlier: Sequence[Step]) -> str:
    """The parser knows no history. Asked for a call that it has made, a model goes in circles."""
    for seen in (each for step in reversed(earlier) for each in step.observations if each.ok):
        if problem.endswith(advice := INNER_FIRST(call=seen.action)):
            return problem.removesuffix(advice) + say.INNER_KNOWN(result=clip(seen.text, 300))
    return problem


def why_stuck(steps: Sequence[Step]) -> str | None:
    """The same failure for the third time, with nothing new learnt in between."""
    if all(each.ok for each in steps[-1].observations):
        return None
    learnt: set[tuple[str, str]] = set()
    failures: Counter[tuple[str, str]] = Counter()
    latest: dict[tuple[str, str], str | None] = {}
    for step in steps:
        for each in step.observations:
            outcome = (str(each.action or step.text), each.text)
            if not each.ok:
                failures[outcome] += 1
                latest[outcome] = cause_outside_the_model(step, each)
            elif outcome not in learnt:
                learnt.add(outcome)
                failures.clear()
    for outcome, times in failures.most_common(1):
        if times >= MAX_SAME_FAILURES:
            cause = latest[outcome] or why_it_failed_last(steps)
            return cause or say.STUCK(times=times, failure=clip(outcome[1], 300))
    return None


def why_it_failed_last(steps: Sequence[Step]) -> str | None:
    """A cut reply or a failing service, if the last step had one."""
    seen = ((step, each) for step in steps[-1:] for each in step.observations)
    causes = (cause_outside_the_model(*x) for x in seen if x[1].fix or not x[1].action)
    return next(filter(None, causes), None)


def cause_outside_the_model(step: Step, seen: Observation) -> str | None:
    """What neither other words nor a larger model would mend."""
    if step.reply.finish_reason in ("length", "max_tokens"):
        return say.REPLIES_ARE_CUT()
    action = seen.action
    if seen.ok or not action or action.problem or seen.refusal is not None:
        return None
    if action.unsourced and not seen.fix:  # a value that the model made up may be to blame
        return None
    failed = say.TOOL_KEEPS_FAILING(name=action.name, failure=clip(seen.text, 600))
    return f"{failed} {seen.fix}".strip()


def why_idle(steps: Sequence[Step]) -> str | None:
    """Step after step of calls that were all made before, and that gave nothing new."""

    def outcomes(some: Sequence[Step]) -> set[tuple[str, str]]:
        return {(str(each.action), each.text if each.ok else "") for each in _seen(some)}

    earlier, last = steps[:-MAX_IDLE_STEPS], steps[-MAX_IDLE_STEPS:]
    if not all(step.actions for step in last) or not outcomes(last) <= outcomes(earlier):
        return None
    return why_it_failed_last(steps) or say.IDLE(times=MAX_IDLE_STEPS)


def _seen(steps: Sequence[Step]) -> list[Observation]:
    return [each for step in steps for each in step.observations]


def _record(seen: Observation, tools: Tools) -> ToolRecord:
    tool = tools.get(seen.action.name) if seen.action else None
    return resolve(tool) if tool else ToolRecord({}, set(), False)  # it has since been removed
