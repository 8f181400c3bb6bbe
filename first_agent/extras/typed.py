"""An answer as a Python value: the model is shown the type, and corrected until its answer fits."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

import pydantic

from first_agent.agent import Agent
from first_agent.events import Example, Observation, Result, Tools
from first_agent.extras import messages as say
from first_agent.functions.results import failure
from first_agent.functions.schemas import adapter_for, describe, faults
from first_agent.loop.second_chance import Insisting
from first_agent.protocol.history import OBSERVATION, request_line, step_text
from first_agent.support.context import running
from first_agent.support.language import language_of

T = TypeVar("T")
_FENCE = re.compile(r"\A`+(?:json)?|`+\Z")
_IN_FINISH = re.compile(r"\A(?:Action: )?Finish\[(.*)\]\Z", re.DOTALL)
_NOT_JSON = "Invalid JSON: expected value at line 1 column 1"  # pydantic's words


class NoAnswer(Exception):
    """The run ended with no answer of the type. `result` shows what happened."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result


def run_typed(agent: Agent, request: str, kind: type[T]) -> T:
    """Like `agent.run`, but gives a valid `kind` or raises NoAnswer. Each try costs a step."""
    adapter = adapter_for(kind)
    form = describe(adapter.json_schema())
    review, examples, language = agent.review, agent.examples, agent.language
    corrections: list[Example] = []  # shown from the start, they teach to answer with no lookup

    def checked(
        answer: str, history: Sequence[str], seen: Sequence[Observation]
    ) -> Mapping[str, str]:
        try:
            _value(adapter, answer)
        except pydantic.ValidationError as error:
            corrections[:] = _corrections(form)
            return Insisting({faults(error): say.WRONG_FORM(faults=faults(error), form=form)})
        return review(answer, history, seen) if review else {}

    def with_corrections(tools: Tools) -> list[Example]:
        given = examples(tools)
        return [*given, *corrections] if given else []

    agent.review, agent.examples = checked, with_corrections
    agent.language = language or language_of(request)  # the form must not change it
    with running(agent.language):
        try:
            result = agent.run(f"{request} {say.IN_THIS_FORM(form=form)}")
        finally:
            agent.review, agent.examples, agent.language = review, examples, language
        try:
            if result.answer is None:
                raise NoAnswer(say.NO_ANSWER(why=result.error or result.status), result)
            value: T = _value(adapter, result.answer)
        except pydantic.ValidationError as error:
            raise NoAnswer(say.NO_ANSWER(why=faults(error)), result) from None
        return value


def _corrections(wanted: str) -> Iterator[Example]:
    """Answers in words, put right. A small model leans towards the last, so the nearest is last."""
    for form, words, value in sorted(say.TYPED_EXAMPLES, key=lambda each: each[0][0] == wanted[0]):
        history = [
            request_line(f"{say.TYPED_REQUEST()} {say.IN_THIS_FORM(form=form)}"),
            step_text("", answer=words()),
            OBSERVATION + failure(say.WRONG_FORM(faults=_NOT_JSON, form=form)),
        ]
        yield "\n".join(history), step_text(say.TYPED_THOUGHT(), answer=value)


def _value(adapter: "pydantic.TypeAdapter[Any]", answer: str) -> Any:
    answer = _IN_FINISH.sub(r"\1", answer)  # under function calling, no parser has taken it off
    text = _FENCE.sub("", answer).strip()
    try:
        return adapter.validate_json(text)
    except pydantic.ValidationError as error:
        # Text needs no quotes in Finish[…], and its brackets may have served as a list's own.
        for other in (json.dumps(answer), f"[{text}]"):
            try:
                return adapter.validate_json(other)
            except pydantic.ValidationError:
                continue
        raise error
