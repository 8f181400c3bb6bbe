"""A yes is for one action, with the values that were shown. `str(action)` is its identity."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from first_agent.events import LATER, Action, Notice, Started, Tool
from first_agent.functions.approval import verdict_on
from first_agent.functions.signatures import check_arguments, resolve, with_defaults
from first_agent.loop import messages as say
from first_agent.loop.run import Run, current_run
from first_agent.origins.arguments import DEFAULT
from first_agent.support.background import Stopped, stop_if_told
from first_agent.support.context import announce, running
from first_agent.support.errors import ToolError
from first_agent.support.text import clip


def as_shown(run: Run, written: Action) -> Action:
    """The call to make after a late yes.

    A default may come out differently each time, as a new id does. It then keeps the value that
    the user saw. If no call gives what was shown, `approve` will be asked again.
    """
    tool = run.agent.tools.get(written.name)
    if not (run.decided and tool) or "***" in run.turn.shown_as:  # a log hides a key
        return written
    made_anew = {name for name, each in resolve(tool).parameters.items() if each.factory}
    seen = run.decided.arguments
    kept = {name: seen[name] for name in seen if name in written.arguments or name in made_anew}
    calls = (written, replace(written, arguments=kept))
    return next((each for each in calls if _would_be_as_shown(run, each, tool)), written)


def approve_and_start(run: Run, checked: Action) -> bool | str:
    """`checked` has the values that will run, with the tool's defaults."""
    written = run.turn.unanswered[0]
    defaults = {name: DEFAULT for name in checked.arguments if name not in written.arguments}
    checked = replace(checked, unsourced=written.unsourced, origins=written.origins | defaults)
    is_decided = run.verdict is True and _was_shown(run, checked)
    verdict = is_decided or (_for_a_helper(run, checked) if run.tie else _asked(run, checked))
    if verdict is LATER:
        run.pending = checked
        raise Stopped("waiting", None, run.meter)
    if verdict is not True:
        return verdict if isinstance(verdict, str) else False
    run.stop_if_over()  # a limit may have been passed while a person was deciding
    run.agent.state.note(Started(written, approved=True), must_be_saved=bool(run.decided))
    stop_if_told()  # after a cancel the log may be closed, and so may not hold the start
    return True


def _asked(run: Run, action: Action) -> object:
    return verdict_on(action, run.agent.approve)


def _for_a_helper(run: Run, action: Action) -> object:
    """Its question is answered now or never, as the function that runs it cannot be resumed."""
    assert run.tie
    name, top = "/".join(run.tie.path), run.tie.top
    if not run.agent.approve:
        announce(Notice(say.HELPER_HAS_NO_APPROVE(name=name, tool=action.name)))
    verdict = run.tie.at_the_top(partial(_asked, run, replace(action, helper=run.tie.path)))
    if verdict is LATER and run.tie.call.is_open:
        with running(top.agent.state.turn.language):
            raise top.meter.end(say.HELPER_CANNOT_WAIT(name=name, action=clip(str(action), 300)))
    return verdict


def is_asked_again(action: Action) -> bool:
    """Whether this is the waiting action, which `resume(LATER)` has put to `approve` once more."""
    run = current_run.get()
    return bool(run and not action.helper and _was_shown(run, action))


def _was_shown(run: Run, action: Action) -> bool:
    if not run.decided:
        return False
    seen = run.decided.arguments  # a version 2 log leaves out a default of None
    values = {name: x for name, x in action.arguments.items() if x is not None or name in seen}
    return str(Action(action.name, values)) == run.turn.shown_as


def _would_be_as_shown(run: Run, action: Action, tool: Tool) -> bool:
    with suppress(ToolError):
        checked = check_arguments(action.name, tool, action.arguments)
        return _was_shown(run, Action(action.name, with_defaults(tool, checked)))
    return False
