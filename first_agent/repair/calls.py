"""Read what follows an Action label: one call, several, or Finish."""

import re

from first_agent.events import Tools
from first_agent.functions.signatures import resolve
from first_agent.protocol.labels import LABEL, LINE_LABEL
from first_agent.repair import messages as say
from first_agent.repair.binding import Call, match_name
from first_agent.repair.cursor import Cursor, Unreadable
from first_agent.repair.dialects import JSON_CALL, TAGGED_CALL, read_json_calls, read_tagged_call
from first_agent.repair.doubts import HEDGE, MAX_CALLS
from first_agent.repair.finish import FINISH, read_finish, unpaired_closers
from first_agent.repair.strings import OPENS_STRING
from first_agent.repair.values import (
    MARK_AT_AN_END,
    Arguments,
    Value,
    literal,
    read_arguments,
    read_value,
)

CALL_TAG = (
    r"<tool_calls?>|<(?:｜DSML｜)?function_calls?>|<\|python_tag\|>|\[TOOL_CALLS\]"
    r"|<｜tool▁calls▁begin｜>"
)
OPENING_MARKUP = re.compile(
    rf"""(?: \s{{1,40}} | ```(?:[a-z_]{{1,12}}(?=\s))? | [`*] | [-•][ ] | \d{{1,2}}[.)][ ] | print\(
           | [\["'<](?=\w{{1,64}}\(|Finish\[) | <\|begin_of_box\|> | {CALL_TAG} ){{0,12}}""",
    re.VERBOSE,
)
_LEAD_IN = re.compile(r"(?:\s{0,4}Action:)?" + OPENING_MARKUP.pattern, re.VERBOSE)
_CLOSING_MARKUP = re.compile(
    r"""(?: [ ]{0,8} (?: [`*\])"'>.。;] | \n?```(?![a-z])
                     | \n?</[\w｜]{1,30}> | <[|｜][\w▁]{1,30}[|｜]> ) ){0,12}""",
    re.VERBOSE,
)
_LABEL = re.compile(LABEL, LINE_LABEL.flags)
_NAME = r"(?P<name>[^\W\d][\w.\\-]{0,63})"
CALL = re.compile(rf"{_NAME}(?:`|\*\*)?[ ]?(?P<bracket>[(（\[【]|(?::[ ]?)?(?={{))")
_NAME_ALONE = re.compile(
    rf"{_NAME}(?:`|\*\*)?[ ]*(?=\n|\Z|[,，]?[ ]?Action[ ]Input|[ ]\w{{1,40}}=)"
)
_CALL_IN_PROSE = re.compile(
    r"(?<![A-Za-z_.(])(?:(?P<name>[A-Za-z_][\w.]{0,63})[(（]|Finish\[)", re.ASCII
)
_AND = re.compile(r"\s{0,40}[,，、]?[ ]?(?:and then|and|then|&&?|和|以及|然后|再)?", re.IGNORECASE)
_OR = re.compile(r"[ ,，]{0,4}(?:or|或者|或)[ `]{0,4}\w{1,64}\(")
_USES_RESULT = re.compile(r"\.[a-z_]{2}|\[[\"'\d]|[ ]?[-+*/][ ]?\d|[ ]for[ ]\w+[ ]in[ ]")
_INPUT = re.compile(
    r"[\s,，]*\W{0,3}(?:(?:action|tool)[ _]?input|input|arg(?:ument)?s|parameters"
    r"|(?:行动|动作)?(?:输入|参数))[ ]?\d{0,2}\**[:：]\**",
    re.IGNORECASE,
)
_STARTS_NAMED = re.compile(r"\w{1,40}[ ]?=")
_HAS_A_NAME = re.compile(r"[A-Za-z_]\w{1,40}(?:：|:[ ])")
_FENCE = re.compile(r"\s*(?:```[a-z]*\s*)?")
_NO_ACTION = re.compile(r"[ ]*(?:none|null|n/a|无)\b[^\n]{0,80}(?=\n|\Z)", re.IGNORECASE)
_STOP_WORD_BEGUN = re.compile(r"\nObs\w{0,8}\Z")
_WRAPPED = re.compile(r"(?P<mark>`{1,3}|\*{1,3})(?P<inside>[^`*\n]+)(?P=mark)[.。]?")
_STOP_AFTER_QUOTE = re.compile(r"(?<=[\"'”’])[.。]\Z")
_ENDS_A_SENTENCE = re.compile(r"\w[.。!！,，;；]\Z")  # Paris. or Washington D.C.
_MORE_THAN_A_VALUE = re.compile(r"\n|[(（]|\s(?:\#|//|--)")


