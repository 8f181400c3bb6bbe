"""Types beyond str, int, float and bool: pydantic checks them, and gives their JSON Schema."""

import datetime
import json
import re
import sys
import types
import typing
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pydantic
import typing_extensions

Schema = dict[str, Any]
_NAMES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
_FORMATS = {"date": "YYYY-MM-DD", "date-time": "YYYY-MM-DDTHH:MM", "time": "HH:MM"}
_LIMITS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "maxLength", "pattern")
_MAX_DEPTH = 8


class Checker:
    """One type. What pydantic cannot make sense of is taken as it comes."""

    def __init__(self, kind: Any) -> None:
        self._adapter: pydantic.TypeAdapter[Any] = pydantic.TypeAdapter(Any)
        self.schema: Schema = {}
        with suppress(pydantic.PydanticUserError, NameError, RecursionError):
            adapter = adapter_for(kind)
            self.schema, self._adapter = adapter.json_schema(), adapter

    def check(self, value: Any) -> Any:
        """The value in its type. A ValueError says which part is wrong."""
        choices = list(_choices(self.schema))
        alike = [each for each in choices if str(each).lower() == str(value).lower()]
        if len(alike) == 1 and self.schema.get("type") != "object":  # "Study" for "study"
            value = alike[0]
        try:
            checked = self._adapter.validate_python(value)
        except pydantic.ValidationError as error:
            raise ValueError(faults(error)) from None
        if _is_misread(value, checked):
            raise ValueError("")
        return checked


def adapter_for(kind: Any) -> "pydantic.TypeAdapter[Any]":
    return pydantic.TypeAdapter(_modern(kind) if sys.version_info < (3, 12) else kind)


def faults(error: pydantic.ValidationError) -> str:
    wrong = error.errors()[:5]
    return "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}".lstrip(": ") for e in wrong)


def describe(schema: Any, root: Schema | None = None, inside: tuple[str, ...] = ()) -> str:
    """A schema as short text, written the way that the model should write the value."""
    if not isinstance(schema, dict) or len(inside) > _MAX_DEPTH:
        return "Any"
    root = root or schema

    def part(inner: Any) -> str:
        return describe(inner, root, (*inside, schema.get("$ref", "")))

    kind = schema.get("type")
    if reference := schema.get("$ref"):
        name = reference.rpartition("/")[2]
        defined = {**root.get("definitions", {}), **root.get("$defs", {})}.get(name, {})
        text = name if reference in inside else part({**defined, "description": ""})
    elif choices := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
        text = " | ".join(json.dumps(each, ensure_ascii=False) for each in choices)
    elif options := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        text = " | ".join(map(part, options))
    elif isinstance(kind, list):
        text = " | ".join(part({**schema, "type": each, "description": ""}) for each in kind)
    elif fields := schema.get("properties"):
        needed = schema.get("required", ())
        shown = (
            f'"{name}": {part(each)}{"" if name in needed else " (optional)"}'
            for name, each in fields.items()
        )
        text = f"{{{', '.join(shown)}}}"
    elif kind == "array":
        text = f"list[{', '.join(map(part, schema.get('prefixItems') or [schema.get('items')]))}]"
    elif kind == "object":
        text = f"dict[str, {part(schema.get('additionalProperties'))}]"
    else:
        text = _NAMES.get(str(kind), "Any")
    notes = [_FORMATS.get(schema.get("format", ""), ""), schema.get("description", "")]
    notes += [f"{limit} {schema[limit]}" for limit in _LIMITS if limit in schema]
    note = " ".join("; ".join(filter(None, notes)).split())
    return f"{text} ({note})" if note else text


def _choices(schema: Schema) -> Iterator[Any]:
    yield from schema.get("enum", ())
    for option in schema.get("anyOf", ()):
        name = option.get("$ref", "").rpartition("/")[2]
        yield from schema.get("$defs", {}).get(name, option).get("enum", ())


def _is_misread(given: Any, got: Any) -> bool:
    """pydantic takes digits for seconds since 1970, and true for 1. No model means that."""
    if isinstance(given, dict):
        fields = got if isinstance(got, dict) else getattr(got, "__dict__", {})
        return any(_is_misread(each, fields.get(name)) for name, each in given.items())
    if isinstance(given, list):
        return isinstance(got, (list, tuple)) and any(map(_is_misread, given, got))
    if isinstance(got, (datetime.date, datetime.time)):
        return re.fullmatch(r"-?[\d.]+", str(given)) is not None
    return isinstance(given, bool) and type(got) in (int, float)


def _modern(kind: Any) -> Any:
    """Before Python 3.12, pydantic takes only the TypedDict of typing_extensions."""
    extensions: Any = typing_extensions
    if typing.is_typeddict(kind):
        fields = {
            name: (
                extensions.Required if name in kind.__required_keys__ else extensions.NotRequired
            )[_modern(each)]
            for name, each in typing.get_type_hints(kind).items()
        }
        return extensions.TypedDict(kind.__name__, fields)
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    modern = tuple(map(_modern, parts))
    if all(new is old for new, old in zip(modern, parts, strict=True)):
        return kind
    return (extensions.Union if origin is types.UnionType else origin)[modern]
