"""What a client learns of how its model thinks, and what follows for each reply."""

from dataclasses import replace

from first_agent.events import Reply
from first_agent.llm import messages as say
from first_agent.llm.rambling import reason_to_hang_up
from first_agent.protocol.labels import LINE_LABEL
from first_agent.protocol.markers import CLOSES, OPENS
from first_agent.support.errors import ModelError


class Thinking:
    def __init__(self) -> None:
        self._template_opens: bool | None = None  # a reasoning block; None until a reply shows it
        self._has_given_text = self._was_only_reasoning = False

    def reason_to_hang_up(self, may_be_prose: bool, text: str) -> str | None:
        return reason_to_hang_up(text, self._template_opens, may_be_prose)

    def checked(self, reply: Reply) -> Reply:
        text, has_calls = reply.text.strip(), bool(reply.message and "tool_calls" in reply.message)
        is_closed = bool(CLOSES.search(text))
        is_in_text = (
            not is_closed and bool(text) and bool(OPENS.match(text) or self._template_opens)
        )
        is_all_reasoning = not has_calls and (is_in_text or (reply.reasoning and not text))
        if reply.finish_reason == "length" and is_all_reasoning:
            raise ModelError(say.ALL_REASONING())  # asked again, it would think as long again
        if not reply.complete:
            return reply
        if is_all_reasoning and not text:
            return self._if_misfiled(reply)
        if text or has_calls:
            self._has_given_text = True
            self._template_opens = self._template_opens or (is_closed and not OPENS.search(text))
        return reply

    def _if_misfiled(self, reply: Reply) -> Reply:
        """A server that waits for a closing tag files all of a plain reply under reasoning.

        Real reasoning has remarks among its drafts, and a model that reasons gives text in the end.
        """
        lines = [line for line in reply.reasoning.splitlines() if line.strip()]
        before_answer = reply.reasoning.partition("Finish[")[0].splitlines()
        is_step = lines and all(LINE_LABEL.match(each) for each in before_answer if each.strip())
        is_habit = self._was_only_reasoning and not self._has_given_text
        self._was_only_reasoning = True
        if not (is_step or is_habit):
            return reply
        message = reply.message and {"role": "assistant", "content": reply.reasoning}
        return replace(reply, text=reply.reasoning, reasoning="", message=message)