def read_action(cursor: Cursor, tools: Tools) -> list[Call | str]:
    """The calls and answers (as strings) that stand here, joined by line breaks or by "and"."""
    if cursor.take(_NO_ACTION):
        return []
    found = _read_one(cursor, tools)
    while len(found) <= MAX_CALLS:
        if isinstance(found[-1], Call) and cursor.sees(_USES_RESULT):
            raise Unreadable(say.NOT_A_VALUE())
        cursor.take(_CLOSING_MARKUP)
        if cursor.sees(_OR):
            raise Unreadable(say.UNDECIDED())
        end = cursor.at
        cursor.take(_AND)
        if not starts_action(cursor.text, cursor.at, tools):
            cursor.at = end
            break
        found += _read_one(cursor, tools)
    return found


def starts_action(text: str, at: int, tools: Tools, labelled: bool = False) -> bool:
    """Without a label to say so, only a known tool or an unmistakable shape is an action."""
    markup = OPENING_MARKUP.match(text, at)
    at = markup.end() if markup else at
    if finish := FINISH.match(text, at):
        return labelled or bool(finish["bracket"])
    if labelled and (alone := _NAME_ALONE.match(text, at)):
        return bool(match_name(alone["name"], tools))
    if call := CALL.match(text, at):
        return bool(labelled or match_name(call["name"], tools) or TAGGED_CALL.match(text, at))
    return bool(JSON_CALL.match(text, at) or TAGGED_CALL.match(text, at))


def names_a_call(text: str, tools: Tools) -> bool:
    return any(match_name(call["name"] or "", tools) for call in _CALL_IN_PROSE.finditer(text))


def is_only_a_call(answer: str, tools: Tools) -> bool:
    text = answer.strip("` \n").removeprefix("Action: ")
    call = CALL.match(text)
    return bool(call and match_name(call["name"], tools) and text.endswith((")", "）")))


def _read_one(cursor: Cursor, tools: Tools) -> list[Call | str]:
    markup = cursor.take(_LEAD_IN)
    if markup and markup[0].strip():
        cursor.repair(say.UNWRAPPED)
    if cursor.sees(JSON_CALL):
        return read_json_calls(cursor)
    if tagged := cursor.take(TAGGED_CALL):
        return [read_tagged_call(cursor, tagged)]
    if finish := cursor.take(FINISH):
        return [read_finish(cursor, finish)]
    if (call := cursor.sees(CALL)) and not _is_prose(call["name"], tools):
        cursor.at = call.end()
        return [Call(call["name"], _read_bracket(cursor, call, tools))]
    if (alone := cursor.sees(_NAME_ALONE)) and not _is_prose(alone["name"], tools):
        cursor.at = alone.end()
        return [Call(alone["name"], _read_input(cursor))]
    _skip_prose(cursor, tools)
    return _read_one(cursor, tools)


def _is_prose(name: str, tools: Tools) -> bool:
    """Chinese has no spaces, so 调用get_weather looks like one name."""
    return not name.isascii() and name not in tools


