"""Read the answer out of Finish[...], which may hold brackets, code and labels of its own."""

import re
from collections.abc import Iterator
from itertools import islice

from first_agent.protocol.labels import LINE_LABEL
from first_agent.repair import messages as say
from first_agent.repair.cursor import Cursor, Unreadable
from first_agent.repair.doubts import NO_REAL_ANSWER
from first_agent.repair.strings import OPENS_STRING
from first_agent.repair.values import read_whole

FINISH_NAME = r"finish|final[ _]?answer|最终答案|完成|结束"
FINISH = re.compile(
    rf"""(?P<name>{FINISH_NAME}) (?:\*\*|`)?
         (?: (?:[ ]?[:：])?[ ]?(?P<bracket>[\[【［(（{{])
           | [ ]?[:：](?:\*\*)? | (?=[ ]?[\n"“]|\Z) )""",
    re.IGNORECASE | re.VERBOSE,
)
# A half-open range such as (1, 5] and a terminal control are passed over: they upset the count.
_SKIP = r"(?:\([-\d. ]{1,12},[-\d. ]{1,12}\]|\[[-\d. ]{1,12},[-\d. ]{1,12}\)|\x1b[\[\]])"
_BRACKETS = {
    opener: re.compile(f"{_SKIP}|(?P<open>[{re.escape(opens)}])|(?P<close>[{re.escape(closes)}])")
    for opens, closes in (("[［", "]］"), ("【", "】"), ("(（", ")）"), ("{", "}"))
    for opener in opens
}
_FIELD = re.compile(r"""(?:answer|final_answer|result|text|response|答案)[ ]?=[ ]?(?=["'“])""")
ANSWER_KEYS = ("answer", "final_answer", "finish", "result", "text", "response")
_PLACEHOLDER = re.compile(NO_REAL_ANSWER, re.IGNORECASE | re.VERBOSE)
_INPUT_LABEL = re.compile(r"\s*(?:action[ _]?input|final[ ]answer|answer)[:：]", re.IGNORECASE)
_BEFORE_FINISH = re.compile(r"\s*(?=Finish\[)")
_STARTS_LINE = re.compile(r"^[ \t*`]{0,16}Finish\[", re.MULTILINE | re.IGNORECASE)
# A stop after a digit may be a decimal point.
_ENDS_A_SENTENCE = re.compile(r"""(?:(?<!\d)\.|[!?。！？…])["'”’」』)）*]{0,4}\Z""")
_OPEN_WRAPPER_END = re.compile(r"\n?(?:```|</answer>|</final_answer>|</action>)\Z")


def read_finish(cursor: Cursor, opening: re.Match[str]) -> str:
    bracket = opening["bracket"]
    cursor.expected(opening[0].strip(), "Finish[")
    if not bracket:
        cursor.take(_INPUT_LABEL)
        return real_answer(_unpacked(cursor, _read_to_the_end(cursor), quoted=True))
    ends = list(islice(unpaired_closers(cursor.text, cursor.at, bracket), 2))
    last = len(cursor.text.rstrip()) - 1
    # A later closing bracket might be the real end, so the answer would be a guess.
    if len(ends) > 1 or (bracket == "[" and cursor.text[last] == "]" and ends != [last]):
        raise Unreadable(say.AFTER_FINISH())
    if ends:
        body = cursor.take_to(ends[0]).strip()
        cursor.at += 1
    else:
        body = _read_to_the_end(cursor)
        if bracket in "(（{" or _FIELD.match(body):
            raise Unreadable(say.CUT_OFF())
        if not _ENDS_A_SENTENCE.search(body[-12:]):  # a gateway may hide that a stream was cut
            raise Unreadable(say.FINISH_LEFT_OPEN())
        cursor.repair(say.UNCLOSED_FINISH)
    if bracket == "{":
        body = f"{{{body}}}"
    return real_answer(_unpacked(cursor, body, quoted=bracket in "(（{"))


def read_labelled_answer(cursor: Cursor) -> str:
    """The text after `Final Answer:`."""
    if cursor.take(_BEFORE_FINISH) and (inner := cursor.take(FINISH)):
        return read_finish(cursor, inner)
    return real_answer(_read_to_the_end(cursor))


def _read_to_the_end(cursor: Cursor) -> str:
    """With no bracket to end it, an answer is all the rest, unless that may hold another step."""
    used = {_spelling(label) for label in LINE_LABEL.finditer(cursor.text, 0, cursor.at)}
    for label in LINE_LABEL.finditer(cursor.text, cursor.at):
        if label["action"] or _spelling(label) in {"thought", "observation", "finalanswer", *used}:
            raise Unreadable(say.WHERE_IT_ENDS())
    body = cursor.take_to(len(cursor.text)).strip()
    balanced_fences = body.endswith("```") and body.count("```") % 2 == 0
    return body if balanced_fences else _OPEN_WRAPPER_END.sub("", body).strip()


def _spelling(label: re.Match[str]) -> str:
    return "".join(filter(str.isalpha, label[0].lower()))


def unpaired_closers(text: str, at: int, opener: str) -> Iterator[int]:
    depth = 0
    for mark in _BRACKETS[opener].finditer(text, at):
        depth += bool(mark["open"]) - bool(mark["close"])
        if depth < 0:
            depth = 0
            yield mark.start()


def ends_on_stray_bracket(text: str, at: int) -> bool:
    return text.endswith(("]", "］")) and len(text) - 1 in unpaired_closers(text, at, "[")


def leaves_finish_open(text: str, stray_later: bool) -> bool:
    """Whether a line starts a Finish[ that the text does not close, or a later stray ] might."""
    at = 0
    while opening := _STARTS_LINE.search(text, at):
        if stray_later or not (at := next(unpaired_closers(text, opening.end(), "["), 0)):
            return True
    return False


def _unpacked(cursor: Cursor, body: str, quoted: bool) -> str:
    """The text inside answer="…" and, where quotes are expected, inside "…" or {"answer": …}."""
    if field := _FIELD.match(body):
        cursor.expected(field[0].strip(), "Finish[")
        body, quoted = body[field.end() :], True
    if not quoted or not (OPENS_STRING.match(body) or body.startswith("{")):
        return body
    value = read_whole(cursor, body)
    if isinstance(value, dict) and len(value) == 1 and next(iter(value)) in ANSWER_KEYS:
        (value,) = value.values()
    return value if isinstance(value, str) else body


def real_answer(answer: str) -> str:
    if _PLACEHOLDER.fullmatch(answer.strip()):
        raise Unreadable(say.PLACEHOLDER())
    return answer.strip()
