"""Carry out an action: get its approval, log its start, set its limits, and report what it gave."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from first_agent.events import LATER, Action, Approve, Observation, Started, Tools
from first_agent.functions.approval import is_refusal, refusal
from first_agent.functions.calling import Call, current_call
from first_agent.functions.results import Failure, failure
from first_agent.functions.signatures import check_arguments, find_tool, resolve
from first_agent.loop import consent, repeats
from first_agent.loop import messages as say
from first_agent.loop.account import account_of
from first_agent.loop.guesses import ID_NAME
from first_agent.loop.run import Run
from first_agent.protocol.history import call_label
from first_agent.protocol.messages import LAST_STEP
from first_agent.support.background import run_together
from first_agent.support.context import setting
from first_agent.support.errors import ToolError
from first_agent.support.text import clip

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
    if seen.answer is not None:
        note = say.GIVEN_AS_THE_ANSWER()
    else:
        heard = run.agent.state.ledger.heard_in(_position(run, action))
        room = run.agent.state.window.result_bytes(len(step.actions))
        last = LAST_STEP() if run.steps_left == 1 and action is step.actions[-1] else ""
        note = seen.note + account_of(heard, not seen.ok, room) + last
    return replace(seen, label=call_label(action, step), note=note)


def _position(run: Run, action: Action) -> int:
    places = (at for at, each in enumerate(run.turn.steps[-1].actions) if each is action)
    return next(places, len(run.turn.steps[-1].observations))


def _outcome(run: Run, use_tool: UseTool, action: Action) -> Observation:
    run.stop_if_over()
    steps, tools = run.turn.steps, run.agent.tools
    if run.decided and run.verdict is not True and run.verdict is not LATER:
        return _advised(run, action, failure(refusal(run.verdict)))
    if action.problem and _is_misread(action, tools):
        return _advised(run, action, failure(action.problem))
    if not run.decided and (before := repeats.held_back(action, steps, tools)):
        if before.may_have_run:
            return Observation(str(failure(say.MAY_HAVE_RUN())), action, ok=False)
        return _advised(run, action, Failure(before.text))
    if not run.decided and (done := repeats.done_already(action, steps, tools)):
        told = failure(say.DONE_ALREADY(result=clip(done.text, 300)))
        return Observation(str(told), action, ok=False)
    return _called(run, use_tool, action)


def _called(run: Run, use_tool: UseTool, action: Action) -> Observation:
    state, tools = run.agent.state, run.agent.tools
    record = resolve(tools[action.name]) if action.name in tools else None
    if not ((record and record.needs_approval) or action in run.turn.started):
        state.note(Started(action), must_be_saved=bool(run.decided))
    seconds = run.limits.tool_seconds or (math.inf if run.limits.seconds else None)
    size = state.window.result_bytes(len(run.turn.steps[-1].actions))
    call = Call(seconds, size, action.name, _position(run, action))
    with setting(current_call, call):
        text = use_tool(
            consent.as_shown(run, action), partial(consent.approve_and_start, run), call
        )
    run.meter.check_ended()  # a tool may have caught the stop of one of its helpers
    return replace(
        _advised(run, action, text),
        may_have_run=call.timed_out and not _only_reads(action, tools),
        fix=call.fix,
        answer=call.answer,
        sources=call.sources,
        files=call.files,
    )


def _advised(run: Run, action: Action, text: str) -> Observation:
    ok = not isinstance(text, Failure)
    return Observation(str(text), action, ok, note=_advice(run, action, text))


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
