"""What a tool returned or raised, as the text that the model reads."""

import dataclasses
import enum
import itertools
import json
from collections.abc import Collection, Iterator
from typing import Any

from first_agent.functions import messages as say
from first_agent.protocol.history import as_data

MAX_RESULT_CHARACTERS = 4_000


class Failure(str):
    """The text of a call that failed. To the model it is text like any other."""


def failure(cause: str) -> Failure:
    return Failure(_fit(say.ERROR(cause=cause)))


def raised(name: str, error: BaseException) -> Failure:
    advice = say.WRONG_THREAD() if "same thread" in str(error) else ""  # SQLite's words
    return failure(say.TOOL_RAISED(name=name, error=f"{type(error).__name__}: {error}") + advice)


def result_text(result: Any) -> str:
    return _fit(_as_text(result))


def _as_text(result: Any) -> str:
    try:
        value = _plain(result)
    except RecursionError:  # it holds itself
        value = str(result)
    if isinstance(value, (dict, list)):
        return json.dumps(value, ensure_ascii=False)
    return ("" if value is None else str(value)).strip() or say.NO_OUTPUT()


def _plain(value: Any) -> Any:
    """Text, numbers, lists and dicts: what the value holds, and not its repr."""
    if isinstance(value, enum.Enum):
        return _plain(value.value)
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, (bytes, bytearray)):
        return value.decode("utf-8", "replace")
    if hasattr(value, "to_csv"):  # a data frame's own text leaves out columns and cuts cells
        return value.head(MAX_RESULT_CHARACTERS).to_csv()
    for convert in ("model_dump", "_asdict", "tolist"):  # pydantic, named tuples, numpy
        if hasattr(type(value), convert):
            return _plain(getattr(value, convert)())
    if hasattr(type(value), "keys"):  # a database row is no Mapping
        return {str(_plain(key)): _plain(value[key]) for key in value.keys()}  # noqa: SIM118
    if isinstance(value, (Collection, Iterator)):
        return [_plain(each) for each in itertools.islice(value, MAX_RESULT_CHARACTERS)]
    if dataclasses.is_dataclass(value) and type(value).__str__ is object.__str__:
        shown = (each.name for each in dataclasses.fields(value) if each.repr)
        return {name: _plain(getattr(value, name)) for name in shown}
    if str(value) == object.__repr__(value) and hasattr(value, "__dict__"):
        return _plain({name: each for name, each in vars(value).items() if name[0] != "_"})
    return str(value)


def _fit(text: str) -> str:
    # Cleaned before it is cut, and with room to spare, so that no key is cut in half and kept.
    safe = as_data(text[: 2 * MAX_RESULT_CHARACTERS])
    if max(len(safe), len(text) // 2) <= MAX_RESULT_CHARACTERS:
        return safe
    return safe[:MAX_RESULT_CHARACTERS] + say.CLIPPED(limit=MAX_RESULT_CHARACTERS)
