"""What a boss is told when its tool, or one of the tool's helpers, did not finish."""

from collections.abc import Iterator, Sequence

from first_agent.loop import messages as say
from first_agent.loop.turn import Helper, why_unfinished
from first_agent.protocol.history import as_data
from first_agent.support.text import clip

_LONGEST = 300  # characters of an action


def account_of(helpers: Sequence[Helper], tool_failed: bool, room: int) -> str:
    """Nothing, if all went well. Effects come first, so that only the findings are ever cut."""
    ends = [each.turn.ended for each in helpers if len(each.first.path) == 1]
    in_full = tool_failed or not all(end and end.answer is not None for end in ends)
    effects = [line for each in helpers for line in _effects(each, in_full)]
    findings: list[str] = []
    for helper in [each for each in helpers if in_full and each.is_an_agent]:
        name, end = helper.name, helper.turn.ended
        if end and end.answer is not None:
            findings += [say.HELPER_ANSWERED(name=name, answer=end.answer)] * tool_failed
        elif end:
            effects.append(say.HELPER_STOPPED(name=name, why=why_unfinished(end)))
            found = dict.fromkeys(x.seen.text for x in helper.turn.outcomes.all if x.seen.ok)
            findings += [say.HELPER_FOUND(name=name, text=text) for text in found]
    share = max(room // 3 // (len(findings) or 1), 80)
    lines = [*dict.fromkeys(effects), *(clip(each, share) for each in findings)]
    return as_data("\n".join(["", *lines])) if lines else ""


def _effects(helper: Helper, in_full: bool) -> Iterator[str]:
    """Each action that may have run. In full, also each approved one that did, or never began."""
    for each in helper.turn.outcomes.all:
        named = {"name": helper.name, "action": clip(str(each.action), _LONGEST)}
        if each.seen.may_have_run or (each.was_approved and not each.seen.ok):
            yield say.HELPER_MAY_HAVE_RUN(**named)
        elif in_full and each.was_approved:
            yield say.HELPER_RAN(**named)
        elif in_full and not (each.start or each.action.problem):
            yield say.HELPER_DID_NOT_RUN(**named)
