"""A suite is a JSON Lines file with one task on each line."""

from pathlib import Path
from typing import Literal

import pydantic

from first_agent.core.errors import UsageError
from first_agent.core.files import read_text
from first_agent.core.text import one_line
from first_agent.locales import settings as say

BUILT_IN = Path(__file__).parents[1] / "travel" / "suite.jsonl"


class Task(pydantic.BaseModel, extra="forbid", frozen=True, str_strip_whitespace=True):
    version: Literal[1] = 1
    question: str = pydantic.Field(min_length=1)
    cities: tuple[str, ...] = pydantic.Field((), max_length=10)  # all that this task's world has
    wants: tuple[Literal["now", "tomorrow", "sight", "admission", "no_tools"], ...] = ()
    contains: tuple[str, ...] = ()


def read_suite(path: Path) -> tuple[list[Task], list[str]]:
    """The sound tasks, and a message for each line that is not one."""
    tasks, faults = [], []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            task = Task.model_validate_json(line)
            needs_cities = {"now", "tomorrow", "sight"}.intersection(task.wants)
            why = say.NEEDS_CITIES() if needs_cities and not task.cities else ""
        except pydantic.ValidationError as error:
            first = error.errors()[0]
            why = one_line(" ".join([*map(str, first["loc"]), first["msg"]]), 200)
        if why:
            faults.append(say.BAD_TASK(path=path, line=number, why=why))
        else:
            tasks.append(task)
    if not tasks:
        raise UsageError("\n".join([say.NO_TASKS(path=path), *faults[:3]]))
    return tasks, faults
