"""Types beyond str, int, float and bool: pydantic checks them, and gives their JSON Schema."""

import datetime
import itertools
import json
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import pydantic

from first_agent.functions import messages as say

Schema = dict[str, Any]
_NAMES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
_FORMATS = {"date": "YYYY-MM-DD", "date-time": "YYYY-MM-DDTHH:MM", "time": "HH:MM"}
_LIMITS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "maxLength", "pattern")
_MAX_DEPTH, _MAX_REFERENCES = 20, 500
_building = threading.RLock()


class Checker:
    """One type. What pydantic cannot make sense of is taken as it comes, unless `strictly`."""

    def __init__(self, kind: Any, strictly: bool = False) -> None:
        self._adapter: pydantic.TypeAdapter[Any] = pydantic.TypeAdapter(Any)
        self.schema: Schema = {}
        with suppress(*() if strictly else (pydantic.PydanticUserError, NameError, RecursionError)):
            adapter = _adapter_for(kind)
            self.schema, self._adapter = adapter.json_schema(), adapter

    def check(self, value: Any) -> Any:
        """The value in its type. A ValueError says which part is wrong."""
        value = as_chosen(value, self.schema)
        return self._checked(value, lambda: self._adapter.validate_python(value))

    def check_json(self, text: str) -> Any:
        checked = self._checked(json.loads(text), lambda: self._adapter.validate_json(text))
        if stray := _strays(json.loads(text), self.schema, self.schema):
            raise ValueError(say.NOT_IN_THE_FORM(names=", ".join(stray)))
        return checked

    def _checked(self, given: Any, validate: Callable[[], Any]) -> Any:
        try:
            checked = validate()
        except pydantic.ValidationError as error:
            raise ValueError(faults(error)) from None
        if _is_misread(given, checked):
            raise ValueError(say.MISREAD())
        return checked


def as_chosen(value: Any, schema: Schema) -> Any:
    """The choice "study" for "Study"."""
    alike = [each for each in _choices(schema) if str(each).lower() == str(value).lower()]
    return alike[0] if len(alike) == 1 and schema.get("type") != "object" else value


def resolved(schema: Any, root: Schema) -> Any:
    """What a $ref points to, with the keys that stand beside it. It may be any pointer."""
    for _ in range(_MAX_DEPTH):
        if not isinstance(schema, dict) or not isinstance(pointer := schema.get("$ref"), str):
            break
        target: Any = root if pointer.startswith("#") else {}
        for name in unquote(pointer).split("/")[1:]:
            fields = dict(enumerate(target)) if isinstance(target, list) else target
            key = int(name) if isinstance(target, list) and name.isdecimal() else name
            key = key.replace("~1", "/").replace("~0", "~") if isinstance(key, str) else key
            target = fields.get(key, {}) if isinstance(fields, dict) else {}
        beside = {key: value for key, value in schema.items() if key != "$ref"}
        schema = {**(target if isinstance(target, dict) else {}), **beside}
        if "description" not in beside and "properties" in schema:
            schema.pop("description", None)  # a class's docstring
    return schema


def written_out(schema: Any) -> Any:
    """With each $ref replaced by its target, since servers drop or refuse them. A circle is cut."""
    return _written_out(schema, schema, (), itertools.count())


def _written_out(schema: Any, root: Schema, inside: tuple[str, ...], count: Iterator[int]) -> Any:
    if isinstance(schema, list):
        return [_written_out(each, root, inside, count) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if isinstance(pointer := schema.get("$ref"), str):
        schema = resolved(schema, root)
        if pointer in inside or next(count) > _MAX_REFERENCES or len(inside) > _MAX_DEPTH:
            return {"type": schema.get("type", "object"), "description": _again(pointer)}
        inside = (*inside, pointer)
        schema.pop("$ref", None)  # a reference that points at itself
    whole = {}
    for key, part in schema.items():
        if key in ("properties", "patternProperties") and isinstance(part, dict):
            whole[key] = {
                name: _written_out(each, root, inside, count) for name, each in part.items()
            }
        elif key not in ("$defs", "definitions", "title", "$schema", "discriminator"):
            is_data = key in ("enum", "const", "default", "examples")
            whole[key] = part if is_data else _written_out(part, root, inside, count)
    return whole


def _again(pointer: str) -> str:
    return f"another {pointer.rpartition('/')[2].replace('#', 'object')}, in the same form"


def faults(error: pydantic.ValidationError) -> str:
    wrong = error.errors()[:5]
    return "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}".lstrip(": ") for e in wrong)


