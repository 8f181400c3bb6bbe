"""Replies that are sent back once, and accepted after that: plain prose, and a doubtful answer."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from first_agent.core import messages as say
from first_agent.core.errors import ModelError
from first_agent.core.history import is_request, step_text
from first_agent.core.text import one_line
from first_agent.events import Observation, Step

Review = Callable[[str, Sequence[str], Sequence[Observation]], Mapping[str, str]]
"""(answer, prompt_history, this run's Observations) → {doubtful part: what to tell the model}."""
_FAILURE = re.compile(
    r"error|exception|fail|unavailable|overload|time[ d]*out|too many|rate.limit|quota|unauthori"
    r"|invalid|try again|gateway|错误|出错|失败|异常|繁忙|超时|重试|再试|不足|无效",
    re.IGNORECASE,
)
_LONGEST_ERROR = 600


class Insisting(dict[str, str]):
    """Doubts for which an answer is sent back every time, and not only once."""


def vet(
    step: Step, earlier: Sequence[Step], review: Review | None, history: Sequence[str], last: bool
) -> Step:
    if step.prose and any(each.prose for each in earlier):
        _refuse_error_text(step.prose, earlier, history)
        text, repairs = step_text("", answer=step.prose), (say.PROSE_AS_ANSWER(),)
        step = replace(step, text=text, answer=step.prose, problem=None, repairs=repairs)
    if step.answer is None or not review:
        return step
    doubts = review(step.answer, history, [seen for each in earlier for seen in each.observations])
    step = replace(step, unsupported=tuple(doubts))
    is_first = not any(each.unsupported for each in earlier)
    if doubts and not last and (is_first or isinstance(doubts, Insisting)):
        return replace(step, answer=None, problem=" ".join(dict.fromkeys(doubts.values())))
    return step


def _refuse_error_text(prose: str, earlier: Sequence[Step], history: Sequence[str]) -> None:
    """Text about a failure that neither the user nor a tool spoke of comes from a broken server."""
    request = next(filter(is_request, reversed(history)), "")
    results = [seen.text for each in earlier for seen in each.observations if seen.action]
    is_the_topic = _FAILURE.search(" ".join([request, *results]))
    if len(prose) < _LONGEST_ERROR and _FAILURE.search(prose) and not is_the_topic:
        raise ModelError(say.ERROR_AS_TEXT(text=one_line(prose, 300)))
