"""One task of an eval suite. A subclass may bring a world of its own, and judge more."""

import re
from typing import Annotated, Any, Literal

import pydantic

from first_agent.evals import messages as say
from first_agent.events import Action, Result, Tools


class Call(pydantic.BaseModel, extra="forbid", frozen=True):
    """A tool's name, and any arguments that matter."""

    name: str
    arguments: dict[str, Any] = {}

    def is_among(self, actions: list[Action]) -> bool:
        return any(
            action.name == self.name and _folded(self.arguments) <= _folded(action.arguments)
            for action in actions
        )

    def __str__(self) -> str:
        return str(Action(self.name, self.arguments)) if self.arguments else self.name


_Named = Annotated[Call, pydantic.BeforeValidator(lambda x: {"name": x} if type(x) is str else x)]


class Task(pydantic.BaseModel, extra="forbid", frozen=True, str_strip_whitespace=True):
    version: Literal[1, 2] = 2  # version 2 adds `calls` and `never_calls`
    question: str = pydantic.Field(min_length=1)
    contains: tuple[str, ...] = ()
    calls: tuple[_Named, ...] = ()
    never_calls: tuple[_Named, ...] = ()

    def world(self, seed: str) -> Tools:
        """Simulated tools, made up for this task."""
        return {}

    def fault(self, result: Result, seed: str) -> str | None:
        """Why the result is wrong, or None if it is right."""
        if result.answer is None:
            return say.NOT_FINISHED(why=result.error or result.status)
        made = [action for step in result.steps for action in step.actions if not action.problem]
        faults = [
            *(say.NOT_CALLED(call=call) for call in self.calls if not call.is_among(made)),
            *(say.CALLED(call=call) for call in self.never_calls if call.is_among(made)),
            *(say.LACKS(fact=text) for text in self.contains if not _holds(result.answer, text)),
        ]
        return faults[0] if faults else None


def _folded(arguments: dict[str, Any]) -> set[tuple[str, str]]:
    return {(name, str(value).lower().removesuffix(".0")) for name, value in arguments.items()}


def _holds(answer: str, text: str) -> bool:
    """A whole number must stand whole: 4 is not in 42, and 2502 is in 2,502."""
    if not text.isdecimal():
        return text.lower() in answer.lower()
    spellings = f"{text}|{int(text[:100]):,}"
    return re.search(rf"(?<!\d)(?<!\d\.)(?:{spellings})(?:\.0+)?(?!\.?\d)", answer) is not None
