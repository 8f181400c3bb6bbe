"""The name and the description of a tool: a function, a partial, a method or a callable object."""

import dataclasses
import functools
import inspect
import re
from collections.abc import Iterable, Mapping
from typing import Any

from first_agent.events import Tool, Tools
from first_agent.functions import messages as say
from first_agent.functions.signatures import layers, signature_line
from first_agent.protocol.history import as_data
from first_agent.support.errors import UsageError
from first_agent.support.language import Text

_TWIN = re.compile(r"\n *\n *中文：")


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
        f"- {signature_line(name, tool)}: {as_data(summary(tool))}" for name, tool in tools.items()
    )


def summary(tool: Tool) -> str:
    """The docstring, on one line. A last paragraph that starts with 中文： is its Chinese twin."""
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
    return " ".join(Text(english, chinese[0] if chinese else english).in_use.split())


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
