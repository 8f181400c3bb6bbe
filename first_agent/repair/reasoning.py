"""Drop what was never meant as the reply: reasoning blocks and chat-template tokens."""

import re

from first_agent.core.labels import LINE_LABEL
from first_agent.repair import messages as say
from first_agent.repair.cursor import Cursor

_TAG = r"(?:think|thinking|reasoning|seed:think)"
OPENS = re.compile(rf"<{_TAG}>|\[THINK\]|◁think▷|<\|channel\|>analysis", re.IGNORECASE)
_CLOSE = rf"</{_TAG}>|\[/THINK\]|◁/think▷|<\|end\|>(?=<\|start\|>)"
CLOSES = re.compile(_CLOSE, re.IGNORECASE)
# A chat template may supply the opening tag. A closing tag in mid-sentence is just text.
_CLOSES_ALONE = re.compile(
    rf"^(?:{_CLOSE}) | (?:{_CLOSE}) (?=[ ]{{0,4}}(?:$|\W{{0,2}}(?:Thought|Action)))",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_ENDS_TURN = re.compile(
    r"(?:<\|(?:im_end|eot_id|eom_id|endoftext|end|return|call|user|observation|end_of_box)\|>"
    r"|<｜end▁of▁sentence｜>|</s>|<end_of_turn>)(?=[ ]{0,4}(?:\n|\Z|<[|｜]))"
)
_STARTS_TURN = re.compile(
    r"\A\s*(?:<\|(?:im_start|start)\|>assistant)?(?:<\|channel\|>final<\|message\|>)?"
    r"(?:<\|begin_of_box\|>)?"
)
_CALL_LINE = re.compile(r"Action: \w+\(")
_STRING = re.compile(r"""(["'])(?:\\.|(?!\1)[^\\])*(?:(?P<closed>\1)|\\?$)""")


def drop_reasoning(text: str) -> Cursor:
    """A cursor at the start of the reply proper."""
    cursor = Cursor(text.lstrip("\ufeff\u200b").replace("\r\n", "\n"))
    closing = _outside_values(_CLOSES_ALONE, cursor.text)
    opening = OPENS.search(cursor.text)
    if closing and not (opening and opening.start() < closing.start()):
        cursor.at = closing.end()
        cursor.repair(say.DROPPED_REASONING)

    kept = []
    # Once the action has begun, a tag in mid-line belongs to a value or to the answer.
    action = _next_action(cursor)
    while opening := OPENS.search(cursor.text, cursor.at):
        if action < cursor.at:
            action = _next_action(cursor)
        if action < opening.start():
            break
        kept.append(cursor.take_to(opening.start()))
        cursor.repair(say.DROPPED_REASONING)
        if not (closing := CLOSES.search(cursor.text, opening.end())):
            # Never closed: it was reasoning up to the first protocol line.
            cursor.take_until(LINE_LABEL)
            break
        cursor.at = closing.end()
    reply = "\n".join([*kept, cursor.text[cursor.at :]]).strip()

    ending = _outside_values(_ENDS_TURN, reply)
    bare = _STARTS_TURN.sub("", reply[: ending.start() if ending else None]).strip()
    if bare != reply:
        cursor.repair(say.DROPPED_TOKENS)
    cursor.text, cursor.at = bare, 0
    return cursor


def _outside_values(tag: re.Pattern[str], text: str) -> re.Match[str] | None:
    """The first such tag that does not stand inside a quoted value on an Action line."""
    at = 0
    while match := tag.search(text, at):
        line = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
        strings = _STRING.finditer(line) if _CALL_LINE.match(line) else ()
        if all(string["closed"] for string in strings):
            return match
        at = text.find("\n", match.end()) + 1 or len(text)
    return None


def _next_action(cursor: Cursor) -> int:
    labels = LINE_LABEL.finditer(cursor.text, cursor.at)
    starts = (label.start() for label in labels if label["action"] or label["answer"])
    return next(starts, len(cursor.text))
