"""A run in progress, as the page sees it: the reply that is arriving, and a helper's question."""

import queue
import secrets
import time
from contextlib import suppress
from contextvars import ContextVar

from first_agent import events
from first_agent.events import LATER, Action, Verdict
from first_agent.loop.consent import is_asked_again
from first_agent.repair.draft import Draft
from first_agent.support.background import blocks_an_event_loop, stop_if_told

_LONGEST_THOUGHT = 3_000  # characters shown of what the model is writing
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
        self._written: dict[tuple[object, ...], Draft] = {}  # by writer, as helpers may overlap
        self._since = time.monotonic()

    def hear(self, heard: events.Event) -> None:
        event = events.bare(heard)
        writer = ("/".join(heard.path), heard.runs) if isinstance(heard, events.Inner) else ("", ())
        self.has_begun |= isinstance(heard, events.Asked)
        if isinstance(event, events.Streamed):
            if not event.reasoning:
                self._written.pop((*writer, True), None)
            self._written.setdefault((*writer, event.reasoning), Draft()).add(event.text)
        elif isinstance(event, (events.Prompted, events.Step, events.Notice)):
            self._written = {key: x for key, x in self._written.items() if key[:2] != writer}
            self._since = time.monotonic()

    def writing(self) -> tuple[str, str, str]:
        """Who is writing, their thought, and their answer so far."""
        for (writer, _, is_reasoning), draft in [*self._written.items()]:
            thought, answer = draft.so_far()
            if is_reasoning:
                thought, answer = f"{thought}\n{answer}".strip(), ""
            return str(writer), thought[-_LONGEST_THOUGHT:], answer
        return "", "", ""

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
