"""From a step to its Observations: one for each call, in the order asked."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from first_agent.events import Action, Observation, Step, Tools
from first_agent.functions.approval import has_mark, is_harmless
from first_agent.functions.results import Failure, failure
from first_agent.functions.signatures import check_arguments, find_tool, parameters
from first_agent.loop import messages as say
from first_agent.protocol.history import call_label
from first_agent.protocol.messages import LAST_STEP, REPEATED
from first_agent.repair.messages import INNER_FIRST
from first_agent.support.background import run_together, stop_if_cancelled
from first_agent.support.errors import ToolError
from first_agent.support.text import clip

MAX_SAME_FAILURES = 3


def observations(
    step: Step, earlier: Sequence[Step], tools: Tools, run: Callable[[Action], str]
) -> Iterable[Observation]:
    """Calls overlap only when none of them can change what another sees."""
    if step.problem:
        return [Observation(str(failure(_up_to_date(step.problem, earlier))), ok=False)]

    made_now: list[Observation] = []

    def observe(action: Action) -> Observation:
        stop_if_cancelled()
        is_repeat = any(action in each.actions for each in earlier)
        if _is_misread(action, tools):
            text: str = failure(action.problem or "")
        elif done := _done_already(action, earlier, made_now, tools):
            text, is_repeat = failure(say.DONE_ALREADY(result=clip(done.text, 300))), False
        else:
            text = run(action)
        ok = not isinstance(text, Failure)
        if is_repeat:  # told to use the result of a failed call, a small model invents one
            note = REPEATED() if ok else say.FAILED_AGAIN()
        elif action.unsourced and not ok and not action.problem:
            note = say.NOBODY_GAVE(names=", ".join(action.unsourced))
        else:
            note = ""
        observation = Observation(str(text), action, ok, call_label(action, step), note)
        made_now.append(observation)
        return observation

    if len(step.actions) > 1 and all(is_harmless(action, tools) for action in step.actions):
        return run_together([partial(observe, action) for action in step.actions])
    return map(observe, step.actions)


def before_last_step(seen: Iterable[Observation], step: Step) -> Iterator[Observation]:
    """The step's last Observation tells the model that it must now answer."""
    for number, each in enumerate(seen, 1):
        is_last = number >= len(step.actions)
        yield replace(each, note=each.note + LAST_STEP()) if is_last else each


def why_stuck(steps: Sequence[Step]) -> str | None:
    """The same failure for the third time, with nothing new learnt in between."""
    learnt: set[tuple[str, str]] = set()
    failures: Counter[tuple[str, str]] = Counter()
    if all(each.ok for step in steps[-1:] for each in step.observations):
        return None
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


def cut_short(steps: Sequence[Step]) -> list[Observation]:
    """Close the calls that Ctrl-C or a crash left open. They may have run, so are not rerun."""
    return [
        Observation(str(failure(say.CALL_INTERRUPTED())), action, False, call_label(action, step))
        for step in steps[-1:]
        for action in step.actions[len(step.observations) :]
    ]


def _up_to_date(problem: str, earlier: Sequence[Step]) -> str:
    """The parser knows no history. Asked for a call that it has made, a model goes in circles."""
    for seen in (each for step in reversed(earlier) for each in step.observations if each.ok):
        if problem.endswith(advice := INNER_FIRST(call=seen.action)):
            return problem.removesuffix(advice) + say.INNER_KNOWN(result=clip(seen.text, 300))
    return problem


def _is_misread(action: Action, tools: Tools) -> bool:
    """Whether the parser saw a fault that run_tool would not, such as an argument given twice."""
    if not action.problem:
        return False
    try:
        check_arguments(action.name, find_tool(action.name, tools), action.arguments)
    except ToolError as error:
        return str(error) != action.problem
    return True


def _done_already(
    action: Action, earlier: Sequence[Step], now: list[Observation], tools: Tools
) -> Observation | None:
    """An approved call that has just succeeded runs again only if the model, once told, insists."""
    if action.problem or not has_mark(tools.get(action.name), "needs_approval"):
        return None

    def meaning(call: Action | None) -> object:
        if not call or call.problem or call.name != action.name:
            return None
        tool = tools[call.name]
        defaults = {name: each.default for name, each in parameters(tool).items()}
        return defaults | check_arguments(call.name, tool, call.arguments)

    before = [each for step in earlier for each in step.observations]
    last = [each for each in before if meaning(each.action) == meaning(action)][-1:]
    same_step = [each for each in now if meaning(each.action) == meaning(action)]
    return next((each for each in (*last, *same_step) if each.ok), None)
