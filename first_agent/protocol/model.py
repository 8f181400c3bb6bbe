"""Two kinds of model, one way to ask them."""

import json
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any, Protocol

from first_agent.events import Event, Message, Prompt, Prompted, Reply
from first_agent.protocol import messages as say
from first_agent.support.background import stop_if_cancelled
from first_agent.support.context import announce
from first_agent.support.errors import ModelError
from first_agent.support.text import one_line


class Model(Protocol):
    """All that an Agent needs. A model may also have `complete(Prompt)` and `listen(Event)`."""

    def generate(self, prompt: str, system_prompt: str) -> str: ...


@dataclass
class _Call:
    """A call that goes through someone's `generate`, which can carry only text in and out."""

    prompt: Prompt
    reply: Reply | None = None


_call: ContextVar[_Call | None] = ContextVar("call", default=None)


def ask_model(llm: Model, prompt: Prompt) -> Reply:
    stop_if_cancelled()
    if complete := _own_complete(llm):
        return complete(prompt)
    call = _Call(prompt)
    if not hasattr(llm, "complete"):  # which announces for itself what it really sends
        announce(Prompted(spell_out(chat_messages(Prompt(prompt.system, prompt.history)))))
    outer = _call.set(call)
    try:
        text: object = llm.generate(prompt.history, prompt.system)
    except ModelError:
        if call.reply and not call.reply.complete:  # a cut reply is asked for again
            return call.reply
        raise
    except OSError as error:  # the network's fault; a bug in the model's own code still raises
        raise ModelError(one_line(f"{type(error).__name__}: {error}", 300)) from error
    finally:
        _call.reset(outer)
    if text is not None and not isinstance(text, str):
        raise TypeError(say.NOT_TEXT(type=type(text).__name__))
    return call.reply if call.reply and call.reply.text == text else Reply(text or "")


def as_text(complete: Callable[[Prompt], Reply], history: str, system: str) -> str:
    """`generate` by way of `complete`. Under a subclass's `generate` the examples still go too."""
    call = _call.get() or _Call(Prompt(system, history))
    call.reply = None
    call.reply = complete(replace(call.prompt, system=system, history=history))
    if not call.reply.complete:
        raise ModelError(say.INCOMPLETE(reason=call.reply.finish_reason))
    return call.reply.text


def _own_complete(llm: Model) -> Callable[[Prompt], Reply] | None:
    """`complete`, unless `generate` was overridden after it."""
    for owner in (llm, *type(llm).__mro__):
        defined = getattr(owner, "__dict__", {})
        if "complete" in defined or "generate" in defined:
            return getattr(llm, "complete", None) if "complete" in defined else None
    return None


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
