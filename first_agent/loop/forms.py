"""The form that a typed answer must have, and the reading of an answer as a value of that form."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from first_agent.events import Example, Language
from first_agent.loop import messages as say
from first_agent.support.text import one_line, only_fence

_FENCE = re.compile(r"\A`+(?:json)?|`+\Z")
_IN_FINISH = re.compile(r"\A(?:Action: )?Finish\[(.*)\]\Z", re.DOTALL)
_PYTHONS = {"none": "null", "true": "true", "false": "false"}
_THOUSANDS = re.compile(r"\d,\d{3}(?!\d)")
CheckJson = Callable[[str], Any]


class Form(NamedTuple):
    """An answer that `faults` objects to is sent back every time, and not only once."""

    faults: Callable[[str], Mapping[str, str]]
    schema: dict[str, Any] | None = None  # what a log can keep of it
    asked_by: str = ""  # the words that ask for it, which mark the request that it belongs to
    language: Language | None = None
    corrections: tuple[Example, ...] = ()  # shown only after a fault, or the model skips lookups


def faults_by(check: CheckJson, schema: dict[str, Any]) -> Callable[[str], Mapping[str, str]]:
    def faults(answer: str) -> Mapping[str, str]:
        from first_agent.functions.schemas import describe  # pydantic is slow to import

        try:
            value_of(answer, check)
        except ValueError as error:
            return {str(error): say.WRONG_FORM(faults=error, form=describe(schema))}
        return {}

    return faults


def restored_form(schema: dict[str, Any]) -> Form:
    """After a restart the Python type is gone, and its JSON Schema checks the answer."""

    def check(text: str) -> None:
        import jsonschema
        import referencing

        kind = jsonschema.Draft202012Validator
        # With a registry of its own, it fetches no address that a schema names.
        checker = kind(schema, format_checker=kind.FORMAT_CHECKER, registry=referencing.Registry())
        if error := jsonschema.exceptions.best_match(checker.iter_errors(json.loads(text))):
            raise ValueError(one_line(f"{error.json_path}: {error.message}", 300))

    return Form(faults_by(check, schema), schema)


def value_of(answer: str, check: CheckJson) -> Any:
    """A ValueError gives the fault in the first reading."""
    first: ValueError | None = None
    answer = _IN_FINISH.sub(r"\1", answer)  # under function calling, no parser has taken it off
    for reading in _readings(answer):
        try:
            return check(reading)
        except ValueError as error:
            first = first or error
    raise first if first and _is_json(_bare(answer)) else ValueError(say.NOT_JSON())


def _readings(answer: str) -> Iterator[str]:
    """As JSON; as text, which needs no quotes in Finish[…]; as a list that shares its brackets."""
    text = _bare(answer)
    if answer.lstrip().startswith(("{", "[", '"')):  # JSON whose text may hold a fence
        yield answer
    yield text
    yield json.dumps(answer)
    # 1,250 could be one number or two, and null does not mean [null].
    has_doubt = _THOUSANDS.search(re.sub(r'"(?:[^"\\]|\\.)*"', "", text)) or text == "null"
    if not has_doubt:
        yield f"[{text}]"


def _bare(answer: str) -> str:
    text = _FENCE.sub("", only_fence(answer)).strip()
    return _PYTHONS.get(text.lower(), text)


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
