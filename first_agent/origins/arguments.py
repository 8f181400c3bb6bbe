"""The origin of each argument of a call."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from first_agent.events import Action, Origin, Tool
from first_agent.functions.signatures import resolve
from first_agent.origins.passages import Sources
from first_agent.support.figures import figures
from first_agent.support.text import clip

NUMBER = re.compile(r"-?(?!0\d)\d{1,20}(?:\.\d{1,20})?")
AMOUNT = re.compile(
    r"[$€£¥+]\d[\d,. ]{0,30}|\d[\d,.]{0,30}(?: [A-Za-z]{1,9}|[\u4e00-\u9fff]{1,2})?"
)
MODEL, DEFAULT = Origin("model"), Origin("default")


def of_arguments(action: Action, tool: Tool | None, sources: Sources) -> dict[str, Origin]:
    declared = resolve(tool).parameters if tool else {}
    origins = {}
    for name, value in action.arguments.items():
        found = _of_whole(value, sources)
        is_default = name in declared and declared[name].is_default(value)
        origins[name] = DEFAULT if is_default and found.kind != "user" else found
    return origins


def of_value(value: Any, sources: Sources) -> Origin | None:
    """A number, or a piece of text."""
    text = str(value).strip()
    if isinstance(value, bool) or value is None or not text:
        return None
    if NUMBER.fullmatch(text):
        return sources.number(float(text) if "." in text else int(text))
    if re.fullmatch(r"[A-Za-z]{2,10}://\S+", text):
        return sources.link(text)
    if found := sources.text(text):
        return found
    amounts = (
        [sources.number(each.value) for each in figures(text)] if AMOUNT.fullmatch(text) else []
    )
    return amounts[0] if amounts and all(amounts) else None


def _of_whole(value: Any, sources: Sources) -> Origin:
    """A list or a record is the model's if any part of it is."""
    if not isinstance(value, (list, dict)):
        return of_value(value, sources) or MODEL
    parts = {clip(str(each), 80): of_value(each, sources) or MODEL for each in leaves(value)}
    weakest = MODEL if MODEL in parts.values() else next(iter(parts.values()), MODEL)
    return replace(weakest, parts=parts)


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, (list, dict)):
        for each in value.values() if isinstance(value, dict) else value:
            yield from leaves(each)
    else:
        yield value
