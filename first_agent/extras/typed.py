"""An answer as a Python value: the model is shown the type, and corrected until its answer fits."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from first_agent.agent import Agent
from first_agent.events import Example, Observation, Result, Tools
from first_agent.extras import messages as say
from first_agent.functions.results import failure
from first_agent.functions.schemas import Checker, describe
from first_agent.loop.checks import Insisting
from first_agent.loop.run import TypedRequest
from first_agent.loop.state import Form
from first_agent.protocol.history import OBSERVATION, request_line, step_text
from first_agent.support.context import running
from first_agent.support.language import language_of
from first_agent.support.text import only_fence

T = TypeVar("T")
_FENCE = re.compile(r"\A`+(?:json)?|`+\Z")
_IN_FINISH = re.compile(r"\A(?:Action: )?Finish\[(.*)\]\Z", re.DOTALL)
_PYTHONS = {"none": "null", "true": "true", "false": "false"}
_THOUSANDS = re.compile(r"\d,\d{3}(?!\d)")


class NoAnswer(Exception):
    """The run ended with no answer of the type. `result` shows what happened."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result


def run_typed(agent: Agent, request: str, kind: type[T]) -> T:
    """Like `agent.run`, but gives a valid `kind` or raises NoAnswer. Each try costs a step."""
    checker = Checker(kind, strictly=True)
    form = describe(checker.schema)
    corrections: list[Example] = []  # shown sooner, these make the model skip its lookups

    def review(
        answer: str, history: Sequence[str], seen: Sequence[Observation]
    ) -> Mapping[str, str]:
        try:
            _value(checker, answer)
        except ValueError as error:
            corrections[:] = _corrections(form)
            return Insisting({str(error): say.WRONG_FORM(faults=error, form=form)})
        return agent.review(answer, history, seen) if agent.review else {}

    def examples(tools: Tools) -> list[Example]:
        given = agent.examples(tools)
        return [*given, *corrections] if given else []

    language = agent.language or language_of(request)  # from the user's words, without the form
    with running(language):
        typed = TypedRequest(f"{request} {say.IN_THIS_FORM(form=form)}")
        typed.form = Form(language, review, examples)
        result = agent.run(typed)
        if result.answer is None:
            raise NoAnswer(say.NO_ANSWER(why=result.error or result.status), result)
        try:
            value: T = _value(checker, result.answer)
        except ValueError as error:
            raise NoAnswer(say.NO_ANSWER(why=error), result) from None
        return value


def _corrections(wanted: str) -> Iterator[Example]:
    """Answers in words, put right. A small model leans towards the last, so the nearest is last."""
    for form, words, value in sorted(say.TYPED_EXAMPLES, key=lambda each: each[0][0] == wanted[0]):
        history = [
            request_line(f"{say.TYPED_REQUEST()} {say.IN_THIS_FORM(form=form)}"),
            step_text("", answer=words()),
            OBSERVATION + failure(say.WRONG_FORM(faults=say.NOT_JSON(), form=form)),
        ]
        yield "\n".join(history), step_text(say.TYPED_THOUGHT(), answer=value)


def _value(checker: Checker, answer: str) -> Any:
    """A ValueError gives the fault in the first reading."""
    first: ValueError | None = None
    answer = _IN_FINISH.sub(r"\1", answer)  # under function calling, no parser has taken it off
    for reading in _readings(answer, checker.schema):
        try:
            return checker.check_json(reading)
        except ValueError as error:
            first = first or error
    raise first if first and _is_json(_bare(answer)) else ValueError(say.NOT_JSON())


def _readings(answer: str, schema: dict[str, Any]) -> Iterator[str]:
    """As JSON; as text, which needs no quotes in Finish[…]; as a list that shares its brackets."""
    text = _bare(answer)
    if answer.lstrip().startswith(("{", "[", '"')):  # JSON whose text may hold a fence
        yield answer
    yield text
    yield json.dumps(answer)
    # 1,250 could be one number or two, and null does not mean [null].
    has_doubt = _THOUSANDS.search(re.sub(r'"(?:[^"\\]|\\.)*"', "", text)) or text == "null"
    if not has_doubt:
        yield f"[{text}]"


def _bare(answer: str) -> str:
    text = _FENCE.sub("", only_fence(answer)).strip()
    return _PYTHONS.get(text.lower(), text)


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
