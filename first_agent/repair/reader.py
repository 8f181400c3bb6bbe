"""Read an untidy reply: drop the reasoning, find the labels, read each call, bind its arguments."""

import re
from dataclasses import replace
from itertools import takewhile

from first_agent.events import Action, Reply, Step, Tools
from first_agent.functions.signatures import resolve
from first_agent.protocol.history import as_data, step_text
from first_agent.protocol.labels import LINE_LABEL, OPENS_A_STEP
from first_agent.protocol.markers import CLOSES, OPENS
from first_agent.protocol.model import UNREADABLE_CALL
from first_agent.repair import messages as say
from first_agent.repair.binding import Call, bind
from first_agent.repair.calls import (
    CALL_TAG,
    is_only_a_call,
    names_a_call,
    read_action,
    starts_action,
)
from first_agent.repair.cursor import Cursor, Unreadable
from first_agent.repair.doubts import ERROR_SHAPE, HEDGE, MAX_CALLS, RETRACTS
from first_agent.repair.finish import (
    ends_on_stray_bracket,
    leaves_finish_open,
    read_labelled_answer,
)
from first_agent.repair.messages import INNER_FIRST
from first_agent.repair.native_reply import read_native_reply
from first_agent.repair.reasoning import drop_reasoning
from first_agent.support.text import clip, one_line

# Where an action may start though no Action line says so.
_UNLABELLED = re.compile(
    rf"""  ^(?=[ \t]{{0,16}}\S)
         | (?: (?<=[\s.。!！,，;；])|(?<=\\n) ) \**(?:Action|行动)\**[:：]\**
         | (?={CALL_TAG}) | (?<=[.。!！])[ ]?(?=Finish\[)""",
    re.MULTILINE | re.VERBOSE,
)
_NOTHING_MORE = re.compile(r"[\s`]*(?:\#[^\n]*\s*)?(?:\Z|\W{0,4}Observ)")
_FALLBACK = re.compile(r"[(（](?:if\b|如果|若).*", re.IGNORECASE)  # "(if that fails, try …)"
_INLINE_OBSERVATION = re.compile(r"Observation[:：]|<tool_response>")
_INNER_CALL = re.compile(r"[=(,][ ]?(?P<call>(?P<name>\w{1,64})\([^()\n]{0,200}\))")
_WORD = re.compile(r"\w")
_BLOCK = re.compile(r"^[ ]{0,8}(?:#{1,6} |[-*|] |\d\d?[.、]|```)", re.MULTILINE)
_WORD_AND_BRACKET = re.compile(
    r"(?:^|(?:Action|行动)\W{0,3}[:：])[ *`]{0,8}(\w{1,40})[ *]{0,3}[\[【]", re.M
)
_MAX_ECHO = 500
_KINDS = ("input", "thought", "action", "observation", "answer")


def repair(reply: Reply, tools: Tools, finish: re.Pattern[str] | None = None) -> Step:
    """`finish` is the parser's own pattern, to which a learner may have added a word."""
    if not reply.complete:
        problem = say.ENDED_EARLY(reason=one_line(reply.finish_reason, 40))
        problem = say.SERVER_COULD_NOT_READ() if reply.finish_reason == UNREADABLE_CALL else problem
        return Step(reply, say.UNUSABLE_REPLY(), problem=problem)
    if reply.message is not None:
        return read_native_reply(reply, reply.message, tools)

    cursor = drop_reasoning(reply.text)
    if not tools and cursor.text and not OPENS_A_STEP.match(cursor.text):
        return _as_written(reply, cursor)
    word = _WORD_AND_BRACKET.search(cursor.text)
    if word and finish and word[1] not in tools and finish.fullmatch(f"Action: {word[1]}[a]"):
        cursor.text = f"{cursor.text[: word.start(1)]}Finish{cursor.text[word.end(1) :]}"
    if cursor.text.startswith("```"):
        cursor.repair(say.UNWRAPPED)
    thoughts: list[str] = []
    try:
        found = _read(cursor, tools, thoughts)
        actions = _bound(cursor, [each for each in found if isinstance(each, Call)], tools)
    except Unreadable as error:
        return _refused(reply, cursor, str(error), thoughts, tools)
    answer = None if actions else str(found[0])
    if actions and isinstance(found[-1], str):
        cursor.repair(say.DROPPED_FINISH)
    thought = "\n".join(thoughts)
    text = step_text(thought, actions, answer)
    return Step(reply, text, thought, actions, answer, repairs=tuple(cursor.repairs))


def _as_written(reply: Reply, cursor: Cursor) -> Step:
    """A model with no tools is told to answer directly, so a line such as "Answer: B" is text."""
    if re.match(ERROR_SHAPE, cursor.text, re.VERBOSE):
        return replace(_refused(reply, cursor, say.NO_ACTION(), [], {}), prose=cursor.text)
    text = step_text("", answer=cursor.text)
    return Step(reply, text, answer=cursor.text, repairs=tuple(cursor.repairs))


