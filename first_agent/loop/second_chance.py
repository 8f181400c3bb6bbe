"""Replies that are sent back once, and accepted after that: plain prose, and a doubtful answer."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from first_agent.events import Observation, Step
from first_agent.loop import messages as say
from first_agent.protocol.history import is_request, step_text
from first_agent.support.errors import ModelError
from first_agent.support.text import one_line

Review = Callable[[str, Sequence[str], Sequence[Observation]], Mapping[str, str]]
"""(answer, prompt_history, this run's Observations) → {doubtful part: what to tell the model}."""
# How a program writes an error, where a model writes a sentence.
_ERROR_SHAPE = re.compile(
    r"""  \W? (?:\w+[ ])? [\w.]{0,60} (?i:error|exception|错误) (?:[ ]code)? (?:[ ]\d+)? [:：\]]
        | (?:HTTP\S*[ ])? [45]\d\d (?:[ ][A-Z][a-z]+){1,4} (?:\Z|[.:\n])  # a status line
        | <(?i:!doctype|html)                                            # a proxy's page
    """,
    re.VERBOSE,
)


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
    """An error that neither the user nor a tool has shown comes from a broken server."""
    request = next(filter(is_request, reversed(history)), "")
    results = [seen.text for each in earlier for seen in each.observations if seen.action]
    shape = _ERROR_SHAPE.match(prose)
    if shape and not any(shape[0] in text for text in (request, *results)):
        raise ModelError(say.ERROR_AS_TEXT(text=one_line(prose, 300)))
