"""Read one quoted string, including those whose inner quotes were not escaped."""

import re

from first_agent.core.text import join_surrogates
from first_agent.repair import messages as say
from first_agent.repair.cursor import Cursor, Unreadable

_CLOSERS = {
    '"""': '"""',
    "'''": "'''",
    '\\"': '\\"',
    '"': '"',
    "'": "'",
    "`": "`",
    "“": "”",
    "”": "”",
    "‘": "’",
    "「": "」",
    "『": "』",
    "＂": "＂",
}
OPENS_STRING = re.compile(f"(?P<raw>r)?(?P<quote>{'|'.join(map(re.escape, _CLOSERS))})")
_QUOTES_AND_ESCAPES = {
    opener: re.compile(f"(?P<quote>{re.escape(opener)}|{re.escape(closer)})|\\\\.", re.DOTALL)
    for opener, closer in _CLOSERS.items()
}
# Models that start with a curly quote often end with a straight one.
_QUOTES_AND_ESCAPES["“"] = re.compile(r'(?P<quote>[“”]|"(?=[)）]))|\\.', re.DOTALL)
_ENDS_VALUE = re.compile(
    r"\s{0,80}(?:[,，、:：)）\]}]|\Z)|[ \n]\s{0,80}\w{1,40}=|[ ]{0,8}\n|[ ]+\#[ ]"
)
_ENDS_LINE = re.compile(r"[)）][ ]{0,8}(?:\n|\Z)")
_NAME_BEFORE = re.compile(r"\w[=(]$")
_OPERATOR = re.compile(r"[ ]?[+%*][ ]?[\w\"'(]|\.\w{1,30}\(|[ ](?:if|or)[ ][\w\"']|\[[-\d:]")
_APOSTROPHE = re.compile(r"(?<=[A-Za-z])['’](?=[A-Za-z])")
_ESCAPE = re.compile(
    r"""\\(?: (?P<known> [\\"'/ntrbf] | x[0-9a-fA-F]{2} | u[0-9a-fA-F]{4}
                       | U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4} ) | . )""",
    re.DOTALL | re.VERBOSE,
)
_DRIVE = re.compile(r"(?<![A-Za-z])[A-Za-z]:\\(?!\\)")
_WHOLE_PATH = re.compile(r"[C-H]:(?:\\[a-z][\w.-]{2,80})+")
_SIMPLE_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}


def read_string(cursor: Cursor, opening: re.Match[str]) -> str:
    """The string ends at a quote that both ends a value and leaves the inner quotes in pairs."""
    opener, text = opening["quote"], cursor.text
    if opener[0] not in "\"'":
        cursor.expected(opener, '"')
    inner = 0
    for mark in _QUOTES_AND_ESCAPES[opener].finditer(text, opening.end()):
        if not mark["quote"] or _APOSTROPHE.match(text, mark.start()):
            continue
        paired = inner % 2 == 0
        if not paired and _NAME_BEFORE.search(text[mark.start() - 2 : mark.start()]):
            raise Unreadable(say.NOT_A_VALUE())
        if (_ENDS_VALUE if paired else _ENDS_LINE).match(text, mark.end()):
            body = text[opening.end() : mark.start()]
            if not paired and re.search(rf"\w[=(]{re.escape(opener)}", body):
                break  # a closing quote is missing, and the next argument has run into this one
            if inner:
                cursor.repair(say.INNER_QUOTES)
            cursor.at = mark.end()
            return body if opening["raw"] else _unescape(cursor, body)
        if not inner and _OPERATOR.match(text, mark.end()):
            raise Unreadable(say.NOT_A_VALUE())
        inner += 1
    raise Unreadable(say.CUT_OFF())


def _unescape(cursor: Cursor, body: str) -> str:
    # In C:\new the \n is no line break, but in "Plan C:\nStay home" it is.
    is_no_literal = any(not escape["known"] for escape in _ESCAPE.finditer(body))
    if _WHOLE_PATH.fullmatch(body) or (is_no_literal and _DRIVE.search(body)):
        cursor.repair(say.BACKSLASHES)
        return body

    def character(escape: re.Match[str]) -> str:
        known = escape["known"]
        if not known:
            return escape[0]
        return chr(int(known[1:], 16)) if len(known) > 1 else _SIMPLE_ESCAPES.get(known, known)

    return join_surrogates(_ESCAPE.sub(character, body))
