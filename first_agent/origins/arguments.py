"""The origin of each argument of a call, and which of them would do harm as a guess."""

import datetime
import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from first_agent.events import Action, Origin, Tool
from first_agent.functions.descriptions import summary
from first_agent.functions.signatures import Parameter, resolve
from first_agent.origins.search import MODEL, Sources
from first_agent.support.figures import figures
from first_agent.support.text import clip
from first_agent.support.values import defaults_in, leaves

DEFAULT = Origin("default")
ID_NAME = re.compile(r"(?:\A|_)ids?\Z|[a-z]I[Dd]s?\Z")
_NUMBER = re.compile(r"-?(?!0\d)\d{1,20}(?:\.\d{1,20})?")
_AMOUNT = re.compile(r"[$€£¥+]\d[\d,. ]{0,30}|\d[\d,.]{0,30}(?: [A-Za-z]{1,9}|[一-鿿]{1,2})?")
# The shape of "ls" or "Fix Login" does not show that the model was asked to compose it.
_COMPOSED = re.compile(r"(?:command|cmd|args|code|query|sql|message|text|content|title|summary)\Z")
_DATE_OR_TIME = re.compile(r"(\d{4})-\d\d(?:-\d\d(?:[T ][-+\d:.Z]+)?)?|\d\d?:\d\d(?::\d\d)?")
_ID = re.compile(r"(?=.*[\d@])[#+]?\w[\w@.-]{0,80}", re.ASCII)
_SHORT_NAME = re.compile(r"[A-ZÀ-Þ\d][\w.'-]*(?:,? [A-ZÀ-Þ\d][\w.'-]*){0,7}|[\u4e00-\u9fff]{2,4}")
_ONE_WORD = re.compile(r"[a-z][\w.-]{0,40}|[A-Z]{2,3}", re.ASCII)  # or a code, such as EUR


def with_origins(action: Action, tool: Tool | None, sources: Sources) -> Action:
    origins, unsourced = {}, []
    for name, value in action.arguments.items():
        declared = (tool and resolve(tool).parameters.get(name)) or Parameter(name)
        found = [(key, each, _of_value(each, tool, sources)) for key, each in leaves(value, name)]
        if isinstance(value, (list, dict)):
            origin = _of_parts({_key(each): own for _, each, own in found})
            with suppress(ValueError):
                origin = with_its_defaults(origin, declared.check(value), written_only=True)
        else:
            origin = found[0][2]
        origins[name] = DEFAULT if declared.is_default(value) and origin.kind != "user" else origin
        own = ((key, x) for key, x, _ in found if origin.parts.get(_key(x), origin).kind == "model")
        if tool and origins[name].kind == "model":
            unsourced += [name] * any(_does_harm(*x, declared, tool, sources) for x in own)
    return replace(action, origins=origins, unsourced=tuple(unsourced))


def with_its_defaults(origin: Origin, checked: Any, written_only: bool = False) -> Origin:
    """A record's fields have defaults too."""
    parts = dict(origin.parts)
    for key in map(_key, defaults_in(checked)):
        if parts[key].kind != "user" if key in parts else not written_only:
            parts[key] = DEFAULT
    return origin if parts == origin.parts else _of_parts(parts)


def _of_parts(parts: dict[str, Origin]) -> Origin:
    """A list or a record is the model's if any part of it is."""
    weakest = min(parts.values(), key=lambda x: (x != MODEL, x == DEFAULT), default=MODEL)
    return replace(weakest, parts=parts)


def _key(value: Any) -> str:
    return clip(str(value), 80)


def _of_value(value: Any, tool: Tool | None, sources: Sources) -> Origin:
    if isinstance(value, bool) or value is None or not (text := str(value).strip()):
        return MODEL
    if _NUMBER.fullmatch(text):
        return sources.exactly(float(text) if "." in text else int(text)) or MODEL
    if re.fullmatch(r"[A-Za-z]{2,10}://\S+", text):
        return sources.link(text) or MODEL
    if tool and not resolve(tool).asks_first() and "@" not in text:  # an id, from an address
        text = f"{text}@" if sources.text(f"{text}@") else text
    amounts = list(figures(text)) if _AMOUNT.fullmatch(text) else []
    found = sources.text(text) or (len(amounts) == 1 and sources.exactly(amounts[0].value))
    return found or MODEL


def _does_harm(key: str, value: Any, declared: Parameter, tool: Tool, sources: Sources) -> bool:
    """The more that a tool can do, the more kinds of value count."""
    record, text = resolve(tool), str(value).strip()
    if not isinstance(value, (str, int, float)) or isinstance(value, bool) or not text:
        return False
    if when := _DATE_OR_TIME.fullmatch(text):  # it can be worked out from today, or from a source
        is_far = when[1] and abs(int(when[1]) - datetime.date.today().year) > 1
        return record.needs_approval and bool(is_far) and not sources.exactly(int(when[1]))
    if isinstance(value, str) and json.dumps(text, ensure_ascii=False) in declared.shown_type:
        return False  # one of the listed choices
    is_id = bool(ID_NAME.search(key))
    counts = is_id or record.needs_approval or (declared.required and not record.read_only)
    if _NUMBER.fullmatch(text):
        return counts and (is_id or float(text) != 0)
    if is_id or _ID.fullmatch(text):
        return True
    if _AMOUNT.fullmatch(text):
        return counts
    if _COMPOSED.search(key):
        return False
    if _ONE_WORD.fullmatch(text):
        is_listed = text in re.findall(r"\w+", f"{summary(tool)} {declared.shown_type}")
        return record.needs_approval and not is_listed
    return counts and bool(_SHORT_NAME.fullmatch(text))  # anything longer is composed text
