"""Every call that was made for one request, by the agent or by any of its helpers, in order."""

import threading
from collections import Counter
from typing import NamedTuple

from first_agent.events import Action, Event, Inner, Note, Observation, Started, Step, bare

Who = tuple[str, ...]
"""The id of a helper's run, after those of the helpers that it works for. The agent's is empty."""


class Outcome(NamedTuple):
    by: Who
    step: int  # among that one's own
    action: Action
    seen: Observation
    start: Started | None  # None if the tool never began

    @property
    def was_approved(self) -> bool:
        return bool(self.start and self.start.approved)


class Outcomes:
    def __init__(self) -> None:
        self.all: list[Outcome] = []
        self.steps: Counter[Who] = Counter()
        # What each helper is asking about or running, until its outcome is known.
        self.claims: dict[Who, Action] = {}
        self.lock = threading.Lock()
        self._starts: dict[tuple[Who, str], Started] = {}

    def record(self, heard: Event | Note) -> None:
        by, event = heard.runs if isinstance(heard, Inner) else (), bare(heard)
        if isinstance(event, Step):
            self.steps[by] += 1
        elif isinstance(event, Started):
            self._starts[by, str(event.action)] = event
        elif isinstance(event, Observation) and event.action:
            start = self._starts.pop((by, str(event.action)), None)
            with self.lock:
                self.all.append(Outcome(by, self.steps[by], event.action, event, start))
                if self.claims.get(by) == event.action:
                    del self.claims[by]
