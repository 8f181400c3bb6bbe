"""Read one quoted string, including those whose inner quotes were not escaped."""

import re

from first_agent.repair import messages as say
from first_agent.repair.backslashes import unescape
from first_agent.repair.cursor import Cursor, Unreadable

_CLOSERS = {
    '"""': '"""',
    "'''": "'''",
    '\\"': '\\"',
    '"': '"',
    "'": "'",
    "```": "```",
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
_FENCED = re.compile(r"(?:[\w+#-]{0,20}\n)?(?P<code>.*?)\n?```(?=\s{0,80}[,，)）])", re.DOTALL)
_APOSTROPHE = re.compile(r"(?<=[A-Za-z])['’](?=[A-Za-z])")


def read_string(cursor: Cursor, opening: re.Match[str]) -> str:
    """The string ends at a quote that both ends a value and leaves the inner quotes in pairs."""
    opener, text = opening["quote"], cursor.text
    if opener == "```":
        return _read_fenced(cursor, opening.end())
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
            return body if opening["raw"] else unescape(cursor, body)
        if not inner and _OPERATOR.match(text, mark.end()):
            raise Unreadable(say.NOT_A_VALUE())
        inner += 1
    raise Unreadable(say.CUT_OFF())


def _read_fenced(cursor: Cursor, at: int) -> str:
    """Code in a Markdown fence is taken as it stands, without the name of its language."""
    fenced = _FENCED.match(cursor.text, at)
    if not fenced or "```" in fenced["code"] or ("\\n" in fenced[0] and "\n" not in fenced[0]):
        raise Unreadable(say.WHERE_IT_ENDS())
    cursor.expected("```", '"')
    cursor.at = fenced.end()
    return fenced["code"]