def _skip_prose(cursor: Cursor, tools: Tools) -> None:
    """Move to the call in "I will call get_weather(…)", unless the sentence holds back."""
    if cursor.at == len(cursor.text) or cursor.sees(_LABEL):
        raise Unreadable(say.NO_ACTION())
    label = LINE_LABEL.search(cursor.text, cursor.at)
    end = label.start() if label else len(cursor.text)
    call = _CALL_IN_PROSE.search(cursor.text, cursor.at, end)
    if not call or call.start() == cursor.at or not starts_action(cursor.text, call.start(), tools):
        raise Unreadable(say.NOT_A_CALL())
    lead = cursor.take_to(call.start())
    if "<" in lead or HEDGE.search(lead):
        raise Unreadable(say.UNDECIDED())
    cursor.repair(say.FOUND_IN_PROSE)


def _read_bracket(cursor: Cursor, call: re.Match[str], tools: Tools) -> Arguments:
    bracket = call["bracket"]
    if bracket in ("(", "（"):
        cursor.expected(bracket, "(")
        return read_arguments(cursor, "(") or _read_input(cursor, labelled_only=True)
    if bracket not in ("[", "【"):
        return [(None, read_value(cursor))]

    cursor.repair(say.OTHER_SHAPE, shape="tool[…]")
    end = next(unpaired_closers(cursor.text, cursor.at, bracket), None)
    if end is None or "\n" in (inside := cursor.take_to(end)):
        raise Unreadable(say.CUT_OFF())
    cursor.at += 1
    name = match_name(call["name"], tools)
    needed = [p for p in resolve(tools[name]).parameters.values() if p.required] if name else []
    return _from_text(cursor, _unwrapped(cursor, inside.strip()), several=len(needed) > 1)


def _read_input(cursor: Cursor, labelled_only: bool = False) -> Arguments:
    """The arguments after a bare tool name, as LangChain's `Action Input:` gives them."""
    start = cursor.at
    labelled = cursor.take(_INPUT)
    cursor.take(_FENCE)
    is_json = cursor.text.startswith("{", cursor.at)
    if not labelled and (labelled_only or not (is_json or cursor.sees(_STARTS_NAMED))):
        cursor.at = start
        return []
    cursor.repair(say.OTHER_SHAPE, shape="Action Input")
    if is_json:
        return [(None, read_value(cursor))]
    text = cursor.take_until(LINE_LABEL).strip().removesuffix("```").strip()
    text = _STOP_AFTER_QUOTE.sub("", _STOP_WORD_BEGUN.sub("", text).strip())
    if _ENDS_A_SENTENCE.search(text):
        raise Unreadable(say.WHERE_IT_ENDS())
    text = _unwrapped(cursor, text)
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1]
    if text.lower() in ("none", "n/a", "无", ""):
        return []
    if text[0] in "\"'“[" or _STARTS_NAMED.match(text) or _HAS_A_NAME.match(text):
        return read_arguments(cursor.inside(text), "")
    if _MORE_THAN_A_VALUE.search(text):  # with no quotes, a remark cannot be told from the value
        raise Unreadable(say.WHERE_IT_ENDS())
    return _from_text(cursor, text)


def _unwrapped(cursor: Cursor, text: str) -> str:
    """The text inside backticks or bold, which say where it ends."""
    while wrapped := _WRAPPED.fullmatch(text):
        text = wrapped["inside"].strip()
        cursor.repair(say.UNWRAPPED)
    return text


def _from_text(cursor: Cursor, text: str, several: bool = False) -> Arguments:
    """Arguments if the text is written as arguments; otherwise it is one value, commas and all."""
    if not text:
        return []
    inner = cursor.inside(text)
    if several or inner.sees(_STARTS_NAMED) or text[0] in "[{":
        return read_arguments(inner, "")
    if inner.sees(OPENS_STRING) and (text[-1] in "\"'”’" or text.count(text[0]) == 1):
        return read_arguments(inner, "")
    if MARK_AT_AN_END.search(text):
        raise Unreadable(say.WHERE_IT_ENDS())
    return [(None, literal(text) if text.lower() != "none" else Value(text))]
