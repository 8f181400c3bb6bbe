"""Carry out an action: get its approval, log its start, set its limits, and report what it gave."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from first_agent.events import LATER, Action, Approve, Observation, Started, Tools
from first_agent.functions.approval import is_refusal, refusal, verdict_on
from first_agent.functions.calling import CallLimits
from first_agent.functions.results import Failure, failure
from first_agent.functions.signatures import check_arguments, find_tool, resolve
from first_agent.loop import messages as say
from first_agent.loop import repeats
from first_agent.loop.guesses import ID_NAME
from first_agent.loop.run import Run
from first_agent.loop.state import spelt_values
from first_agent.protocol.history import call_label
from first_agent.protocol.messages import LAST_STEP
from first_agent.support.background import Stopped, run_together, stop_if_told
from first_agent.support.errors import ToolError
from first_agent.support.text import clip

UseTool = Callable[[Action, Approve, CallLimits], str]


def overlap_lookups(run: Run, use_tool: UseTool) -> None:
    """If all of the step's calls only read, they start together when the first is asked for."""
    actions, tools = run.turn.unanswered, run.agent.tools
    if len(actions) > 1 and all(_only_reads(each, tools) for each in actions):
        run.stop_if_over()
        for action in actions:  # here, as a log is written from one thread
            run.agent.state.note(Started(action))
        texts = run_together([partial(_result, run, use_tool, each) for each in actions])
        run.lookups = zip(actions, texts, strict=True)


def get_observation(run: Run, use_tool: UseTool, action: Action) -> Observation:
    """Run the action, unless it is refused or was just done, and add any advice to its result."""
    text = next((text for each, text in run.lookups if each is action), None)
    if text is None:
        text = _result(run, use_tool, action)
    run.decided = None
    ok, step = not isinstance(text, Failure), run.turn.steps[-1]
    note = "" if isinstance(text, _Declined) else _advice(run, action, text)
    if run.steps_left == 1 and action is step.actions[-1]:
        note += LAST_STEP()
    return Observation(str(text), action, ok, call_label(action, step), note)


class _Declined(Failure):
    """The result of a repeat that was not run. It needs no reminder that it is a repeat."""


def _result(run: Run, use_tool: UseTool, action: Action) -> str:
    run.stop_if_over()
    state, tools = run.agent.state, run.agent.tools
    if run.decided and run.verdict is not True and run.verdict is not LATER:
        return failure(refusal(run.verdict))
    if action.problem and _is_misread(action, tools):
        return failure(action.problem)
    if not run.decided and (no := repeats.just_refused(action, run.turn.steps, tools)):
        return Failure(no.text)
    if not run.decided and (done := repeats.done_already(action, run.turn.steps, tools)):
        return _Declined(failure(say.DONE_ALREADY(result=clip(done.text, 300))))
    record = resolve(tools[action.name]) if action.name in tools else None
    if not ((record and record.needs_approval) or action in run.turn.started):
        state.note(Started(action), must_be_saved=bool(run.decided))
    seconds = None if record and record.is_an_agent else run.limits.tool_seconds
    seconds = seconds or (math.inf if run.limits.seconds else None)
    size = state.window.result_bytes(len(run.turn.steps[-1].actions))
    return use_tool(action, partial(_approve_and_start, run), CallLimits(seconds, size))


def _approve_and_start(run: Run, checked: Action) -> bool | str:
    """`checked` has the values that will run, with the tool's defaults."""
    written = run.turn.unanswered[0]
    checked = replace(checked, unsourced=written.unsourced)
    is_decided = run.decided and _has_same_defaults(run.turn.pending_values, checked, written)
    verdict = run.verdict if is_decided else verdict_on(checked, run.agent.approve)
    if verdict is LATER:
        run.pending = checked
        raise Stopped("waiting", None, run.meter)
    if verdict is not True:
        return verdict if isinstance(verdict, str) else False
    run.stop_if_over()  # a limit may have been passed while a person was deciding
    run.agent.state.note(Started(written), must_be_saved=bool(run.decided))
    stop_if_told()  # after a cancel the log may be closed, and so may not hold the start
    return True


def _advice(run: Run, action: Action, text: str) -> str:
    if reminder := repeats.reminder(action, text, run.turn.steps[:-1], run.agent.tools):
        return reminder
    ok = not isinstance(text, Failure)
    if action.unsourced and not (ok or action.problem or is_refusal(text)):
        return say.NOBODY_GAVE(names=", ".join(action.unsourced))
    ids = [name for name in action.unsourced if ok and ID_NAME.search(name)]
    return say.GUESSED_ID(names=", ".join(ids)) if ids else ""


def _only_reads(action: Action, tools: Tools) -> bool:
    if action.name not in tools:
        return False
    record = resolve(tools[action.name])
    return record.read_only and not record.needs_approval


def _is_misread(action: Action, tools: Tools) -> bool:
    """Whether the parser saw a fault that run_tool would not, such as broken JSON."""
    try:
        check_arguments(action.name, find_tool(action.name, tools), action.arguments)
    except ToolError as error:
        return str(error) != action.problem
    return True


def _has_same_defaults(shown: dict[str, str], checked: Action, written: Action) -> bool:
    """If a default has changed since the user approved, they must be asked again."""
    now = spelt_values(checked).items()
    return all(name in written.arguments or shown.get(name, "null") == text for name, text in now)
