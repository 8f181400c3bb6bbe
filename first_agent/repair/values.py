"""Read arguments and their values. Only literals are read: nothing is ever evaluated."""

import json
import math
import re
from typing import Any, NamedTuple

from first_agent.repair import messages as say
from first_agent.repair.cursor import SPACE, Cursor, Unreadable
from first_agent.repair.doubts import MAX_VALUES
from first_agent.repair.strings import OPENS_STRING, read_string

MAX_DEPTH = 20
_GAP = re.compile(r"\s*(?:\#[ ][^\n]*\n\s*)*")  # space, and comments in a call of several lines
_OPENS_GROUP = re.compile(r"[\[({]")
_CLOSES = {
    "(": re.compile(r"[)）]"),
    "[": re.compile(r"\]"),
    "{": re.compile(r"\}"),
    "": re.compile(r"\Z"),
}
_COMMA = re.compile(r"[,，、]")
_NAME = re.compile(
    r"""(?: (?P<word>[^\W\d][\w-]{0,63})
          | (?:(?P<quote>["'])|“) (?P<quoted>[^"'“”\n\\]{1,200}) (?(quote)(?P=quote)|”) )
        [ ]{0,4} (?P<sign> [=＝](?!=) | [:：](?!//|\\) )""",
    re.VERBOSE,
)
_NUMBER_AS_KEY = re.compile(r"(\d{1,20})[ ]?:")
_KEY_SIGN = re.compile(r"\s*[:：]")
_BARE = re.compile(r"[^,，()（）\[\]{}\n=\"]*")
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,99})(?:\.\d{1,99})?(?:[eE][-+]?\d{1,3})?", re.ASCII)
_CONSTANTS = {"true": True, "false": False, "none": None, "null": None}
MARK_AT_AN_END = re.compile(
    r"\A(?:[`*]|~~)|(?:[`*”’」』]|~~)[.。]?\Z"
)  # no part of an unquoted value
_CODE = re.compile(
    r"""  ^[a-z]\w*(?:_\w|\.[a-z_]{5})   # a variable or an attribute: user_city, result.weather
        | ^[$*] | ^lambda\b
        | [+*] | \d[ ][-/][ ]\d          # arithmetic
        | \s(?:\#|//)                    # a comment
    """,
    re.VERBOSE | re.ASCII,
)


class Value(NamedTuple):
    """`spelling` is set for an unquoted value, so that 1.50 can stay "1.50" if text is wanted."""

    data: Any
    spelling: str | None = None


Arguments = list[tuple[str | None, Value]]
"""Each value with its name, if it was given one."""


def read_arguments(cursor: Cursor, opener: str, depth: int = 0) -> Arguments:
    """Read `a=1, b="x"` up to and including the bracket that closes `opener`."""
    arguments: Arguments = []
    closer = _CLOSES[opener]
    while True:
        cursor.take(_GAP)
        if cursor.take(closer):
            return arguments
        name = None
        if named := cursor.take(_NAME):
            name = named["word"] or named["quoted"]
            if opener != "{":
                cursor.expected(named["sign"], "=")
        elif opener == "{" and (numbered := cursor.take(_NUMBER_AS_KEY)):
            name = numbered[1]
        value = read_value(cursor, depth)
        if opener == "{" and name is None and cursor.take(_KEY_SIGN):
            name, value = value.spelling or str(value.data), read_value(cursor, depth)
        if name is not None and value.spelling == name:
            raise Unreadable(say.NOT_A_VALUE())
        arguments.append((name, value))

        cursor.take(_GAP)
        if comma := cursor.take(_COMMA):
            cursor.expected(comma[0], ",")
        elif value.spelling is None and cursor.sees(_NAME):
            cursor.repair(say.MISSING_COMMA)
        elif not cursor.sees(closer):
            raise Unreadable(say.CUT_OFF() if cursor.at == len(cursor.text) else say.NOT_A_VALUE())


def read_value(cursor: Cursor, depth: int = 0) -> Value:
    if depth > MAX_DEPTH or next(cursor.values_read) > MAX_VALUES:
        raise Unreadable(say.TOO_MANY_VALUES(most=MAX_VALUES, depth=MAX_DEPTH))
    cursor.take(SPACE)
    if quote := cursor.take(OPENS_STRING):
        return Value(read_string(cursor, quote))
    if group := cursor.take(_OPENS_GROUP):
        items = read_arguments(cursor, group[0], depth + 1)
        if any((name is None) == (group[0] == "{") for name, _ in items):
            raise Unreadable(say.NOT_A_VALUE())
        if group[0] == "{":
            return Value({name: value.data for name, value in items})
        return Value([value.data for _, value in items])

    bare = cursor.take(_BARE)
    spelling = bare[0].strip() if bare else ""
    if not spelling:
        raise Unreadable(say.CUT_OFF() if cursor.at == len(cursor.text) else say.NOT_A_VALUE())
    value = literal(spelling)
    if isinstance(value.data, str):
        if _CODE.search(spelling):
            raise Unreadable(say.NOT_A_VALUE())
        if MARK_AT_AN_END.search(spelling):
            raise Unreadable(say.WHERE_IT_ENDS())
        cursor.repair(say.UNQUOTED)
    return value


def literal(spelling: str) -> Value:
    """A number, a constant such as true, or else the text itself."""
    if _NUMBER.fullmatch(spelling) and math.isfinite(float(spelling)):
        return Value(json.loads(spelling), spelling)
    return Value(_CONSTANTS.get(spelling.lower(), spelling), spelling)


def read_whole(outer: Cursor, text: str) -> Any:
    """The one value that `text` spells, such as a list sent as a string; else `text` itself."""
    cursor = outer.inside(text.strip())
    try:
        value = read_value(cursor)
    except Unreadable:
        return text
    return value.data if cursor.at == len(cursor.text) else text
