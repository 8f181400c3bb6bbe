"""Read an untidy reply: drop the reasoning, find the labels, read each call, bind its arguments."""

import re
from dataclasses import replace

from first_agent.core.history import as_data, step_text
from first_agent.core.labels import LINE_LABEL
from first_agent.core.signatures import parameters
from first_agent.core.text import clip, one_line
from first_agent.events import Action, Reply, Step, Tools
from first_agent.repair import messages as say
from first_agent.repair.binding import Call, bind
from first_agent.repair.calls import CALL_TAG, read_action, starts_action
from first_agent.repair.cursor import Cursor, Unreadable
from first_agent.repair.doubts import MAX_CALLS
from first_agent.repair.finish import read_labelled_answer
from first_agent.repair.native_reply import read_native_reply
from first_agent.repair.reasoning import CLOSES, OPENS, drop_reasoning

# Where an action may start though no Action line says so.
_UNLABELLED = re.compile(
    rf"""  ^(?=[ \t]{{0,16}}\S)
         | (?: (?<=[\s.。!！,，;；])|(?<=\\n) ) \**(?:Action|行动)\**[:：]\**
         | (?={CALL_TAG}) | (?<=[.。!！])[ ]?(?=Finish\[)""",
    re.MULTILINE | re.VERBOSE,
)
_NOTHING_MORE = re.compile(r"[ ]{0,8}(?:\n|\Z|\#|Observation)")
_INLINE_OBSERVATION = re.compile(r"Observation[:：]|<tool_response>")
_WORD = re.compile(r"\w")
_MAX_ECHO = 500
_KINDS = ("input", "thought", "action", "observation", "answer")


def repair(reply: Reply, tools: Tools) -> Step:
    if not reply.complete:
        problem = say.ENDED_EARLY(reason=one_line(reply.finish_reason, 40))
        return Step(reply, say.UNUSABLE_REPLY(), problem=problem)
    if reply.message is not None:
        return read_native_reply(reply, reply.message, tools)

    cursor = drop_reasoning(reply.text)
    if cursor.text.startswith("```"):
        cursor.repair(say.UNWRAPPED)
    thoughts: list[str] = []
    try:
        found = _read(cursor, tools, thoughts)
        actions = _bound(cursor, [each for each in found if isinstance(each, Call)], tools)
    except Unreadable as error:
        return _refused(reply, cursor, str(error), thoughts, tools)
    answers = [each for each in found if isinstance(each, str)]
    if actions and answers:
        cursor.repair(say.DROPPED_FINISH)
    answer, thought = None if actions else answers[0], "\n".join(thoughts)
    text = step_text(thought, actions, answer)
    return Step(reply, text, thought, actions, answer, repairs=tuple(cursor.repairs))


def _read(cursor: Cursor, tools: Tools, thoughts: list[str]) -> list[Call | str]:
    """Walk from label to label. Returns the calls and the answers, and fills in `thoughts`."""
    found: list[Call | str] = []
    invented = False
    kind = "start"
    while len(found) <= MAX_CALLS:
        label = LINE_LABEL.search(cursor.text, cursor.at)
        end = label.start() if label else len(cursor.text)
        # First the text before that label: what it is depends on what came earlier.
        if found:
            if _skip_trailing_text(cursor, end):
                continue
        elif kind == "observation":
            cursor.take_to(end)
        elif label and label["action"]:
            _note_thought(cursor.take_to(end), thoughts)
        elif found := _read_unlabelled(cursor, end, tools, thoughts):
            continue
        if not label or cursor.at > end:
            break

        kind = _take_label(cursor, label)
        if kind == "observation":
            cursor.repair(say.DROPPED_OBSERVATION)
            if found:
                break
            invented = bool(thoughts)  # at the very start it only echoes the last real one
        elif kind == "answer":
            found.append(read_labelled_answer(cursor))
        elif kind == "action" and (
            not found or starts_action(cursor.text, cursor.at, tools, labelled=True)
        ):
            found += read_action(cursor, tools)

    if len(found) > MAX_CALLS:
        raise Unreadable(say.TOO_MANY_CALLS(most=MAX_CALLS))
    if not found:
        raise Unreadable(say.NO_ACTION() if _WORD.search(cursor.text) else say.EMPTY())
    if invented and all(isinstance(each, str) for each in found):
        raise Unreadable(say.OWN_OBSERVATION())
    return found


