"""Function → tool: the description, the argument checks and the schema come from the signature."""

import inspect
import typing
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from first_agent.core import messages as say
from first_agent.core.errors import ToolError
from first_agent.core.text import one_line
from first_agent.events import Action, Tool, Tools

Parameter = inspect.Parameter
_GATHERING = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


@lru_cache(maxsize=256)
def parameters(tool: Tool) -> dict[str, Parameter]:
    """What the model may pass. A keyword-only `_name` is for the program, and stays hidden."""
    namespace = getattr(inspect.unwrap(getattr(tool, "func", tool)), "__globals__", {})
    return {
        name: each.replace(annotation=_resolved(each, namespace))
        for name, each in inspect.signature(tool).parameters.items()
        if each.kind not in _GATHERING
        and not (each.kind is Parameter.KEYWORD_ONLY and name.startswith("_"))
    }


def _resolved(parameter: Parameter, namespace: dict[str, Any]) -> Any:
    """The type itself, even under `from __future__ import annotations`; Any if there is none."""

    def holder() -> None: ...

    if parameter.annotation is not Parameter.empty:
        holder.__annotations__ = {"value": parameter.annotation}
        with suppress(NameError):
            return typing.get_type_hints(holder, namespace, include_extras=True)["value"]
    return Any


def wants_text(parameter: Parameter) -> bool:
    return parameter.annotation in (str, str | None)


def summary(tool: Tool) -> str:
    """The docstring, on one line."""
    return " ".join((inspect.getdoc(getattr(tool, "func", tool)) or "").split())


def signature_line(name: str, tool: Tool) -> str:
    shown = (
        str(each.replace(annotation=Parameter.empty) if each.annotation is Any else each)
        for each in parameters(tool).values()
    )
    return f"{name}({', '.join(shown)})"


def tool_lines(tools: Tools) -> str:
    return "\n".join(f"- {signature_line(*entry)}: {summary(entry[1])}" for entry in tools.items())


def fits_as_written(action: Action, tools: Tools) -> bool:
    """Whether the tool takes these arguments, with no text to be read as a number."""
    try:
        checked = check_arguments(action.name, find_tool(action.name, tools), action.arguments)
    except ToolError:
        return False
    return not any(
        isinstance(given, str) and isinstance(checked[name], (int, float))
        for name, given in action.arguments.items()
    )


def find_tool(name: str, tools: Tools) -> Tool:
    if name not in tools:
        known = "; ".join(signature_line(*entry) for entry in tools.items())
        advice = say.CHOOSE_FROM(tools=known) if tools else say.NO_TOOLS()
        raise ToolError(f"{say.UNKNOWN_TOOL(name=one_line(name, 60))} {advice}")
    return tools[name]


def check_arguments(name: str, tool: Tool, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments in the types that the tool declares, or a ToolError that says what to fix."""
    declared = parameters(tool)
    checked, faults = {}, []
    for key, value in arguments.items():
        if key in declared:
            try:
                checked[key] = _convert(value, declared[key].annotation)
            except ValueError:
                expected = inspect.formatannotation(declared[key].annotation)
                faults.append(
                    say.WRONG_TYPE(name=key, type=expected, value=one_line(repr(value), 60))
                )
        elif inspect.getfullargspec(inspect.unwrap(tool)).varkw and not key.startswith("_"):
            checked[key] = value
        else:
            faults.append(say.UNKNOWN_ARGUMENT(name=one_line(key, 60)))
    for key, parameter in declared.items():
        if key not in arguments and parameter.default is Parameter.empty:
            faults.append(say.MISSING_ARGUMENT(name=key))
    if faults:
        raise ToolError(" ".join([*faults[:5], say.CALL_IT_SO(call=signature_line(name, tool))]))
    return checked


def _convert(value: Any, annotation: Any) -> Any:
    if annotation is Any or type(value) is annotation:
        return value  # the usual case, which spares the import of pydantic
    if isinstance(value, bool) and annotation in (int, float):
        raise ValueError(value)
    return _adapter(annotation).validate_python(value)


@lru_cache(maxsize=256)
def _adapter(annotation: Any) -> Any:
    import pydantic

    try:
        return pydantic.TypeAdapter(annotation)
    except pydantic.PydanticSchemaGenerationError:
        return pydantic.TypeAdapter(pydantic.InstanceOf[annotation])


@lru_cache(maxsize=256)
def json_schema(tool: Tool) -> dict[str, Any]:
    """The tool's parameters as JSON Schema, for native function calling."""
    import pydantic

    # Aliases let a parameter have a name that pydantic keeps for itself, such as `json`.
    fields: dict[str, Any] = {
        f"field{position}": (
            each.annotation,
            pydantic.Field(... if each.default is Parameter.empty else each.default, alias=name),
        )
        for position, (name, each) in enumerate(parameters(tool).items())
    }
    schema: dict[str, Any] = pydantic.create_model("arguments", **fields).model_json_schema()
    for part in (schema, *schema["properties"].values()):
        part.pop("title", None)
    return schema
