"""Read a function-calling reply. Its calls arrive as data, so no label is looked for."""

import json
import re

from first_agent.events import Action, Message, Reply, Step, Tools
from first_agent.functions.signatures import resolve
from first_agent.protocol.history import step_text
from first_agent.repair import messages as say
from first_agent.repair.backslashes import unescape
from first_agent.repair.binding import bind
from first_agent.repair.cursor import Cursor, Unreadable
from first_agent.repair.dialects import call_from_json
from first_agent.repair.doubts import MAX_CALLS, MAX_VALUES
from first_agent.repair.reasoning import drop_reasoning
from first_agent.repair.values import MAX_DEPTH
from first_agent.support.text import join_surrogates, json_object

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_CALL = re.compile(
    r"""  "(?:name|function|tool)":[ ]?"(?P<json>[^"]{1,64})"
          (?P<values> ,\s*"(?:arg|param)\w*":\s*(?:\{[^{}]{0,2000}\})? )?
        | (?a:\b)(?P<name>\w{1,64}) \( (?:\s*(?:\w+[ ]?[=:]|["'{])[^()]{0,2000})? \)""",
    re.VERBOSE,
)
_LEADS_IN = re.compile(r"(?:\A|[:：>\]]|```\w*)\W{0,20}\Z")


def read_native_reply(reply: Reply, message: Message, tools: Tools) -> Step:
    cursor = drop_reasoning(reply.text)
    calls = message.get("tool_calls") or []
    if len(calls) > MAX_CALLS:
        return Step(reply, say.UNUSABLE_REPLY(), problem=say.TOO_MANY_CALLS(most=MAX_CALLS))
    unquoted = (_STRING.sub("", call["function"]["arguments"]) for call in calls)
    if sum(each.count(",") + 1 for each in unquoted) > MAX_VALUES:
        problem = say.TOO_MANY_VALUES(most=MAX_VALUES, depth=MAX_DEPTH)
        return Step(reply, say.UNUSABLE_REPLY(), problem=problem)
    if calls:
        actions = tuple(_action(cursor, call["function"], tools) for call in calls)
        text = step_text(cursor.text, actions)
        return Step(reply, text, cursor.text, actions, repairs=tuple(cursor.repairs))
    if not cursor.text:
        return Step(reply, say.UNUSABLE_REPLY(), problem=say.EMPTY())
    text = step_text("", answer=cursor.text)
    if written := [x for x in _CALL.finditer(cursor.text) if (x["json"] or x["name"]) in tools]:
        # Only a call that a sentence mentions in passing is accepted, and only the second time.
        is_meant = any(_stands_alone(each) for each in written)
        return Step(
            reply, text, problem=say.CALL_AS_TEXT(), prose=None if is_meant else cursor.text
        )
    return Step(reply, text, answer=cursor.text, repairs=tuple(cursor.repairs))


def _stands_alone(call: re.Match[str]) -> bool:
    """Whether it begins a line, follows a colon or a tag, or has no word after it."""
    if call["json"] and not call["values"]:  # a record may merely name a tool
        return False
    before = call.string[: call.start()].rpartition("\n")[2]
    after = re.sub(r"</\w+>", "", call.string[call.end() :])
    return bool(_LEADS_IN.search(before)) or not re.search(r"\w", after)


def _action(cursor: Cursor, function: Message, tools: Tools) -> Action:
    name, given = function["name"], json_object(function["arguments"])
    if given is None:
        return Action(name, problem=say.BAD_JSON())
    try:
        for written in _STRING.findall(function["arguments"]):  # "C:\new" is valid JSON too
            if unescape(cursor.inside(""), written[1:-1]) != join_surrogates(json.loads(written)):
                raise Unreadable(say.ODD_BACKSLASH())
        return bind(cursor, call_from_json(name, _unwrapped(cursor, name, given, tools)), tools)
    except Unreadable as error:
        return Action(name, given, problem=str(error))


def _unwrapped(cursor: Cursor, name: str, given: Message, tools: Tools) -> Message:
    """Granite puts the whole call where its arguments belong: {"function": name, "args": {…}}."""
    rest = [value for value in given.values() if value != name]
    is_call = len(given) == 2 and len(rest) == 1 and isinstance(rest[0], dict)
    if not is_call or name not in tools or given.keys() & resolve(tools[name]).parameters.keys():
        return given
    cursor.repair(say.OTHER_SHAPE, shape="JSON")
    return dict(rest[0])
