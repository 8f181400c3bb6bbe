"""The arguments that the model made up, where that does harm: an id, an amount or a short name."""

import json
import re
from typing import Any

from first_agent.events import Action, Tool
from first_agent.functions.descriptions import summary
from first_agent.functions.signatures import Parameter, resolve
from first_agent.origins.arguments import AMOUNT, NUMBER, of_value
from first_agent.origins.passages import Sources

ID_NAME = re.compile(r"(?:\A|_)ids?\Z|[a-z]I[Dd]s?\Z")
# The shape of "ls" or "Fix Login" does not show that the model was asked to compose it.
_COMPOSED = re.compile(r"(?:command|cmd|args|code|query|sql|message|text|content|title|summary)\Z")
_DATE_OR_TIME = re.compile(r"(\d{4})-\d\d(?:-\d\d(?:[T ][-+\d:.Z]+)?)?|\d\d?:\d\d(?::\d\d)?")
_ID = re.compile(r"(?=.*[\d@])[#+]?\w[\w@.-]{0,80}", re.ASCII)
_SHORT_NAME = re.compile(r"[A-ZÀ-Þ\d][\w.'-]*(?:,? [A-ZÀ-Þ\d][\w.'-]*){0,7}|[\u4e00-\u9fff]{2,4}")
_ONE_WORD = re.compile(r"[a-z][\w.-]{0,40}|[A-Z]{2,3}", re.ASCII)  # or a code, such as EUR


def guessed(action: Action, tool: Tool, sources: Sources) -> tuple[str, ...]:
    """The names of those arguments. The more that a tool can do, the more kinds of value count."""
    record = resolve(tool)

    def is_guess(key: str, value: Any, declared: Parameter) -> bool:
        if isinstance(value, dict):
            return any(is_guess(name, each, declared) for name, each in value.items())
        if isinstance(value, list):
            return any(is_guess(key, each, declared) for each in value)
        text = str(value).strip()
        if not isinstance(value, (str, int, float)) or isinstance(value, bool) or not text:
            return False
        if when := _DATE_OR_TIME.fullmatch(text):  # it can be worked out from today, or a source
            year = when[1]
            return record.needs_approval and bool(year) and not sources.number(int(year))
        if isinstance(value, str) and json.dumps(text, ensure_ascii=False) in declared.shown_type:
            return False  # one of the listed choices
        is_id = bool(ID_NAME.search(key))
        counts = is_id or record.needs_approval or (declared.required and not record.read_only)
        if of_value(text, sources):
            return False
        if NUMBER.fullmatch(text):
            return counts and (is_id or float(text) != 0)
        if is_id or _ID.fullmatch(text):
            return True
        if AMOUNT.fullmatch(text):
            return counts
        if _COMPOSED.search(key):
            return False
        if _ONE_WORD.fullmatch(text):
            is_listed = text in re.findall(r"\w+", f"{summary(tool)} {declared.shown_type}")
            return record.needs_approval and not is_listed
        is_name = counts and _SHORT_NAME.fullmatch(text)  # anything longer is composed text
        return bool(is_name) and not all(map(sources.text, text.split(", ")))

    names = []
    for name, value in action.arguments.items():
        declared = record.parameters.get(name) or Parameter(name)
        if not declared.is_default(value) and is_guess(name, value, declared):
            names.append(name)
    return tuple(names)
