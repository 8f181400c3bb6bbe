"""Carry out an action: get its approval, log its start, set its limits, and report what it gave."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from first_agent.events import LATER, Action, Approve, Observation, Started, Tools
from first_agent.functions.approval import refusal
from first_agent.functions.calling import Call, current_call
from first_agent.functions.results import failure
from first_agent.functions.signatures import check_arguments, find_tool, resolve
from first_agent.loop import consent, repeats
from first_agent.loop import messages as say
from first_agent.loop.checks import review_report
from first_agent.loop.closing import with_its_helpers
from first_agent.loop.holding import hold_or_claim
from first_agent.loop.run import Run
from first_agent.origins.arguments import ID_NAME
from first_agent.protocol.history import call_label
from first_agent.protocol.messages import LAST_STEP
from first_agent.support.background import run_together, stop_if_told
from first_agent.support.context import setting
from first_agent.support.errors import Refused, ToolError, ToolTimeout

UseTool = Callable[[Action, Approve, Call], str]


def overlap_lookups(run: Run, use_tool: UseTool) -> None:
    """If all of the step's calls only read, they start together when the first is asked for."""
    actions, tools = run.turn.unanswered, run.agent.tools
    if len(actions) > 1 and all(_only_reads(each, tools) for each in actions):
        run.stop_if_over()
        for action in actions:  # here, as a log is written from one thread
            run.agent.state.note(Started(action))
        run.lookups = run_together([partial(_outcome, run, use_tool, each) for each in actions])


def get_observation(run: Run, use_tool: UseTool, action: Action) -> Observation:
    """Run the action, unless it is refused or was just done, and add any advice to its result."""
    seen = next((each for each in run.lookups if each.action is action), None)
    seen = seen or _outcome(run, use_tool, action)
    run.decided, step = None, run.turn.steps[-1]
    why = say.TOOL_HAS_ENDED() + ("" if seen.ok else f" {seen.text}")
    with run.hearing:
        seen = with_its_helpers(run.agent, seen, _position(run, action), why)
    if seen.answer is not None:
        last = say.GIVEN_AS_THE_ANSWER()
    else:
        last = LAST_STEP() if run.steps_left == 1 and action is step.actions[-1] else ""
    return replace(seen, label=call_label(action, step), note=seen.note + last)


def _position(run: Run, action: Action) -> int:
    places = (at for at, each in enumerate(run.turn.steps[-1].actions) if each is action)
    return next(places, len(run.turn.steps[-1].observations))


def _outcome(run: Run, use_tool: UseTool, action: Action) -> Observation:
    run.stop_if_over()
    if run.decided and run.verdict is not True and run.verdict is not LATER:
        no = refusal(run.verdict)
        seen = Observation(failure(str(no)), action, ok=False, refusal=no.reason)
    elif action.problem and _is_misread(action, run.agent.tools):
        seen = Observation(failure(action.problem), action, ok=False)
    elif not run.decided and (held := hold_or_claim(run, action)):
        if held.refusal is None:  # it holds all the advice that is needed
            return held
        seen = held
    else:
        doubts = _review_what_it_saves(run, action)
        seen = _called(run, use_tool, action)
        if doubts and seen.ok:
            return replace(seen, note=f" ({doubts})")
    return seen if seen.answer else replace(seen, note=_advice(run, action, seen))


def _review_what_it_saves(run: Run, action: Action) -> str:
    """Before anyone is asked to approve it."""
    tool = run.agent.tools.get(action.name)
    report_in = resolve(tool).report_in if tool and not (action.problem or run.decided) else None
    return review_report(run, report_in(action.arguments)) if report_in else ""


def _called(run: Run, use_tool: UseTool, action: Action) -> Observation:
    state, tool = run.agent.state, run.agent.tools.get(action.name)
    if _only_reads(action, run.agent.tools):
        if action not in run.turn.started:
            state.note(Started(action))
        stop_if_told()
    elif not (tool and resolve(tool).asks_first()):
        consent.start(run, action)
    seconds = run.limits.tool_seconds or (math.inf if run.limits.seconds else None)
    size = state.window.result_bytes(len(run.turn.steps[-1].actions))
    call = Call(seconds, size, action.name, _position(run, action))
    to_make = run.decided.call_to_make(action, tool) if run.decided and tool else action
    with setting(current_call, call):
        text = use_tool(to_make, partial(consent.approve_and_start, run), call)
    run.meter.check_ended()  # a tool may have caught the stop of one of its helpers
    return observation_of(action, text, call, run.agent.tools)


def observation_of(action: Action, text: str, call: Call, tools: Tools) -> Observation:
    error = call.error
    return Observation(
        str(text),
        action,
        ok=error is None,
        may_have_run=isinstance(error, ToolTimeout) and not _only_reads(action, tools),
        fix=error.fix if isinstance(error, ToolError) else "",
        refusal=error.reason if isinstance(error, Refused) else None,
        answer=call.answer,
        sources=call.sources,
        files=call.files,
        part=call.part,
        sum=call.sum,
    )


def _advice(run: Run, action: Action, seen: Observation) -> str:
    if reminder := repeats.reminder(action, seen.text, run.turn.steps[:-1], run.agent.tools):
        return reminder
    if action.unsourced and not (seen.ok or action.problem) and seen.refusal is None:
        return say.NOBODY_GAVE(names=", ".join(action.unsourced))
    ids = [name for name in action.unsourced if seen.ok and ID_NAME.search(name)]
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
