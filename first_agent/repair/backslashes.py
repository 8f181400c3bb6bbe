"""Tell an escape from a backslash that was meant: "one\\ntwo" has two lines, "C:\\new" has one."""

import re

from first_agent.repair import messages as say
from first_agent.repair.cursor import Cursor, Unreadable
from first_agent.support.text import join_surrogates

_ESCAPE = re.compile(
    r"""\\(?: (?P<known> [\\"'/ntrbf] | x[0-9a-fA-F]{2} | u[0-9a-fA-F]{4}
                       | U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4} ) | . )""",
    re.DOTALL | re.VERBOSE,
)
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}
_FROM_A_ROOT = re.compile(
    r"""(?:[C-Hc-h]:|\.\.?|~|%\w+%)\\(?![ntrbf](?![a-z])|[ux][\da-f]{2}|U00)"""
)
_ONE_PATH = re.compile(r"[^\\]*\b[A-Za-z]:\\\S*(?:\s[^\\]*)?")
_MAY_BE_MEANT = re.compile(
    r"""  \\[bf] | \\r[a-z]                              # no model means these controls
        | (?<![^\s$({=+^_]) \\[nt][a-z]                  # where a word starts: a \neq b
        | \\t(?:imes|heta|ext)                           # in the middle of a formula
        | (?<!\w)(?:[A-Za-z]:|\.)\\[nt][a-z]               # a path in a command
        | (?:\A|[ ])[\w-]{1,80} (?:\\[nt][\w-]{0,80}){1,20} \.[a-z]\w{0,4}\Z  # data\train.csv
    """,
    re.VERBOSE,
)


def unescape(cursor: Cursor, body: str) -> str:
    """The text between the quotes, as it was meant. If that is in doubt, the model is asked."""
    escapes = {escape["known"] for escape in _ESCAPE.finditer(body)}
    doubles = "\\" in escapes  # then the writer knows of escapes
    is_path = _FROM_A_ROOT.match(body) or (None in escapes and _ONE_PATH.fullmatch(body))
    if is_path and not doubles and '"' not in escapes:
        cursor.repair(say.BACKSLASHES)
        return body
    if None in escapes:  # such as \d, so the writer was not escaping
        if doubles or any(each == "n" or len(each or "") > 1 for each in escapes):
            raise Unreadable(say.ODD_BACKSLASH())
        cursor.repair(say.BACKSLASHES)
        return re.sub(r"""\\(["'])""", r"\1", body)
    if escapes and not doubles and _MAY_BE_MEANT.search(body):
        raise Unreadable(say.ODD_BACKSLASH())
    return join_surrogates(_ESCAPE.sub(_character, body))


def _character(escape: re.Match[str]) -> str:
    known = escape["known"]
    return chr(int(known[1:], 16)) if len(known) > 1 else _CONTROLS.get(known, known)