def _take_label(cursor: Cursor, label: re.Match[str]) -> str:
    """Step over a label, note how it differs from the protocol's, and return its kind."""
    cursor.at = label.end()
    kind, seen = next(kind for kind in _KINDS if label[kind]), label[0].strip()
    if "：" in seen:
        cursor.repair(say.WIDE_COLON)
    if kind in ("thought", "action", "answer"):
        meant = "Action: Finish" if kind == "answer" else f"{kind.title()}:"
        cursor.expected(seen.replace("：", ":"), meant)
    return kind


def _read_unlabelled(
    cursor: Cursor, end: int, tools: Tools, thoughts: list[str]
) -> list[Call | str]:
    """Take the text up to `end` as thought, or up to an action that has a line to itself."""
    for place in _UNLABELLED.finditer(cursor.text, cursor.at, end):
        if starts_action(cursor.text, place.end(), tools):
            _note_thought(cursor.take_to(place.start()), thoughts)
            cursor.at = place.end()
            found = read_action(cursor, tools)
            if not cursor.sees(_NOTHING_MORE):
                raise Unreadable(say.UNDECIDED())
            cursor.repair(say.NO_LABEL)
            return found
    _note_thought(cursor.take_to(end), thoughts)
    return []


def _note_thought(text: str, thoughts: list[str]) -> None:
    text = text.strip().removesuffix("</thought>").removesuffix("```").strip()
    if _WORD.search(text.removeprefix("```text")):
        thoughts.append(text)


def _skip_trailing_text(cursor: Cursor, end: int) -> bool:
    """Pass over what follows an action. True if the label at `end` was inside reasoning."""
    if _INLINE_OBSERVATION.search(cursor.text, cursor.at, end):
        cursor.take_to(len(cursor.text))
        cursor.repair(say.DROPPED_OBSERVATION)
        return False
    while opening := OPENS.search(cursor.text, cursor.at, end):
        cursor.at = opening.end()
        cursor.take_until(CLOSES)
        cursor.repair(say.DROPPED_REASONING)
        if cursor.at > end:
            return True
    if _WORD.search(cursor.take_to(end)):
        cursor.repair(say.DROPPED_TRAILING)
    return False


def _bound(cursor: Cursor, calls: list[Call], tools: Tools) -> tuple[Action, ...]:
    actions: list[Action] = []
    for call in calls:
        action = bind(cursor, call, tools)
        if actions and action == actions[-1]:
            cursor.repair(say.DROPPED_TWIN)
        else:
            actions.append(action)
    return tuple(actions)


def _refused(reply: Reply, cursor: Cursor, why: str, thoughts: list[str], tools: Tools) -> Step:
    """Keep enough of the reply for the model to see its mistake, but nothing that it invented."""
    labels = list(LINE_LABEL.finditer(cursor.text))
    end = next((label.start() for label in labels if label["observation"]), len(cursor.text))
    lines = clip(cursor.text[:end].split("Observation:")[0].strip(), _MAX_ECHO).splitlines()
    echo = "\n".join(map(as_data, lines)) if labels else as_data("\n".join(["", *lines])).strip()
    step = Step(reply, echo or say.UNUSABLE_REPLY(), "\n".join(thoughts))
    is_prose = why == say.NO_ACTION() and not labels and not cursor.text.startswith("{")
    return replace(step, problem=f"{why} {_advice(tools)}", prose=cursor.text if is_prose else None)


def _advice(tools: Tools) -> str:
    for name, tool in tools.items():
        needed = {key: "..." for key, p in parameters(tool).items() if p.required}
        return say.HOW_TO_REPLY(example=Action(name, needed))
    return say.HOW_TO_FINISH()
