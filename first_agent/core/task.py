"""One task of an eval suite. A subclass may bring a world of its own, and judge more."""

from typing import Literal

import pydantic

from first_agent.core import messages as say
from first_agent.events import Result, Tools


class Task(pydantic.BaseModel, extra="forbid", frozen=True, str_strip_whitespace=True):
    version: Literal[1] = 1
    question: str = pydantic.Field(min_length=1)
    contains: tuple[str, ...] = ()

    def world(self, seed: str) -> Tools:
        """Simulated tools, made up for this task."""
        return {}

    def fault(self, result: Result, seed: str) -> str | None:
        """Why the result is wrong, or None if it is right."""
        if result.answer is None:
            return say.NOT_FINISHED(why=result.error or result.status)
        lacking = (text for text in self.contains if text.lower() not in result.answer.lower())
        return next((say.LACKS(fact=text) for text in lacking), None)
