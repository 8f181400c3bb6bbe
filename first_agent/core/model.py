"""Two kinds of model, one way to ask them."""

import json
from collections.abc import Sequence
from typing import Any, Protocol

from first_agent.core.context import announce
from first_agent.core.errors import ModelError
from first_agent.core.text import one_line
from first_agent.events import Event, Message, Prompt, Prompted, Reply
from first_agent.locales import services as say


class Model(Protocol):
    """All that an Agent needs. A model may also have `complete(Prompt)` and `listen(Event)`."""

    def generate(self, prompt: str, system_prompt: str) -> str: ...


def ask_model(llm: Model, prompt: Prompt) -> Reply:
    if complete := getattr(llm, "complete", None):
        reply: Reply = complete(prompt)
        return reply
    announce(Prompted(spell_out(chat_messages(Prompt(prompt.system, prompt.history)))))
    try:
        text: object = llm.generate(prompt.history, prompt.system)
    except OSError as error:  # the network's fault; a bug in the model's own code still raises
        raise ModelError(one_line(f"{type(error).__name__}: {error}", 300)) from error
    if text is not None and not isinstance(text, str):
        raise TypeError(say.NOT_TEXT(type=type(text).__name__))
    return Reply(text or "")


def tell_model(llm: Model, event: Event) -> None:
    if listen := getattr(llm, "listen", None):
        listen(event)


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
