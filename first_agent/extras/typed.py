"""An answer as a Python value: the model is shown the type, and corrected until its answer fits."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import pydantic

from first_agent.agent import Agent
from first_agent.core.context import running
from first_agent.core.history import request_line
from first_agent.core.language import language_of
from first_agent.core.schemas import adapter_for, describe, faults
from first_agent.core.second_chance import Insisting
from first_agent.events import Example, Observation, Result, Tools
from first_agent.extras import messages as say

T = TypeVar("T")
_FENCE = re.compile(r"\A`+(?:json)?|`+\Z")
_EXAMPLE_FORM = '{"item": str, "count": int}'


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

    def checked(
        answer: str, history: Sequence[str], seen: Sequence[Observation]
    ) -> Mapping[str, str]:
        try:
            _value(adapter, answer)
        except pydantic.ValidationError as error:
            return Insisting({faults(error): say.WRONG_FORM(faults=faults(error), form=form)})
        return review(answer, history, seen) if review else {}

    def with_one_more(tools: Tools) -> list[Example]:
        """Only after a wrong form: shown sooner, it makes a small model answer with no lookup."""
        given = list(examples(tools))
        is_record = form.startswith("{")  # a bare value in an example is copied as the answer
        if not (given and is_record and any(step.unsupported for step in agent.turn.steps)):
            return given
        asked = f"{say.TYPED_REQUEST()} {say.IN_THIS_FORM(form=_EXAMPLE_FORM)}"
        return [*given, (request_line(asked), say.TYPED_REPLY.in_use)]

    agent.review, agent.examples = checked, with_one_more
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


def _value(adapter: "pydantic.TypeAdapter[Any]", answer: str) -> Any:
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
