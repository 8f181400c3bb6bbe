"""A call of a model. `generate` carries only text, so the rest travels beside it."""

import json
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from first_agent.events import Message, Model, Prompt, Prompted, Reply
from first_agent.protocol import messages as say
from first_agent.support.context import announce
from first_agent.support.errors import ModelError
from first_agent.support.text import one_line

REASONING_FIELDS = ("reasoning_content", "reasoning", "reasoning_details")
current_call: ContextVar["ModelCall | None"] = ContextVar("call", default=None)


class ModelCall:
    """Inside the block, our own models find the whole Prompt here, and leave their whole Reply.

    So a subclass or a wrapper loses nothing by overriding `generate`.
    """

    def __init__(self, llm: Model, prompt: Prompt) -> None:
        self._llm, self.prompt = llm, prompt
        self.text: object = None  # what `generate` returned
        self.reply: Reply | None = None
        self.window: int | None = None  # in tokens, if the server has told it

    def __enter__(self) -> "ModelCall":
        if not hasattr(self._llm, "announces_its_prompt"):
            plain = Prompt(self.prompt.system, self.prompt.history)
            announce(Prompted(spell_out(chat_messages(plain))))
        self._outer = current_call.set(self)
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        current_call.reset(self._outer)
        if isinstance(error, ModelError) and self.reply and not self.reply.complete:
            return True  # a cut reply is asked for again
        if error:
            self.reply = None
            if isinstance(error, OSError):  # the network's fault; a bug in the model still raises
                raise ModelError(one_line(f"{type(error).__name__}: {error}", 300)) from error
            return False
        if self.text is not None and not isinstance(self.text, str):
            raise TypeError(say.NOT_TEXT(type=type(self.text).__name__))
        if not (self.reply and self.reply.text == self.text):
            self.reply = Reply(self.text or "")
        return False


def as_text(complete: Callable[[Prompt], Reply], history: str, system: str) -> str:
    """`generate`, for a model that takes a whole Prompt and gives a whole Reply."""
    if call := current_call.get():
        call.reply = None
        reply = call.reply = complete(replace(call.prompt, system=system, history=history))
    else:
        reply = complete(Prompt(system, history))
    if not reply.complete:
        raise ModelError(say.INCOMPLETE(reason=reply.finish_reason))
    return reply.text


def chat_messages(prompt: Prompt) -> list[Message]:
    """The system prompt, each worked example as an earlier exchange, then the joined history."""
    messages = [{"role": "system", "content": prompt.system}]
    for history, reply in prompt.examples:
        messages += [{"role": "user", "content": history}, {"role": "assistant", "content": reply}]
    return [*messages, {"role": "user", "content": prompt.history}]


def spell_out(messages: Sequence[Message], tools: Sequence[Any] = ()) -> str:
    """A request as text for people to read, with nothing left out."""
    lines = [f"[tool definition] {json.dumps(tool, ensure_ascii=False)}" for tool in tools]
    for message in messages:
        lines.append(f"[{message['role']}]")
        for field, value in message.items():
            if field == "content" and value:
                lines.append(value)
            elif field not in ("role", "content"):
                lines.append(f"{field}: {json.dumps(value, ensure_ascii=False)}")
    return "\n".join(lines)
