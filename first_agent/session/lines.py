"""What is shown of a run, line by line. The terminal and both pages draw these same lines."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from first_agent.events import Action, Figure, Observation, Origin, Result, Step
from first_agent.loop.turn import Turn
from first_agent.session import messages as say
from first_agent.support.text import clip, visible

Kind = Literal[
    "thought",
    "action",
    "observation",
    "failed",
    "notice",
    "doubt",
    "answer",
    "origins",
    "source",
    "file",
]


class Line(NamedTuple):
    kind: Kind
    text: str
    label: str = ""
    origin: Origin | None = None  # of a value that waits for approval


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
    if result.figures:
        yield Line("origins", counted(result.figures))
    counted_already = {each.text for each in result.figures if each.origin.kind == "model"}
    others = (part for part in result.unsupported if part not in counted_already)
    yield from (Line("doubt", say.UNSUPPORTED(part=part)) for part in others)
    yield from (Line("source", say.SOURCE(url=url)) for url in result.sources)
    yield from (Line("file", path, say.FILE()) for path in result.files)


def who_asks(action: Action) -> str:
    if action.helper:
        return say.HELPER_WANTS(helper=visible("/".join(action.helper)), name=action.name)
    return say.MODEL_WANTS(name=action.name)


def to_approve(action: Action) -> Iterator[Line]:
    """Characters that would hide or reorder text are spelt out, so that all of a value is seen."""
    if action.warning:
        yield Line("doubt", visible(action.warning))
    for name, value in action.arguments.items():
        lines = value.split("\n") if isinstance(value, str) and "\n" in value else [repr(value)]
        yield Line(
            "action", "\n".join(map(visible, lines)), visible(name), action.origins.get(name)
        )
    yield from () if action.origins else _guesses(action)  # an earlier release saved no origins


def in_words(origin: Origin) -> str:
    """A few words, in which nothing from outside can pass as ours."""
    own = _models_own(origin.parts)
    if own and len(own) < len(origin.parts):
        return say.SOME_PARTS(parts=visible(clip(", ".join(map(repr, own)), 200)))
    if origin.kind == "calculated":
        return origin.quote
    if len({each.kind for each in origin.parts.values()}) > 1:
        return say.LIST_COMMA().join(dict.fromkeys(map(in_words, origin.parts.values())))
    if origin.edited:
        return say.FROM_AN_EDIT(number=origin.step)
    if origin.kind != "result" or not origin.step:
        return say.ORIGINS[origin.kind]()
    step = say.FROM_STEP(number=origin.step)
    return say.OF_HELPER(origin=step, name=visible(origin.helper)) if origin.helper else step


def counted(figures: Sequence[Figure]) -> str:
    """How many figures have each origin, and for which no passage was found."""
    counts = Counter[str]("edited" if x.origin.edited else x.origin.kind for x in figures)
    kinds = say.ORIGINS | {"edited": say.FROM_EDITS, "model": say.WITH_NO_PASSAGE}
    in_order = sorted(filter(counts.get, kinds), key=lambda kind: kind == "model")
    parts = (say.ORIGIN_COUNT(count=counts[kind], origin=kinds[kind]()) for kind in in_order)
    own = dict.fromkeys(each.text for each in figures if each.origin.kind == "model")
    named = f" ({'; '.join(own)})" if own else ""
    return say.ORIGIN_COUNTS(counts=say.LIST_COMMA().join(parts)) + named


def _models_own(origins: Mapping[str, Origin]) -> list[str]:
    return [written for written, origin in origins.items() if origin.kind == "model"]


def why_stopped(result: Result) -> str:
    if result.pending:
        return say.WAITING(action=result.pending)
    return result.error or say.OUT_OF_STEPS()


def why_interrupted(turn: Turn) -> str:
    """The same before and after a later message has closed its open actions."""
    closed = (x.action for step in turn.steps[-1:] for x in step.observations if x.may_have_run)
    began = [say.MAY_HAVE_RUN(action=clip(str(each), 200)) for each in (*closed, *turn.started)]
    never = (each for each in turn.unanswered if each not in turn.started)
    return " ".join(
        [say.INTERRUPTED(), *began, *(say.NOT_RUN(action=clip(str(x), 200)) for x in never)]
    )


def _guesses(action: Action) -> Iterator[Line]:
    if action.unsourced:
        yield Line("notice", say.UNSOURCED(names=visible(", ".join(action.unsourced))))
