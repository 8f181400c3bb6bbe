"""An MCP tool keeps its JSON Schema: that is what the model is shown, and what checks its call."""

import json
import keyword
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import jsonschema
import referencing

from first_agent.functions.schemas import Schema, as_chosen, describe, required_in, written_out
from first_agent.functions.signatures import ABSENT, PLAIN_TYPES, REQUIRED, Parameter
from first_agent.support.text import one_line

_TYPES = {name: kind for kind, name in PLAIN_TYPES.items()}


def safe_name(name: str, taken: Container[str], prefix: str = "") -> str:
    """A name that Python and the text protocol accept."""
    safe = re.sub(r"\W", "_", f"{prefix}_{name}" if prefix and name in taken else name)
    safe = (safe if safe[:1].isalpha() else f"x{safe}")[:60]
    safe += "_" * keyword.iskeyword(safe)
    numbered = (f"{safe}_{number}" if number > 1 else safe for number in range(1, 10_000))
    return next(each for each in numbered if each not in taken)


@dataclass
class Property(Parameter):
    real_name: str = ""
    written: Schema = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.schema, self.shown_type = self.written, describe(self.written)

    @property
    def takes_null(self) -> bool:
        return self.written.get("nullable") is True or not _fault(None, self.written)

    def check(self, value: Any) -> Any:
        """As it was written if that fits, and else as the number or the choice that it spells."""
        if value is None and not self.required:
            return None
        if isinstance(value, float) and value.is_integer() and self.annotation is int:
            return int(value)
        if not (fault := _fault(value, self.written)):
            return value
        others = [as_chosen(value, self.written)]
        with suppress(ValueError, TypeError, RecursionError):
            others.append(json.loads(value.lower() if value in ("True", "False") else value))
        for other in others:
            if other is not None and not _fault(other, self.written):
                return other
        raise ValueError(fault)


class Arguments:
    """They may lie under `properties`, or under a root $ref, allOf, oneOf or anyOf."""

    def __init__(self, schema: Schema) -> None:
        self._schema, whole = schema, written_out(schema)
        always = [whole, *_branches(whole, "allOf")]
        parts = [*always, *_branches(whole, "oneOf"), *_branches(whole, "anyOf")]
        needed = {name for part in always for name in required_in(part)}
        options: dict[str, list[Schema]] = {}
        for part in parts:
            for name, each in (part.get("properties") or {}).items():
                known = options.setdefault(name, [])
                known += [each] if isinstance(each, dict) and each not in known else []
        self.parameters: dict[str, Property] = {}
        for name in dict.fromkeys([*options, *sorted(needed)]):
            alike = options.get(name) or [{}]
            written = alike[0] if len(alike) == 1 else {"anyOf": alike}
            kinds = set(_kinds(written)) - {"null"}
            kind = _TYPES.get(kinds.pop(), Any) if len(kinds) == 1 else Any
            default = REQUIRED if name in needed else written.get("default")
            shown = safe_name(name, self.parameters)
            self.parameters[shown] = Property(
                shown, kind, ABSENT if default is None else default, real_name=name, written=written
            )
        self.takes_any_name = any(
            part.get("additionalProperties", False) is not False or "patternProperties" in part
            for part in parts
        )

    def as_sent(self, given: dict[str, Any]) -> dict[str, Any]:
        """Under their real names. Where the schema has no place for a null, it means left out."""
        known = self.parameters
        return {
            known[name].real_name if name in known else name: value
            for name, value in given.items()
            if value is not None
            or name not in known
            or known[name].required
            or known[name].takes_null
        }

    def fault(self, given: dict[str, Any]) -> str | None:
        """What is wrong with them together, as when a oneOf wants one of two."""
        return _fault(self.as_sent(given), self._schema)


def _branches(schema: Schema, key: str) -> list[Schema]:
    listed = schema.get(key)
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _kinds(schema: Schema) -> Iterator[str]:
    kind = schema.get("type", [])
    yield from map(str, kind) if isinstance(kind, list) else [str(kind)]
    for each in (*_branches(schema, "anyOf"), *_branches(schema, "oneOf")):
        yield from list(_kinds(each)) or ["any"]


def _fault(value: Any, schema: Schema) -> str | None:
    with suppress(Exception):  # the schema is itself wrong, so the server must be the judge
        kind = jsonschema.validators.validator_for(schema, jsonschema.Draft202012Validator)
        validator = kind(schema, registry=referencing.Registry())  # which fetches nothing
        if error := jsonschema.exceptions.best_match(validator.iter_errors(value)):
            why = " or ".join(each.message for each in error.context or ()) or error.message
            return one_line(f"{'.'.join(map(str, error.absolute_path))}: {why}".lstrip(": "), 300)
    return None
