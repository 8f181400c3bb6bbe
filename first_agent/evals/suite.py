"""A suite is a JSON Lines file with one task on each line."""

import json
from pathlib import Path
from typing import TypeVar

import pydantic

from first_agent.evals import messages as say
from first_agent.evals.task import Task
from first_agent.support.context import current_language
from first_agent.support.errors import UsageError
from first_agent.support.files import read_text
from first_agent.support.text import json_object, one_line

T = TypeVar("T", bound=Task)


def read_suite(path: Path, kind: type[T]) -> tuple[list[T], list[str]]:
    """The sound tasks, and a message for each line that is not one."""
    tasks, faults = [], []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            tasks.append(kind.model_validate_json(_with_its_pages(line, path)))
        except UsageError as error:
            faults.append(say.BAD_TASK(path=path, line=number, why=error))
        except pydantic.ValidationError as error:
            faults.append(say.BAD_TASK(path=path, line=number, why=one_line(_why(error), 200)))
    if not tasks:
        raise UsageError("\n".join([say.NO_TASKS(path=path), *faults[:3]]))
    return tasks, faults


def _why(error: pydantic.ValidationError) -> str:
    """pydantic speaks only English."""
    first = error.errors()[0]
    own = first["msg"].removeprefix("Value error, ")
    if first["type"] != "value_error" and current_language() == "zh":
        choices = first.get("ctx", {}).get("expected", "").replace(" or ", " 或 ")
        own = say.IN_CHINESE.get(first["type"], say.IN_CHINESE[""]) + choices
    return " ".join([*map(str, first["loc"]), own])


def _with_its_pages(line: str, suite: Path) -> str:
    """`web` may name a JSON file beside the suite, so that many tasks can share their pages."""
    task = json_object(line) or {}
    if not str(task.get("web")).endswith(".json"):
        return line
    if not (pages := json_object(read_text(suite.parent / task["web"]))):
        raise UsageError(say.BAD_PAGES(name=task["web"]))
    return json.dumps(task | {"web": pages})
