"""What a boss is told when its tool, or one of the tool's helpers, did not finish."""

from collections.abc import Iterator, Sequence

from first_agent.events import Inner, Observation, Result, Started, Step
from first_agent.loop import messages as say
from first_agent.protocol.history import as_data
from first_agent.support.text import clip

_LONGEST = 300  # characters of an action, or of a reason


def account_of(heard: Sequence[Inner], tool_failed: bool, room: int) -> str:
    """Nothing, if all went well. Effects come first, so that only the findings are ever cut."""
    by_run: dict[tuple[str, ...], list[Inner]] = {}
    for each in heard:
        by_run.setdefault(each.runs, []).append(each)
    ends = {run: _result_in(events) for run, events in by_run.items()}
    direct = [end for run, end in ends.items() if len(run) == 1]
    if not heard or (not tool_failed and all(end and end.answer is not None for end in direct)):
        return ""
    effects: list[str] = []
    findings: list[str] = []
    for run, events in by_run.items():
        name, end = "/".join(events[0].path), ends[run]
        effects += _effects(name, events)
        if end and end.answer is not None:
            findings += [say.HELPER_ANSWERED(name=name, answer=end.answer)] * tool_failed
            continue
        why = (end.error or say.NO_STEPS_LEFT()) if end else say.CANCELLED()
        effects.append(say.HELPER_STOPPED(name=name, why=clip(why, _LONGEST)))
        seen = (each.event for each in events)
        found = dict.fromkeys(x.text for x in seen if isinstance(x, Observation) and x.ok)
        findings += [say.HELPER_FOUND(name=name, text=text) for text in found]
    share = max(room // 3 // (len(findings) or 1), 80)
    return as_data("\n".join(["", *effects, *(clip(each, share) for each in findings)]))


def _result_in(events: Sequence[Inner]) -> Result | None:
    return next((each.event for each in events if isinstance(each.event, Result)), None)


def _effects(name: str, events: Sequence[Inner]) -> Iterator[str]:
    """Each approved action that began, and each action that never did."""
    waiting: list[str] = []
    approved: list[str] = []
    for event in (each.event for each in events):
        if isinstance(event, Step):
            waiting += (str(each) for each in event.actions if not each.problem)
        elif isinstance(event, Started) and str(event.action) in waiting:
            waiting.remove(str(event.action))
            approved += [str(event.action)] * event.approved
        elif isinstance(event, Observation) and str(event.action) in approved:
            approved.remove(str(event.action))
            told = say.HELPER_RAN if event.ok else say.HELPER_MAY_HAVE_RUN
            yield told(name=name, action=clip(str(event.action), _LONGEST))
    yield from (say.HELPER_MAY_HAVE_RUN(name=name, action=clip(x, _LONGEST)) for x in approved)
    never = dict.fromkeys(waiting)
    yield from (say.HELPER_DID_NOT_RUN(name=name, action=clip(x, _LONGEST)) for x in never)
