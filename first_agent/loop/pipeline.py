"""A call that a tool makes itself, with `run_tool`. It is shown, logged and a source, as any is."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import Any

from first_agent.events import Action, Approve, Reply, Started, Step, Tools
from first_agent.functions.approval import verdict_on
from first_agent.functions.calling import Call, current_call
from first_agent.functions.results import failure
from first_agent.functions.signatures import resolve
from first_agent.loop.acting import observation_of
from first_agent.loop.holding import is_unknown
from first_agent.loop.messages import MAY_HAVE_RUN
from first_agent.loop.run import current_run
from first_agent.loop.team import BossLink
from first_agent.protocol.history import step_text
from first_agent.support.background import stop_checks
from first_agent.support.context import setting
from first_agent.support.errors import ToolError
from first_agent.support.values import plain


def is_inside_a_tool() -> bool:
    call = current_call.get()
    return bool(current_run.get() and call and call.is_open)


def as_a_step(
    run_tool: Callable[..., str],
    name: str,
    arguments: Mapping[str, Any],
    tools: Tools,
    approve: Approve | None,
    call: Call | None = None,
) -> str:
    run, outer = current_run.get(), current_call.get()
    assert run and outer
    link, action = BossLink(run, outer, name), Action(name, plain(dict(arguments)))
    record = resolve(tools[name]) if name in tools else None

    def start(approved: bool) -> None:
        link.note(Started(action, approved), False)
        run.stop_if_over()

    def approve_and_start(checked: Action) -> Any:
        verdict = link.at_the_top(lambda: verdict_on(checked, approve))
        if verdict is True:
            start(approved=True)
        return verdict

    call = call or Call()
    call.name, call.position, call.clock = name, outer.position, outer.clock
    # A tool that keeps its own time limit does not use up that of the tool around it.
    clock = outer.clock.stopped() if record and record.gives_up_after else nullcontext()
    with setting(stop_checks, (*stop_checks.get(), link.stop_if_cut)), clock:
        run.stop_if_over()
        link.hear(Step(Reply(""), step_text("", [action]), actions=(action,), by_code=True))
        if not (record and record.asks_first()):
            start(approved=False)
        if record and record.asks_first() and is_unknown(run, action, tools[name]):
            call.error = ToolError(MAY_HAVE_RUN())
            text = failure(MAY_HAVE_RUN())
        else:
            with setting(current_call, call):
                text = run_tool(name, arguments, tools, approve_and_start, call)
    link.hear(observation_of(action, text, call, tools))
    return text
