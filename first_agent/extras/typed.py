"""An answer as a Python value: the model is shown the type, and corrected until its answer fits."""

from collections.abc import Iterator
from typing import TypeVar

from first_agent.agent import Agent
from first_agent.events import Example, Result
from first_agent.extras import messages as say
from first_agent.functions.results import failure
from first_agent.functions.schemas import Checker, describe
from first_agent.loop.forms import Form, faults_by, value_of
from first_agent.loop.messages import NOT_JSON, WRONG_FORM
from first_agent.protocol.history import OBSERVATION, request_line, step_text
from first_agent.support.context import running
from first_agent.support.language import language_of

T = TypeVar("T")


class NoAnswer(Exception):
    """The run ended with no answer of the type. `result` shows what happened."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result


def run_typed(agent: Agent, request: str, kind: type[T]) -> T:
    """Like `agent.run`, but gives a valid `kind` or raises NoAnswer. Each try costs a step."""
    checker = Checker(kind, strictly=True)
    wanted, faults = describe(checker.schema), faults_by(checker.check_json, checker.schema)
    before = agent.state.turn.language if agent.prompt_history else None
    language = agent.language or language_of(request, before)  # by the words without the form
    with running(language):
        asking = say.IN_THIS_FORM(form=wanted)
        agent.state.next_form = Form(
            faults, checker.schema, asking, language, (*_corrections(wanted),)
        )
        try:
            result = agent.run(f"{request} {asking}")
        finally:
            agent.state.next_form = None
        if result.answer is None:
            last_faults = "; ".join(x for step in result.steps[-1:] for x in step.unsupported)
            raise NoAnswer(say.NO_ANSWER(why=result.error or last_faults or result.status), result)
        try:
            value: T = value_of(result.answer, checker.check_json)
        except ValueError as error:
            raise NoAnswer(say.NO_ANSWER(why=error), result) from None
        return value


def _corrections(wanted: str) -> Iterator[Example]:
    """Answers in words, put right. A small model leans towards the last, so the nearest is last."""
    for form, words, value in sorted(say.TYPED_EXAMPLES, key=lambda each: each[0][0] == wanted[0]):
        history = [
            request_line(f"{say.TYPED_REQUEST()} {say.IN_THIS_FORM(form=form)}"),
            step_text("", answer=words()),
            OBSERVATION + failure(WRONG_FORM(faults=NOT_JSON(), form=form)),
        ]
        yield "\n".join(history), step_text(say.TYPED_THOUGHT(), answer=value)