def _read(cursor: Cursor, tools: Tools, thoughts: list[str]) -> list[Call | str]:
    """Walk from label to label. Returns the calls and the answers, and fills in `thoughts`."""
    found: list[Call | str] = []
    invented = False
    kind = "start"
    labels = takewhile(lambda each: not each["observation"], LINE_LABEL.finditer(cursor.text))
    first_action = next((each.start() for each in labels if each["action"] or each["answer"]), -1)
    stray = ends_on_stray_bracket(cursor.text, max(first_action, 0))
    while not found:
        label = LINE_LABEL.search(cursor.text, cursor.at)
        end = label.start() if label else len(cursor.text)
        if kind == "observation":
            cursor.take_to(end)
        elif first_action >= end or (label and label["action"]):
            if leaves_finish_open(cursor.text[cursor.at : end], stray):  # it may hold the label
                raise Unreadable(say.WHERE_IT_ENDS())
            _note_thought(cursor.take_to(end), thoughts)  # any call in it is only quoted
        elif found := _read_unlabelled(cursor, end, tools, thoughts):
            break
        if not label:
            raise Unreadable(say.NO_ACTION() if _WORD.search(cursor.text) else say.EMPTY())
        kind = _take_label(cursor, label)
        if kind == "observation":
            cursor.repair(say.DROPPED_OBSERVATION)
            invented = bool(thoughts)  # one at the very start repeats the last real Observation
        elif kind == "answer":
            found = [read_labelled_answer(cursor)]
        elif kind == "action":
            if thoughts and thoughts[-1].endswith((":", "：")):  # "If they agree, I will run:"
                _refuse_if_hedged(thoughts[-1])
            found = read_action(cursor, tools)
    _read_the_rest(cursor, tools, found)

    answers = [each for each in found if isinstance(each, str)]
    if len(found) > MAX_CALLS:
        raise Unreadable(say.TOO_MANY_CALLS(most=MAX_CALLS))
    if answers and found[found.index(answers[0]) :] != answers[:1] * len(answers):
        raise Unreadable(say.AFTER_FINISH())
    if answers == found and invented:
        raise Unreadable(say.OWN_OBSERVATION())
    if answers == found and is_only_a_call(answers[0], tools):
        raise Unreadable(say.CALL_IN_FINISH())
    return found


def _read_the_rest(cursor: Cursor, tools: Tools, found: list[Call | str]) -> None:
    """Further actions must follow at once: words in between may take back or qualify either."""
    between, kind = "", "action"
    while len(found) <= MAX_CALLS:
        label = LINE_LABEL.search(cursor.text, cursor.at)
        words = _trailing_text(cursor, label.start() if label else len(cursor.text))
        remark = _FALLBACK.sub("", words)
        if RETRACTS.search(remark) or names_a_call(remark.partition("#")[0], tools):
            raise Unreadable(say.UNDECIDED())
        if kind == "action" and isinstance(found[-1], str) and _goes_on(found[-1], words):
            raise Unreadable(say.ANSWER_GOES_ON())
        if _WORD.search(words) and not words.lstrip().startswith("#"):
            between = "thought" if kind == "thought" and between != "prose" else "prose"
        if not label or cursor.at == len(cursor.text):
            return
        if cursor.at > label.start():  # that label was inside reasoning
            continue
        kind = _take_label(cursor, label)
        if kind == "observation":
            cursor.repair(say.DROPPED_OBSERVATION)
            return
        if kind == "answer":
            more: list[Call | str] = [read_labelled_answer(cursor)]
        elif kind == "action" and starts_action(cursor.text, cursor.at, tools, labelled=True):
            more = read_action(cursor, tools)
        else:
            continue
        # "Thought: that is all", then a Finish, is only a model that runs ahead.
        if between == "prose" or (between and any(isinstance(each, Call) for each in more)):
            raise Unreadable(say.UNDECIDED())
        found += more


def _goes_on(answer: str, after: str) -> bool:
    """Whether Finish holds only a lead-in: it ends in a colon, or Markdown follows it."""
    is_document = len(after) > len(answer) and len(_BLOCK.findall(after)) > 1
    return is_document or bool(answer.endswith((":", "：")) and _WORD.search(after))


def _refuse_if_hedged(lead: str) -> None:
    if HEDGE.search(lead.rpartition("\n")[2]):
        raise Unreadable(say.UNDECIDED())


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
            if thoughts and not thoughts[-1].endswith((".", "。")):  # it runs on into the call
                _refuse_if_hedged(thoughts[-1])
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


def _trailing_text(cursor: Cursor, end: int) -> str:
    """What follows an action, short of reasoning and of an invented Observation."""
    stop = _INLINE_OBSERVATION.search(cursor.text, cursor.at, end)
    opening = OPENS.search(cursor.text, cursor.at, end)
    words = cursor.take_to(min(each.start() if each else end for each in (stop, opening)))
    if stop and stop.start() == cursor.at:
        cursor.take_to(len(cursor.text))
        cursor.repair(say.DROPPED_OBSERVATION)
    elif opening:
        cursor.take_until(CLOSES)
        cursor.take(CLOSES)
        words += cursor.take_to(max(cursor.at, end))
        cursor.repair(say.DROPPED_REASONING)
    if _WORD.search(words):
        cursor.repair(say.DROPPED_TRAILING)
    return words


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
    return replace(
        step,
        problem=f"{why} {_advice(why, cursor.text, tools)}",
        prose=cursor.text if is_prose else None,
    )


def _advice(why: str, text: str, tools: Tools) -> str:
    """A small model can copy a call that it cannot work out."""
    inner = next((each for each in _INNER_CALL.finditer(text) if each["name"] in tools), None)
    if inner and why == say.NOT_A_VALUE() and _can_run(inner["call"], tools):
        return INNER_FIRST(call=as_data(inner["call"]))
    for name, tool in sorted(tools.items(), key=lambda entry: entry[0] not in text):
        needed = {key: "..." for key, p in resolve(tool).parameters.items() if p.required}
        return say.HOW_TO_REPLY(example=Action(name, needed))
    return say.HOW_TO_FINISH()


def _can_run(call: str, tools: Tools) -> bool:
    actions = repair(Reply(f"Action: {call}"), tools).actions
    return bool(actions) and not actions[0].problem
