"""The name and the description of a tool: a function, a partial, a method or a callable object."""

import dataclasses
import functools
import inspect
import re
from collections.abc import Iterable, Mapping
from typing import Any

from first_agent.events import ParameterNote, Tool, Tools
from first_agent.functions import messages as say
from first_agent.functions.signatures import ABSENT, Parameter, layers, resolve, signature_line
from first_agent.protocol.history import as_data
from first_agent.support.errors import UsageError
from first_agent.support.language import Text

_TWIN = re.compile(r"\n *\n *中文：")
_ARGS_HEADING = re.compile(r"\s*(?:Args|Arguments|Parameters|参数)[:：]\s*")
_PARAMETER_LINE = re.compile(
    r"\s*(?:(?P<sphinx>:param )(?:\S+ )?|[-*] )?(?P<name>\w+) ?(?:[(（].{0,200}?[)）])?[:：]"
)


def as_tools(tools: Tools | Iterable[Tool]) -> Tools:
    """A dict stays itself, so that later entries count. In a list, each tool gives its name."""
    if isinstance(tools, Mapping):
        return tools
    named: dict[str, Tool] = {}
    for tool in tools:
        inner = (each for each in layers(tool) if getattr(each, "__name__", "") or _is_object(each))
        first = next(inner, tool)
        name = getattr(first, "__name__", type(first).__name__)
        if not callable(tool) or name in named or name == "<lambda>":
            raise UsageError(say.NAME_THE_TOOL(name=name))
        named[name] = tool
    return named


def tool_lines(tools: Tools) -> str:
    return "\n".join(
        f"- {signature_line(name, tool)}: {as_data(summary(tool) + context_of(tool))}"
        for name, tool in tools.items()
    )


def context_of(tool: Tool) -> str:
    context = resolve(tool).context
    return f"\n{text}" if context and (text := context()) else ""


def parameter_notes(tools: Tools) -> dict[str, list[ParameterNote]]:
    """What the parser needs to know of the tools, for a log to keep."""
    return {name: [*map(_note, resolve(tool).parameters.values())] for name, tool in tools.items()}


def _note(parameter: Parameter) -> ParameterNote:
    has_default = not (parameter.required or parameter.takes_null)
    default = (
        repr("" if parameter.default is ABSENT else parameter.default) if has_default else None
    )
    kind = inspect.formatannotation(parameter.type)
    return ParameterNote(parameter.name, kind, parameter.required, default)


def summary(tool: Tool) -> str:
    """The docstring, on one line."""
    return " ".join(_docstring(tool).split())


def summary_and_notes(tool: Tool) -> tuple[str, dict[str, str]]:
    """The docstring without its `Args:` or `:param` lines, and what they say of each parameter."""
    declared = resolve(tool).parameters
    kept: list[str] = []
    notes: dict[str, list[str]] = {}
    into, indent, has_heading = kept, 0, False
    for line in _docstring(tool).splitlines():
        depth, found = len(line) - len(line.lstrip()), _PARAMETER_LINE.match(line)
        if _ARGS_HEADING.fullmatch(line):
            into, has_heading = kept, True
        elif found and found["name"] in declared and (has_heading or found["sphinx"]):
            into, indent = notes.setdefault(found["name"], []), depth
            into.append(line[found.end() :])
        else:
            into = into if depth > indent else kept
            into.append(line)
    rest = " ".join(" ".join(kept).split()) if notes else summary(tool)
    return rest, {name: " ".join(" ".join(lines).split()) for name, lines in notes.items()}


def _docstring(tool: Tool) -> str:
    """A last paragraph that starts with 中文： is its Chinese twin."""
    # An object's own docstring is its class's, so that of __call__ comes first.
    written = (
        getattr(each, "__dict__", {}).get("__doc__")
        if isinstance(each, functools.partial) or _is_object(each)
        else _own_doc(each)
        for each in layers(tool)
    )
    of_classes = (_class_doc(type(each)) for each in layers(tool) if _is_object(each))
    text = next(filter(None, written), None) or next(of_classes, "")
    english, *chinese = _TWIN.split(text, maxsplit=1)
    return Text(english, chinese[0] if chinese else english).in_use


def _is_object(tool: Any) -> bool:
    plain = inspect.isroutine(tool) or inspect.isclass(tool)
    return not plain and not isinstance(tool, functools.partial)


def _own_doc(function: Any) -> str | None:
    """A bare __call__ would inherit Python's "Call self as a function"."""
    is_call = getattr(function, "__name__", "") == "__call__"
    return function.__doc__ if is_call else inspect.getdoc(function)


def _class_doc(kind: type) -> str:
    text = kind.__doc__ or ""
    made_up = dataclasses.is_dataclass(kind) and text.startswith(f"{kind.__name__}(")
    return "" if made_up else text  # a dataclass lists its fields, with any key among the defaults
