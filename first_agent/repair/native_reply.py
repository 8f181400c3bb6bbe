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
_NAMED_IN_JSON = re.compile(r'"(?:name|function|tool)":[ ]?"([^"]{1,64})"')
# Nothing but one tag or fence comes before the call, as in <tool_call> or ```json.
_OPENS_AS_A_CALL = re.compile(
    rf'\W{{0,9}}\w{{0,20}}\W{{0,20}}{_NAMED_IN_JSON.pattern},\s*"(?:arg|param)\w*":'
)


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
    if any(name in tools for name in _NAMED_IN_JSON.findall(cursor.text)):
        prose = None if _OPENS_AS_A_CALL.match(cursor.text) else cursor.text  # accepted if repeated
        return Step(reply, text, problem=say.CALL_AS_TEXT(), prose=prose)
    return Step(reply, text, answer=cursor.text, repairs=tuple(cursor.repairs))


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
