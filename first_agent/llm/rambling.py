"""When to hang up on a model that invents the rest of the conversation, or is caught in a loop.

The `stop` field would do the first on the server, but some reject it, some match it inside
reasoning, and all would cut an answer that happens to hold the word "Observation:".
"""

import re

from first_agent.protocol.history import is_date, is_request
from first_agent.protocol.labels import LINE_LABEL, OPENS_A_STEP
from first_agent.protocol.markers import CLOSES, OPENS

_WHOLE_CALL = re.compile(r"[ `*]*(?!(?i:finish|final))[\w.-]+[(（].*[)）][ `*]*")
_MANY_OBSERVATIONS, _TOO_MANY_OBSERVATIONS = 3, 5
_LONGEST_SENTENCE = 400
_LOOP, _LOOP_IN_REASONING = 3_000, 50_000  # characters that are all one sentence
_WORDS = r"[^\W\d]\W+[^\W\d]|[\u4e00-\u9fff]{2}"  # slow to compile, and seldom needed


def reason_to_hang_up(
    text: str, template_opens: bool | None, may_be_prose: bool = False
) -> str | None:
    """The finish reason, if the rest of the reply can no longer change what it means.

    A template may have opened a reasoning block for the model, so that all of this is a draft
    which a closing tag will undo. `template_opens` is None until the model has shown which.
    """
    *reasoning, reply = CLOSES.split(text)
    reply = reply.strip()
    if OPENS.search(reply):
        return "repeating" if _repeats(reply, _LOOP_IN_REASONING) else None
    if may_be_prose and not OPENS_A_STEP.match(reply):  # a report may speak of observations
        return "repeating" if _repeats(reply, _LOOP) else None
    may_be_draft = template_opens is not False and not reasoning
    if plays_both_parts(reply) and not (may_be_draft and template_opens):
        # Reasoning starts with words of its own. Its calls must not run, so it is asked for again.
        return "invented Observations" if may_be_draft and not LINE_LABEL.match(reply) else "stop"
    if not _starts_with_a_call(reply):
        return "repeating" if _repeats(reply, _LOOP) else None
    if not may_be_draft:
        return "stop"
    # A draft has remarks of its own among the protocol's lines.
    lines = [line for line in reply.splitlines()[:-1] if line.strip()]
    labels = [LINE_LABEL.match(line) for line in lines if not (is_request(line) or is_date(line))]
    if all(labels) and sum(bool(x and x["observation"]) for x in labels) >= _MANY_OBSERVATIONS:
        return "stop"
    return "repeating" if _repeats(reply, _LOOP_IN_REASONING) else None


def plays_both_parts(reply: str) -> bool:
    """Observation after Observation, whatever the calls look like, and in no answer or value."""
    if reply.count("\n") < _TOO_MANY_OBSERVATIONS:
        return False
    labels = list(LINE_LABEL.finditer(reply))
    first_action = next((each.start() for each in labels if each["action"]), len(reply))
    seen = [each.start() for each in labels if each["observation"] and each.start() > first_action]
    if len(seen) < _TOO_MANY_OBSERVATIONS:
        return False
    call = reply[first_action : seen[0]]
    is_open = call.count("(") > call.count(")") or any(call.count(x) % 2 for x in ('"', "'''"))
    return not (is_open or re.search("finish|final|答案", call, re.IGNORECASE))


def _repeats(text: str, length: int) -> bool:
    tail = text[-length:]
    period = tail.find(tail[:-_LONGEST_SENTENCE], 1) if len(tail) == length else -1
    is_one_sentence = len(set(tail.split("\n")[1:-1]) - {""}) <= 1 and len(set(tail)) > 3
    return period > 0 and is_one_sentence and bool(re.search(_WORDS, tail[: 2 * period]))


def _starts_with_a_call(reply: str) -> bool:
    """Up to the first Observation, there are whole calls and no answer."""
    calls = 0
    for label in LINE_LABEL.finditer(reply):
        if label["observation"]:
            return calls > 0 and "Finish[" not in reply[: label.start()]
        line = reply[label.end() : reply.find("\n", label.end())]
        is_call = _WHOLE_CALL.fullmatch(line) and line.count('"') % 2 == 0 and "'''" not in line
        if label["answer"] or (label["action"] and not is_call):
            return False
        calls += bool(label["action"])
    return False
