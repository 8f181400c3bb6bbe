"""A run in progress, as the page sees it: its events so far, and the reply that is arriving."""

import time

from first_agent import events
from first_agent.events import Answering, Event, Retracted
from first_agent.session.records import Record
from first_agent.session.runs import NumberedRun, numbered_runs
from first_agent.support.text import hides_start_of_key, redact

_LONGEST_THOUGHT = 3_000  # characters shown of what the model is writing


class Live:
    def __init__(self, records: list[Record], is_new_request: bool) -> None:
        self._records = records  # of its conversation, less the prompts
        self._turns: list[NumberedRun] | None = None
        self._written, self._is_reasoning, self._since = "", False, time.monotonic()
        self.has_begun = not is_new_request  # until then, the last turn is the one before
        self.answer = ""

    def hear(self, event: Event | Answering | Retracted) -> None:
        if isinstance(event, Answering):
            self.answer += event.text
        elif isinstance(event, Retracted):
            self.answer = ""
        elif isinstance(event, events.Streamed):
            before = self._written if event.reasoning == self._is_reasoning else ""
            self._written = redact(before + event.text)[-_LONGEST_THOUGHT:]
            self._is_reasoning = event.reasoning
        elif not isinstance(events.bare(event), (events.Prompted, events.Streamed)):
            self._records.append(event)
            self._turns = None
            self.has_begun |= isinstance(event, events.Asked)
        if isinstance(event, (events.Prompted, events.Step)):
            self._written, self._since = "", time.monotonic()

    @property
    def turns(self) -> list[NumberedRun]:
        self._turns = self._turns or list(numbered_runs(self._records))
        return self._turns

    @property
    def thought(self) -> str:
        """The reasoning or the reply so far, short of what may be the start of a key."""
        return self._written[: len(self._written) - hides_start_of_key(self._written)]

    @property
    def seconds(self) -> int:
        return int(time.monotonic() - self._since)
