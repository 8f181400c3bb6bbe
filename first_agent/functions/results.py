"""What a tool returned or raised, as the text that the model reads."""

import dataclasses
import enum
import itertools
import sysconfig
import traceback
from collections.abc import Collection, Iterator, Sequence, Sized
from pathlib import Path
from typing import Any

from first_agent.events import Notice
from first_agent.functions import messages as say
from first_agent.functions.calling import MAX_ITEMS
from first_agent.functions.clipping import CHARACTERS, Excerpt, clipped
from first_agent.protocol.history import as_data
from first_agent.support.context import announce
from first_agent.support.errors import log_traceback
from first_agent.support.text import printable_lines, redact

_ITEMS_AT_AN_END = 4_000


class Failure(str):
    """The text of a call that failed. To the model it is text like any other."""


def failure(cause: str, size: int | None = None) -> Failure:
    return Failure(_fit(printable_lines(say.ERROR(cause=cause)), size))


def raised(name: str, error: BaseException, size: int | None) -> Failure:
    """The model is told the error, and the user the line of their own code that raised it."""
    log_traceback(f"The tool {name} raised an exception.", error)
    frames = traceback.extract_tb(error.__traceback__)
    libraries = ("<", *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
    ours = (str(Path(__file__).parents[1] / each) for each in ("functions", "support"))
    others = (*libraries, *ours)
    if own := [each for each in frames[1:] if not each.filename.startswith(others)]:
        announce(Notice(say.RAISED_AT(name=name, file=own[-1].filename, line=own[-1].lineno)))
    advice = say.WRONG_THREAD() if "same thread" in str(error) else ""  # SQLite's words
    cause = say.TOOL_RAISED(name=name, error=f"{type(error).__name__}: {error}")
    return failure(cause + advice, size)


def result_text(result: Any, size: int | None) -> str:
    try:
        value = plain(result)
    except RecursionError:  # it holds itself
        value = str(result)
    if not isinstance(value, (dict, list, Excerpt)):
        value = printable_lines("" if value is None else str(value)).strip() or say.NO_OUTPUT()
    return _fit(value, size)


def plain(value: Any) -> Any:
    """Text, numbers, lists and dicts: what the value holds, and not its repr."""
    if isinstance(value, enum.Enum):
        return plain(value.value)
    if isinstance(value, str):
        return redact(value)  # before it is cut, so that no half of a key is kept
    if value is None or isinstance(value, (int, float)):
        return value
    if isinstance(value, Excerpt):
        return value._replace(head=list(map(plain, value.head)))
    if isinstance(value, (bytes, bytearray)):
        return redact(value.decode("utf-8", "replace"))
    if hasattr(value, "to_csv"):
        return _table(value)
    for convert in ("model_dump", "_asdict", "tolist"):  # pydantic, named tuples, numpy
        if hasattr(type(value), convert):
            return plain(getattr(value, convert)())
    if hasattr(type(value), "keys"):  # a database row is no Mapping
        return {str(plain(key)): plain(value[key]) for key in value.keys()}  # noqa: SIM118
    if isinstance(value, (Collection, Iterator)):
        return _items(value)
    if dataclasses.is_dataclass(value) and type(value).__str__ is object.__str__:
        shown = (each.name for each in dataclasses.fields(value) if each.repr)
        return {name: plain(getattr(value, name)) for name in shown}
    if str(value) == object.__repr__(value) and hasattr(value, "__dict__"):
        return plain({name: each for name, each in vars(value).items() if name[0] != "_"})
    return redact(str(value))


def _items(values: Any) -> Any:
    if isinstance(values, (set, frozenset)):  # whose own order changes from run to run
        values = sorted(values, key=repr)
    count = len(values) if isinstance(values, Sized) else None
    if count is not None and count <= MAX_ITEMS:
        return list(map(plain, values))
    head = list(map(plain, itertools.islice(values, _ITEMS_AT_AN_END)))
    if count is None and len(head) < _ITEMS_AT_AN_END:
        return head
    last = (
        itertools.islice(reversed(values), _ITEMS_AT_AN_END) if isinstance(values, Sequence) else ()
    )
    return Excerpt(head, list(map(plain, last))[::-1], count)


def _table(frame: Any) -> Any:
    """A data frame's own text leaves out columns and cuts cells."""
    if len(frame) <= 10 * MAX_ITEMS:
        return frame.to_csv()
    head, tail = (end(_ITEMS_AT_AN_END).to_csv().splitlines() for end in (frame.head, frame.tail))
    return Excerpt(head, tail[1:], len(frame) + 1)


def _fit(value: Any, size: int | None) -> str:
    text = clipped(value, size or CHARACTERS)
    if size and (used := len(text.encode("utf-8", "replace"))) > size:  # as with Chinese
        text = clipped(value, size * len(text) // used)
    return as_data(text)
