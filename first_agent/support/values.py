"""Any Python value as plain data, which can be shown, compared and stored."""

import dataclasses
import enum
import itertools
import re
from collections.abc import Collection, Iterator, Sequence, Sized
from typing import Any, NamedTuple

from first_agent.support.text import redact

MAX_ITEMS = 20_000
_ITEMS_AT_AN_END = 4_000
_MOST_BYTES = 200


class Excerpt(NamedTuple):
    """The ends of a collection that is too big to read whole. `total` is None if it is unknown."""

    head: list[Any]
    tail: list[Any]
    total: int | None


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
    if isinstance(value, (bytes, bytearray, memoryview)):
        text = as_short_text(value)
        return f"<{len(value):,} bytes>" if text is None else redact(text)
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
    return redact(re.sub(" at 0x[0-9A-Fa-f]+", "", str(value)))  # the same in every process


def as_short_text(data: bytes | bytearray | memoryview) -> str | None:
    """A few plain words, such as a command's output. Any other bytes are a file's contents."""
    text = bytes(data[: _MOST_BYTES + 1]).decode("utf-8", "replace")
    is_plain = "\ufffd" not in text and "".join(text.split()).isprintable()
    return text if is_plain and len(data) <= _MOST_BYTES else None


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


def leaves(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """Each plain value inside lists and dicts, beside the name of its field."""
    if isinstance(value, dict):
        yield from (pair for key, each in value.items() for pair in leaves(each, key))
    elif isinstance(value, list):
        yield from (pair for each in value for pair in leaves(each, name))
    else:
        yield name, value


def defaults_in(value: Any) -> Iterator[Any]:
    """The plain values inside a record that are the defaults of their fields."""
    if isinstance(value, (list, tuple)):
        yield from (found for each in value for found in defaults_in(each))
    declared = getattr(value, "__dataclass_fields__", None) or getattr(
        type(value), "model_fields", {}
    )
    for name, field in declared.items():
        own, is_unset = getattr(value, name), name not in getattr(value, "model_fields_set", [name])
        if is_unset or own == field.default:
            yield from (each for _, each in leaves(plain(own)))
        else:
            yield from defaults_in(own)


def as_words(arguments: Any) -> str:
    return "\n".join(str(each) for _, each in leaves(arguments))
