"""Replies that are sent back once, and accepted after that: plain prose, and a doubtful answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from first_agent.core import messages as say
from first_agent.core.history import step_text
from first_agent.events import Observation, Step

Review = Callable[[str, Sequence[str], Sequence[Observation]], Mapping[str, str]]
"""(answer, prompt_history, this run's Observations) → {doubtful part: what to tell the model}."""


def vet(
    step: Step, earlier: Sequence[Step], review: Review | None, history: Sequence[str], last: bool
) -> Step:
    if step.prose and any(each.prose for each in earlier):
        text, repairs = step_text("", answer=step.prose), (say.PROSE_AS_ANSWER(),)
        step = replace(step, text=text, answer=step.prose, problem=None, repairs=repairs)
    if step.answer is None or not review:
        return step
    doubts = review(step.answer, history, [seen for each in earlier for seen in each.observations])
    step = replace(step, unsupported=tuple(doubts))
    if doubts and not last and not any(each.unsupported for each in earlier):
        return replace(step, answer=None, problem=" ".join(dict.fromkeys(doubts.values())))
    return step
