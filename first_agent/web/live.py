"""A run in progress, as the page sees it: the reply that is arriving, and a helper's question."""

import queue
import re
import secrets
import time
from contextlib import suppress
from contextvars import ContextVar

from first_agent import events
from first_agent.events import LATER, Action, Verdict
from first_agent.loop.consent import is_asked_again
from first_agent.protocol.labels import LINE_LABEL, OPENS_A_STEP
from first_agent.protocol.markers import CLOSES, OPENS
from first_agent.support.background import blocks_an_event_loop, stop_if_told
from first_agent.support.text import hides_start_of_key, redact

_LONGEST_THOUGHT = 3_000  # characters shown of what the model is writing
_LONGEST_LABEL = 12
_FINISH = re.compile(r"^(?:Action: )?Finish\[", re.MULTILINE)
current_live: ContextVar["Live | None"] = ContextVar("live", default=None)


def ask(action: Action) -> Verdict:
    """The page's way of asking.

    The agent's own action waits in the log, and comes here again after the user's yes. A helper
    cannot wait in that way, so its run stands still until the user has answered.
    """
    live = current_live.get()
    if live and action.helper and not blocks_an_event_loop():
        return live.wait_for_a_verdict(action)
    return bool(live and live.has_a_yes and is_asked_again(action)) or LATER


class Live:
    def __init__(self, has_a_yes: bool = False) -> None:
        self.has_a_yes = has_a_yes
        self.has_begun = False  # until then, the last turn is the one before
        self.question: tuple[Action, str] | None = None  # with its ticket
        self._verdicts: queue.SimpleQueue[bool | str] = queue.SimpleQueue()
        self._written: dict[tuple[object, ...], list[str]] = {}  # by writer, as helpers may overlap
        self._since = time.monotonic()

    def hear(self, heard: events.Event) -> None:
        event = events.bare(heard)
        writer = ("/".join(heard.path), heard.runs) if isinstance(heard, events.Inner) else ("", ())
        self.has_begun |= isinstance(heard, events.Asked)
        if isinstance(event, events.Streamed):
            if not event.reasoning:
                self._written.pop((*writer, True), None)
            self._written.setdefault((*writer, event.reasoning), []).append(event.text)
        elif isinstance(event, (events.Prompted, events.Step, events.Notice)):
            self._written = {key: x for key, x in self._written.items() if key[:2] != writer}
            self._since = time.monotonic()

    def draft(self) -> tuple[str, str, str]:
        """Who is writing, their thought, and their answer so far, short of the start of a key."""
        (writer, _, is_reasoning), pieces = next(
            iter([*self._written.items()]), (("", (), False), [])
        )
        text = redact("".join(pieces))
        text = CLOSES.split(text[: len(text) - hides_start_of_key(text)])[-1].lstrip()
        thought, answer = text, ""
        if is_reasoning or OPENS.match(text):
            pass
        elif finish := _FINISH.search(text):
            thought, answer = (
                text[: finish.start()],
                text[finish.end() :].rstrip().removesuffix("]"),
            )
        elif len(text) > _LONGEST_LABEL and not (
            OPENS_A_STEP.match(text) or LINE_LABEL.match(text)
        ):
            thought, answer = "", text  # function calling, or an agent with no tools
        return str(writer), thought[-_LONGEST_THOUGHT:].rstrip(), answer

    @property
    def seconds(self) -> int:
        return int(time.monotonic() - self._since)

    def wait_for_a_verdict(self, action: Action) -> bool | str:
        self.question = action, secrets.token_hex(8)
        try:
            while True:
                stop_if_told()
                with suppress(queue.Empty):
                    return self._verdicts.get(timeout=0.1)
        finally:
            self.question = None

    def decide(self, ticket: str, verdict: bool | str) -> bool:
        """False if that question is no longer open."""
        if not (question := self.question) or question[1] != ticket:
            return False
        self.question = None
        self._verdicts.put(verdict)
        return True
