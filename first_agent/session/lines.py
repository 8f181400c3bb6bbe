"""What is shown of a run, line by line. The terminal and both pages draw these same lines."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from first_agent.events import Action, Observation, Result, Step
from first_agent.session import messages as say
from first_agent.support.text import clip, visible

Kind = Literal["thought", "action", "observation", "failed", "notice", "doubt", "answer", "source"]


class Line(NamedTuple):
    kind: Kind
    text: str
    label: str = ""


def of_step(step: Step, with_answer: bool = True) -> Iterator[Line]:
    if step.reply.typed:
        yield Line("doubt", say.TYPED())
    if step.problem:
        yield Line("action", clip(step.reply.text.strip(), 2_000), say.REPLY())
    elif step.thought:
        yield Line("thought", step.thought, "Thought")
    for action in step.actions:
        yield Line("action", str(action), "Action")
        yield from _guesses(action)
    if step.answer is not None:
        yield Line("action", f"Finish[{clip(step.answer, 200) if with_answer else '…'}]", "Action")
    yield from (Line("notice", say.REPAIRED(what=repair)) for repair in step.repairs)


def of_observation(seen: Observation) -> Iterator[Line]:
    text = str(seen) if seen.answer is None else clip(seen.text, 200)  # the answer follows whole
    yield Line("observation" if seen.ok else "failed", text, "Observation")
    if seen.edited:
        yield Line("doubt", say.EDITED())


def of_result(result: Result) -> Iterator[Line]:
    if result.answer is None:
        yield Line("failed", why_stopped(result), say.STOPPED())
    else:
        yield Line("answer", result.answer, say.ANSWER())
    if result.used_no_tool:
        yield Line("notice", say.USED_NO_TOOL())
    yield from (Line("doubt", say.UNSUPPORTED(part=part)) for part in result.unsupported)
    yield from (Line("source", say.SOURCE(url=url)) for url in result.sources)


def who_asks(action: Action) -> str:
    if action.helper:
        return say.HELPER_WANTS(helper=visible("/".join(action.helper)), name=action.name)
    return say.MODEL_WANTS(name=action.name)


def to_approve(action: Action) -> Iterator[Line]:
    """Characters that would hide or reorder text are spelt out, so that all of a value is seen."""
    for name, value in action.arguments.items():
        lines = value.split("\n") if isinstance(value, str) and "\n" in value else [repr(value)]
        yield Line("action", "\n".join(map(visible, lines)), visible(name))
    yield from _guesses(action)


def why_stopped(result: Result) -> str:
    if result.pending:
        return say.WAITING(action=result.pending)
    return result.error or say.OUT_OF_STEPS()


def why_interrupted(started: Sequence[Action]) -> str:
    may_have_run = (say.MAY_HAVE_RUN(action=clip(str(each), 200)) for each in started)
    return " ".join([say.INTERRUPTED(), *may_have_run])


def _guesses(action: Action) -> Iterator[Line]:
    if action.unsourced:
        yield Line("notice", say.UNSOURCED(names=visible(", ".join(action.unsourced))))
