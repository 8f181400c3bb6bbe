"""Drop what was never meant as the reply: reasoning blocks and chat-template tokens."""

import re

from first_agent.protocol.labels import LINE_LABEL
from first_agent.protocol.markers import CLOSES, OPENS
from first_agent.repair import messages as say
from first_agent.repair.cursor import Cursor
from first_agent.repair.finish import ends_on_stray_bracket, unpaired_closers

_CLOSE = CLOSES.pattern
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
_BOXED = re.compile(
    r"<\|begin_of_box\|>((?:[^<]|<(?!\|))*)<\|end_of_box\|>"
)  # GLM marks a result so
_CALL_OR_FINISH = re.compile(r"^Action: \w+\(.*|(?:^|[:：]\**[ ]?)Finish\[", re.MULTILINE)
_FINISH_LINE = re.compile(r"^Finish\[", re.MULTILINE)
_STRING = re.compile(r"""(["'])(?:\\.|(?!\1)[^\\])*(?:\1|\\?$)""")


def drop_reasoning(text: str) -> Cursor:
    """A cursor at the start of the reply proper."""
    text = text.lstrip("\ufeff\u200b").replace("\r\n", "\n")
    cursor = Cursor(_masked(text))
    closing, opening = _CLOSES_ALONE.search(cursor.text), OPENS.search(cursor.text)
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
        kept.append(text[cursor.at : opening.start()])
        cursor.at = opening.start()
        cursor.repair(say.DROPPED_REASONING)
        if not (closing := CLOSES.search(cursor.text, opening.end())):
            # Never closed: it was reasoning up to the first protocol line.
            cursor.take_until(LINE_LABEL)
            break
        cursor.at = closing.end()
    reply = "\n".join([*kept, text[cursor.at :]]).strip()

    if (unboxed := _BOXED.sub(r"\1", reply)) != reply:
        reply = unboxed
        cursor.repair(say.DROPPED_TOKENS)
    endings = _ENDS_TURN.finditer(_masked(reply))
    has_opening = "<s>" in reply[1:] or "<|im_start|>" in reply.partition("<|im_end|>")[0][1:]
    ending = None if has_opening else next(endings, None)  # a pair of tags is the model's own text
    if ending and ends_on_stray_bracket(reply, ending.end()):
        ending = None  # that last bracket may close an answer which holds the token
    bare = _STARTS_TURN.sub("", reply[: ending.start() if ending else None]).strip()
    if bare != reply:
        cursor.repair(say.DROPPED_TOKENS)
    cursor.text, cursor.at = bare, 0
    return cursor


def _masked(text: str) -> str:
    """The text with its quoted values and bracketed answers blanked, as a tag in those is text."""
    pieces, at = [], 0
    last = len(text.rstrip()) - 1 if text.rstrip().endswith("]") else -1
    while match := _CALL_OR_FINISH.search(text, at):
        if match[0].endswith("Finish["):
            end = next(unpaired_closers(text, match.end(), "["), last)
            if end < match.end():
                break
            pieces += [text[at : match.end()], "x" * (end - match.end())]
        else:
            end = match.end()
            pieces += [text[at : match.start()], _STRING.sub(lambda s: "x" * len(s[0]), match[0])]
        at = end
    return "".join([*pieces, text[at:]])


def _next_action(cursor: Cursor) -> int:
    labels = LINE_LABEL.finditer(cursor.text, cursor.at)
    starts = (label.start() for label in labels if label["action"] or label["answer"])
    first = next(starts, len(cursor.text))
    unlabelled = _FINISH_LINE.search(cursor.text, cursor.at, first)
    return unlabelled.start() if unlabelled else first
