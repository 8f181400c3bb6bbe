"""When to hang up on a model that has made its call and is inventing the rest of the conversation.

The `stop` field would do this on the server, but some reject it, some match it inside reasoning,
and all would cut an answer that happens to hold the word "Observation:".
"""

import re

from first_agent.protocol.history import is_date, is_request
from first_agent.protocol.labels import LINE_LABEL

_WHOLE_CALL = re.compile(r"[ `*]*(?!(?i:finish|final))[\w.-]+[(（].*[)）][ `*]*")
_MANY_OBSERVATIONS = 3
_LONGER_THAN_A_DRAFT = 16_000


def is_rambling(text: str) -> bool:
    """Whether the rest of the reply can no longer change what it means."""
    reply = text.rpartition("</think>")[2].strip()
    if "<think>" in reply or not _starts_with_a_call(reply):
        return False
    # A template may have opened a reasoning block for the model. Then all this is a draft, which
    # a closing tag will undo. A draft has remarks of its own among the protocol's lines.
    lines = [line for line in reply.splitlines()[:-1] if line.strip()]
    labels = [LINE_LABEL.match(line) for line in lines if not (is_request(line) or is_date(line))]
    invented = sum(bool(label and label["observation"]) for label in labels)
    is_all_protocol = all(labels) and invented >= _MANY_OBSERVATIONS
    return is_all_protocol or "</think>" in text or len(reply) > _LONGER_THAN_A_DRAFT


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
