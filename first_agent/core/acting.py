"""From a step to its Observations: one for each call, in the order asked."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from first_agent.core import messages as say
from first_agent.core.approval import is_harmless
from first_agent.core.background import run_together
from first_agent.core.errors import ToolError
from first_agent.core.history import call_label
from first_agent.core.results import Failure, failure
from first_agent.core.signatures import check_arguments, find_tool
from first_agent.events import Action, Observation, Step, Tools


def observations(
    step: Step, earlier: Sequence[Step], tools: Tools, run: Callable[[Action], str]
) -> Iterable[Observation]:
    """Calls overlap only when none of them can change what another sees."""
    if step.problem:
        return [Observation(str(failure(step.problem)), ok=False)]

    def observe(action: Action) -> Observation:
        text = failure(action.problem or "") if _is_misread(action, tools) else run(action)
        note = say.REPEATED() if any(action in each.actions for each in earlier) else ""
        ok = not isinstance(text, Failure)
        return Observation(str(text), action, ok, call_label(action, step), note)

    if len(step.actions) > 1 and all(is_harmless(action, tools) for action in step.actions):
        return run_together([partial(observe, action) for action in step.actions])
    return map(observe, step.actions)


def cut_short(steps: Sequence[Step]) -> list[Observation]:
    """Close the calls that Ctrl-C or a crash left open. They may have run, so are not rerun."""
    return [
        Observation(str(failure(say.CALL_INTERRUPTED())), action, False, call_label(action, step))
        for step in steps[-1:]
        for action in step.actions[len(step.observations) :]
    ]


def _is_misread(action: Action, tools: Tools) -> bool:
    """Whether the parser saw a fault that run_tool would not, such as an argument given twice."""
    if not action.problem:
        return False
    try:
        check_arguments(action.name, find_tool(action.name, tools), action.arguments)
    except ToolError as error:
        return str(error) != action.problem
    return True
