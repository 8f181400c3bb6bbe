"""Calls written the way a model was trained to write them: as JSON, or in its maker's tags."""

import json
import re
from typing import Any

from first_agent.repair import messages as say
from first_agent.repair.binding import Call
from first_agent.repair.cursor import SPACE, Cursor, Unreadable
from first_agent.repair.finish import FINISH, FINISH_NAME, read_finish, real_answer
from first_agent.repair.values import Value, literal, read_arguments, read_value, read_whole

_NAME_KEYS = ("name", "action", "tool", "tool_name", "function")
_ARGUMENT_KEYS = (
    "arguments",
    "parameters",
    "action_input",
    "args",
    "input",
    "tool_input",
    "params",
)
_OTHER_KEYS = ("thought", "type", "id", "tool_calls", "final_answer")
_ANY_KEY = "|".join(_NAME_KEYS + _ARGUMENT_KEYS + _OTHER_KEYS)
JSON_CALL = re.compile(rf"""(?:\[\s{{0,20}})?\{{\s{{0,20}}["'](?:{_ANY_KEY})["']""", re.IGNORECASE)
TAGGED_CALL = re.compile(
    r"""(?: <function=                                    # Llama, Qwen-Coder
          | <(?:｜DSML｜)?invoke[ ]name="                  # DeepSeek, MiniMax
          | <｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?  # DeepSeek
          | <\|channel\|>commentary[ ]to=                 # gpt-oss
          | (?=[\w.-]{1,64}(?:\s{0,4}<arg_key>|\[ARGS\]))   # GLM, Mistral
        ) (?P<name>[\w.-]{1,64})
        (?: "?> | <｜tool▁sep｜> | \[ARGS\] | [^\n{]{0,40}<\|message\|> )? (?:\s{0,4}```json)?""",
    re.VERBOSE,
)
_TAGGED_ARGUMENT = re.compile(
    r"""\s* (?: <(?:｜DSML｜)?parameter(?:=|[ ]name=")(?P<name>\w{1,64})[^<>\n]{0,30}>
              | <arg_key>(?P<key>\w{1,64})</arg_key>\s*<arg_value> )""",
    re.VERBOSE,
)
_ENDS_ARGUMENT = re.compile(r"</(?:(?:｜DSML｜)?parameter|arg_value)>")
_ENDS_CALL = re.compile(r"\s*</(?:function|(?:｜DSML｜)?invoke|tool_call)>")
_IS_FINISH = re.compile(FINISH_NAME, re.IGNORECASE)


def read_tagged_call(cursor: Cursor, opening: re.Match[str]) -> Call:
    cursor.repair(say.OTHER_SHAPE, shape="<tags>")
    call = Call(opening["name"], [])
    cursor.take(SPACE)
    if cursor.text.startswith("{", cursor.at):
        call.arguments.append((None, read_value(cursor)))
        return call
    while argument := cursor.take(_TAGGED_ARGUMENT):
        value = literal(cursor.take_until(_ENDS_ARGUMENT).strip("\n"))
        call.arguments.append((argument["name"] or argument["key"], value))
        cursor.take(_ENDS_ARGUMENT)
    if not cursor.take(_ENDS_CALL):
        raise Unreadable(say.CUT_OFF())
    return call


def read_json_calls(cursor: Cursor) -> list[Call | str]:
    """Each call or answer in a JSON object or list."""
    cursor.repair(say.OTHER_SHAPE, shape="JSON")
    data = read_value(cursor).data
    if isinstance(data, dict):
        data = data.get("tool_calls", [data])
    if not isinstance(data, list) or not data:
        raise Unreadable(say.NOT_A_CALL())
    return [_from_object(cursor, each) for each in data]


def _from_object(cursor: Cursor, data: Any) -> Call | str:
    if not isinstance(data, dict):
        raise Unreadable(say.NOT_A_CALL())
    fields = {key.lower().replace(" ", "_"): value for key, value in data.items()}
    name = next((fields[key] for key in _NAME_KEYS if fields.get(key)), None)
    given = next((fields[key] for key in _ARGUMENT_KEYS if key in fields), None)
    if isinstance(name, dict):
        return _from_object(cursor, name)
    if name is None or (isinstance(name, str) and _IS_FINISH.fullmatch(name)):
        return _answer_in(fields.get("final_answer", fields.get("answer", given if name else None)))
    if not isinstance(name, str):
        raise Unreadable(say.NOT_A_CALL())

    inner = cursor.inside(name)  # {"action": "Finish[…]"} and {"action": "tool(a=1)"}
    if finish := inner.take(FINISH):
        return read_finish(inner, finish)
    if written_out := re.fullmatch(r"(\w+)\((.*)\)", name, re.DOTALL):
        return Call(written_out[1], read_arguments(cursor.inside(written_out[2]), ""))
    if given is None:  # the arguments may stand beside the name
        given = {k: v for k, v in data.items() if k.lower() not in _NAME_KEYS + _OTHER_KEYS}
    elif isinstance(given, str) and given.lstrip().startswith("{"):
        given = read_whole(cursor, given)
        if isinstance(given, str):
            raise Unreadable(say.CUT_OFF())
    return call_from_json(name, given)


def call_from_json(name: str, given: Any) -> Call:
    if isinstance(given, dict):
        return Call(name, [(key, Value(value)) for key, value in given.items()])
    return Call(name, [(None, Value(given))] if given != "" else [])


def _answer_in(given: Any) -> str:
    if isinstance(given, dict) and len(given) == 1:
        (given,) = given.values()
    if given is None:
        raise Unreadable(say.NO_ACTION())
    return real_answer(given if isinstance(given, str) else json.dumps(given, ensure_ascii=False))
