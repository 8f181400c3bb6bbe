"""The contract for a model: a whole Prompt goes in, and a whole Reply comes out.

Between the loop and our own models lies `generate`, which carries only text, and which a wrapper,
a subclass or a learner may change. `ModelCall` and `as_text` are the two ends of that stretch.
They put the text, as it was changed, back together with the rest.
"""

import json
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from first_agent.events import Message, Model, Prompt, Prompted, Reply
from first_agent.protocol import messages as say
from first_agent.support.background import stop_if_told
from first_agent.support.context import announce, setting
from first_agent.support.errors import ModelError, UsageError
from first_agent.support.text import one_line

MAX_REPLY_CHARACTERS = 200_000
UNREADABLE_CALL = "unreadable call"  # our finish reason, when the server could not parse one
REASONING_FIELDS = ("reasoning_content", "reasoning", "reasoning_details")
_current_call: ContextVar["ModelCall | None"] = ContextVar("call", default=None)


class _CutShort(ModelError):
    """To the caller of `generate` this is an error. The loop shows the reply, and asks again."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(say.INCOMPLETE(reason=reply.finish_reason))
        self.reply = reply


class ModelCall:
    """One Prompt put to one model."""

    def __init__(self, llm: Model, prompt: Prompt) -> None:
        self._llm, self.prompt = llm, prompt
        self.replies: list[Reply] = []  # that our own models gave to this Prompt
        self.asides: list[Reply] = []  # and to a wrapper's own questions
        self.is_shown = False

    def make(self, ask: Callable[[Model, str], str] | None = None) -> Reply:
        """`ask(llm, system_prompt)` is to call `llm.generate`, and to return its text."""
        try:
            with setting(_current_call, self):
                system = self.prompt.system
                text = ask(self, system) if ask else self.generate(self.prompt.history, system)
        except _CutShort as error:
            if error.reply not in self.replies:
                raise ModelError(str(error)) from None
            return error.reply
        except OSError as error:  # the network's fault; a bug in the model still raises
            raise ModelError(one_line(f"{type(error).__name__}: {error}", 300)) from error
        finally:
            if outer := _current_call.get():
                outer.is_shown |= self.is_shown
        if text is not None and not isinstance(text, str):
            raise TypeError(say.NOT_TEXT(type=type(text).__name__))
        if len(text or "") > MAX_REPLY_CHARACTERS:
            return Reply(text[:MAX_REPLY_CHARACTERS], finish_reason="too long")
        return self._whole_reply(text or "")

    def generate(self, prompt: str, system_prompt: str) -> str:
        """Our own models show what they send. For any other, show what it was given."""
        stop_if_told()
        try:
            return self._llm.generate(prompt, system_prompt)
        finally:
            if not self.is_shown:
                show_plain(prompt, system_prompt)

    def _whole_reply(self, text: str) -> Reply:
        for reply in reversed(self.replies):
            if reply.text == text:
                return reply
        if self.replies and "Action:" not in text:  # else a step of the wrapper's own
            last = self.replies[-1]
            return replace(
                last, text=text, message=last.message and last.message | {"content": text}
            )
        for aside in self.asides if self.prompt.tools and "Action:" not in text else ():
            had_no_tools = aside.message is not None or self.prompt.by_function_calling
            if had_no_tools and aside.text.strip() == text.strip():
                raise UsageError(say.SYSTEM_PROMPT_REPLACED())
        return Reply(text, window=self.replies[-1].window if self.replies else None)


def as_text(complete: Callable[[Prompt], Reply], history: str, system: str) -> str:
    """`generate`, for a model that takes a whole Prompt and gives a whole Reply."""
    call = _current_call.get()
    if call and _is_edit_of(system, call.prompt.system):
        reply = complete(replace(call.prompt, system=system, history=history))
        call.replies.append(reply)
    else:  # another question altogether, which is sent as it was written
        reply = complete(Prompt(system, history))
        if call:
            call.asides.append(reply)
    if not reply.complete:
        raise _CutShort(reply)
    return reply.text


def _is_edit_of(system: str, original: str) -> bool:
    """One line in common may be chance, as with "You are a helpful assistant."."""
    common = set(system.casefold().splitlines()) & set(original.casefold().splitlines())
    return system == original or len(common - {""}) > 1


def show(text: str) -> None:
    """Tell the listeners what is being sent."""
    if call := _current_call.get():
        call.is_shown = True
    announce(Prompted(text))


def show_plain(prompt: str, system_prompt: str) -> None:
    show(spell_out(chat_messages(Prompt(system_prompt, prompt))))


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
