"""Changes to the messages, for a server that has refused them as they were."""

import re
from collections.abc import Callable, Sequence

from first_agent.events import Message
from first_agent.llm.failures import Rejection

Rewrite = Callable[[Sequence[Message]], Sequence[Message]]
_NO_SYSTEM_ROLE = re.compile(
    r"roles must alternate|only user and assistant roles"
    r"|(?:system|developer)\W{1,3}(?:role|message|instruction|prompt)s? "
    r"(?:\w+ )?not (?:supported|allowed|enabled)"
    r"|not support\W{1,4}(?:the )?system",
    re.IGNORECASE,
)


def rewrite_for(failure: Rejection, messages: Sequence[Message]) -> Rewrite | None:
    """One that answers the complaint, and that would change these messages."""
    asked: list[Rewrite] = []
    if _NO_SYSTEM_ROLE.search(failure.body):
        asked.append(_without_system_role)
    if "reasoning_content" in failure.body:
        asked.append(_with_reasoning)
    if "thought_signature" in failure.body:
        asked.append(_with_signatures)
    if "non-empty" in failure.body:
        asked.append(_without_empty_text)
    return next((rewrite for rewrite in asked if rewrite(messages) != messages), None)


def _without_system_role(messages: Sequence[Message]) -> Sequence[Message]:
    system, *rest = messages
    if system["role"] != "system":
        return messages
    said = [rest.pop(0)["content"]] if rest and rest[0]["role"] == "user" else []
    return [{"role": "user", "content": "\n\n".join([system["content"], *said])}, *rest]


def _with_reasoning(messages: Sequence[Message]) -> Sequence[Message]:
    """DeepSeek wants it even of a step that it did not write, and Kimi takes "" for none."""
    return [
        each | {"reasoning_content": each.get("reasoning_content") or " "}
        if each["role"] == "assistant"
        else each
        for each in messages
    ]


def _with_signatures(messages: Sequence[Message]) -> Sequence[Message]:
    """Gemini takes this stand-in for a step that it did not write."""
    signed = {
        "extra_content": {"google": {"thought_signature": "skip_thought_signature_validator"}}
    }
    return [
        each | {"tool_calls": [signed | each["tool_calls"][0], *each["tool_calls"][1:]]}
        if each.get("tool_calls")
        else each
        for each in messages
    ]


def _without_empty_text(messages: Sequence[Message]) -> Sequence[Message]:
    """A relay in front of Claude refuses it, beside a call and as a result."""
    return [
        each
        if str(each.get("content")).strip()
        else each | {"content": None if each.get("tool_calls") else "-"}
        for each in messages
    ]