def describe(schema: Any) -> str:
    """A schema as short text, written the way that the model should write the value."""
    return _described(written_out(schema))


def _described(schema: Any) -> str:
    if not isinstance(schema, dict):
        return "Any"
    kind = schema.get("type")
    if choices := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
        text = " | ".join(json.dumps(each, ensure_ascii=False) for each in choices)
    elif options := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        text = " | ".join(map(_described, options))
    elif isinstance(kind, list):
        text = " | ".join(_described({**schema, "type": each, "description": ""}) for each in kind)
    elif (fields := schema.get("properties")) and isinstance(fields, dict):
        needed = required_in(schema)
        shown = (
            f'"{name}": {_described(each)}{"" if name in needed else " (optional)"}'
            for name, each in fields.items()
        )
        text = f"{{{', '.join(shown)}}}"
    elif kind == "array":
        items = schema.get("prefixItems") or [schema.get("items")]
        text = f"list[{', '.join(map(_described, items))}]"
    elif kind == "object":
        text = f"dict[str, {_described(schema.get('additionalProperties'))}]"
    else:
        text = _NAMES.get(str(kind), "Any")
    notes = [_FORMATS.get(str(schema.get("format")), ""), str(schema.get("description") or "")]
    notes += [f"{limit} {schema[limit]}" for limit in _LIMITS if limit in schema]
    note = " ".join("; ".join(filter(None, notes)).split())
    return f"{text} ({note})" if note else text


def required_in(schema: Schema) -> list[str]:
    """Draft 3 wrote `"required": true` inside each field."""
    return names if isinstance(names := schema.get("required"), list) else []


def _strays(given: Any, schema: Any, root: Schema) -> list[str]:
    """The keys of an object that has none of its form's own, which pydantic would read as empty."""
    schema = resolved(schema, root)
    if not isinstance(schema, dict) or not isinstance(given, (dict, list)):
        return []
    if options := schema.get("anyOf") or schema.get("oneOf"):
        kind = "object" if isinstance(given, dict) else "array"
        alike = (each for each in options if resolved(each, root).get("type", kind) == kind)
        return min((_strays(given, each, root) for each in alike), key=len, default=[])
    if isinstance(given, list):
        return [key for each in given for key in _strays(each, schema.get("items"), root)]
    fields, others = schema.get("properties", {}), schema.get("additionalProperties")
    if fields and not others and fields.keys().isdisjoint(given):
        return list(given)
    return [key for name in given for key in _strays(given[name], fields.get(name, others), root)]


def _choices(schema: Schema) -> Iterator[Any]:
    for option in (schema, *schema.get("anyOf", ())):
        if isinstance(option := resolved(option, schema), dict):
            yield from option.get("enum", ())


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


def _adapter_for(kind: Any) -> "pydantic.TypeAdapter[Any]":
    """Before Python 3.12, pydantic refuses typing.TypedDict at any depth, over a detail of generic
    inheritance. It has no setting for this, only a flag, which is put back at once."""
    adapter = pydantic.TypeAdapter  # which loads the module that has the flag
    flags = getattr(sys.modules.get("pydantic._internal._generate_schema"), "__dict__", {})
    with _building:
        before, flags["_SUPPORTS_TYPEDDICT"] = flags.get("_SUPPORTS_TYPEDDICT"), True
        try:
            return adapter(kind)
        finally:
            flags["_SUPPORTS_TYPEDDICT"] = before
