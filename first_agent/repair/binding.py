"""Match a call, as the model wrote it, to a tool and its parameters."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from first_agent.events import Action, Tool, Tools
from first_agent.functions.messages import CALL_IT_SO
from first_agent.functions.signatures import (
    Parameter,
    check_arguments,
    find_tool,
    resolve,
    signature_line,
)
from first_agent.repair import messages as say
from first_agent.repair.cursor import Cursor, Unreadable
from first_agent.repair.doubts import BLANK
from first_agent.repair.values import Arguments, Value, read_whole
from first_agent.support.errors import ToolError

_NAMESPACE = re.compile(r"^(?:functions?|tools?|default_api|api|self)\.")
_SEPARATORS = re.compile(r"[-_.\\ ]")


class Call(NamedTuple):
    name: str
    arguments: Arguments


def match_name(written: str, names: Iterable[str]) -> str | None:
    """The one name that differs from `written` only in spelling: GetWeather, tools.get_weather.

    A name that is merely similar is not matched, since it may be a tool that we do not have.
    """
    names = list(names)
    if written in names:
        return written
    wanted = _SEPARATORS.sub("", _NAMESPACE.sub("", written)).lower()
    alike = [name for name in names if _SEPARATORS.sub("", name).lower() == wanted]
    return alike[0] if len(alike) == 1 else None


def bind(cursor: Cursor, call: Call, tools: Tools) -> Action:
    """The call with every value named. What cannot be run says why in `problem`."""
    name = match_name(call.name, tools) or call.name
    cursor.expected(call.name, name)
    arguments = {key: value.data for key, value in call.arguments if key}
    try:
        tool = find_tool(name, tools)
        arguments = _named(cursor, name, tool, call.arguments)
        for key, checked in check_arguments(name, tool, arguments).items():
            if isinstance(arguments.get(key), str) and isinstance(checked, (int, float)):
                cursor.repair(say.CONVERTED, name=key)
    except ToolError as error:
        return Action(name, arguments, problem=str(error))
    return Action(name, arguments)


def _named(cursor: Cursor, name: str, tool: Tool, given: Arguments) -> dict[str, Any]:
    declared = resolve(tool).parameters
    whole = given[0][1].data if len(given) == 1 and given[0][0] is None else None
    if isinstance(whole, dict) and not _is_one_value(whole, declared):
        cursor.repair(say.OTHER_SHAPE, shape="JSON")
        given = [(key, Value(data)) for key, data in whole.items()]

    arguments: dict[str, Any] = {}
    in_order = iter(declared)
    for written, value in given:
        if written is None:
            key = next((each for each in in_order if each not in arguments), None)
            cursor.repair(say.NAMED_VALUES)
        else:
            key = match_name(written, declared) or written
            cursor.expected(written, key)
        if key is None or key in arguments:
            # As an Action it would stand in the history with one value, beside an error about two.
            raise Unreadable(f"{say.EXTRA_VALUES()} {CALL_IT_SO(call=signature_line(name, tool))}")
        if key not in declared:
            arguments[key] = value.data
        elif value.data is None and not (declared[key].required or declared[key].takes_null):
            cursor.repair(say.DROPPED_NULL, name=key)
        else:
            arguments[key] = _for_parameter(cursor, value, declared[key])
    return arguments


def _is_one_value(whole: dict[str, Any], declared: dict[str, Parameter]) -> bool:
    """In tool({…}) the object is all the arguments, unless the first argument can be an object."""
    first = next(iter(declared.values()), None)
    can_be_object = first is not None and first.type not in (str, int, float, bool)
    return can_be_object and not all(match_name(key, declared) for key in whole)


def _for_parameter(cursor: Cursor, value: Value, parameter: Parameter) -> Any:
    data, name = value.data, parameter.name
    if isinstance(data, str):
        word = re.escape(name)
        own = rf"[<\[{{](?:{word}|value)[>\]}}]|(?-i:YOUR_\w+|{word.upper()}_NAME)"
        is_blank = re.fullmatch(f"{BLANK}|参数值|{own}", data, re.IGNORECASE | re.VERBOSE)
        if is_blank or value.spelling in (name, "str"):
            raise Unreadable(say.PLACEHOLDER())
        takes_text = parameter.wants_text or parameter.type is Any
        if not takes_text and data.startswith(("[", "{")):
            cursor.repair(say.CONVERTED, name=name)
            return read_whole(cursor, data)
    elif parameter.wants_text and isinstance(data, (int, float)):
        cursor.repair(say.CONVERTED, name=name)
        return value.spelling or str(data)
    return data
