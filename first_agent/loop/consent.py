"""Get a yes for one action, and put its start in the log before it runs."""

from dataclasses import replace
from functools import partial

from first_agent.events import LATER, Action, Notice, Started
from first_agent.functions.approval import verdict_on
from first_agent.loop import messages as say
from first_agent.loop.run import Run, current_run
from first_agent.origins.arguments import DEFAULT, with_its_defaults
from first_agent.support.addresses import addresses_in
from first_agent.support.background import Stopped, blocks_an_event_loop, stop_if_told
from first_agent.support.context import announce, running
from first_agent.support.text import clip
from first_agent.support.values import as_words


def approve_and_start(run: Run, checked: Action) -> bool | str:
    """`checked` has the values that will run, with the tool's defaults."""
    written = run.turn.unanswered[0]
    origins = {name: DEFAULT for name in checked.arguments if name not in written.arguments}
    for name, origin in written.origins.items():
        origins[name] = with_its_defaults(origin, checked.arguments.get(name))
    checked = replace(checked, unsourced=written.unsourced, origins=origins)
    is_decided = run.verdict is True and run.decided and run.decided.is_for(checked)
    verdict = is_decided or _asked(run, checked)
    if verdict is LATER:
        run.pending = checked
        raise Stopped("waiting", None, run.meter)
    if verdict is not True:
        return verdict if isinstance(verdict, str) else False
    run.stop_if_over()  # a limit may have been passed while a person was deciding
    start(run, written, approved=True)
    return True


def start(run: Run, action: Action, approved: bool = False) -> None:
    """For a tool that may have an effect, such as to keep an address that the model made up."""
    written = as_words(action.arguments)
    found = dict.fromkeys(each.text for each in addresses_in(written, bare=True))
    sources = run.sources() if found else None
    own = tuple(each for each in found if sources and not sources.link(each))
    run.agent.state.note(Started(action, approved, own), must_be_saved=bool(run.decided))
    stop_if_told()  # after a cancel the log may be closed, and so may not hold the start


def _asked(run: Run, action: Action) -> object:
    """A helper is answered now or never, as the function that runs it cannot be resumed."""
    if not (link := run.link):
        return verdict_on(action, run.agent.approve)
    name, top = "/".join(link.path), link.top
    if not run.agent.approve:
        announce(Notice(say.HELPER_HAS_NO_APPROVE(name=name, tool=action.name)))
    ask = partial(verdict_on, replace(action, helper=link.path), run.agent.approve)
    verdict = link.at_the_top(lambda: link.is_open and ask())  # it may have queued for the screen
    link.stop_if_cut()
    if verdict is LATER:
        with running(top.agent.state.turn.language):
            cause = say.HELPER_BLOCKS if blocks_an_event_loop() else say.HELPER_CANNOT_WAIT
            why = cause(name=name, action=clip(str(action), 300))
        raise top.meter.end(Stopped("error", why, top.meter))
    return verdict


def is_asked_again(action: Action) -> bool:
    """Whether this is the waiting action, which `resume(LATER)` has put to `approve` once more."""
    run = current_run.get()
    return bool(run and run.decided and not action.helper and run.decided.is_for(action))
