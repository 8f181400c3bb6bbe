"""prompt_history rebuilt from events, each string beside the event that it came from."""

from first_agent.events import Asked, Compacted, Entry, Event, Noted, Observation, Step
from first_agent.protocol.history import OBSERVATION


class Transcript:
    def __init__(self) -> None:
        self.entries: list[tuple[str, Entry]] = []

    @property
    def history(self) -> list[str]:
        return [line for line, _ in self.entries]

    def record(self, event: Event) -> None:
        if isinstance(event, Observation):
            self.entries.append((f"{OBSERVATION}{event}", event))
        elif isinstance(event, (Asked, Noted, Step)):
            self.entries.append((event.text, event))
        elif isinstance(event, Compacted):
            self.entries = self.matching(event.history)

    def matching(self, history: tuple[str, ...]) -> list[tuple[str, Entry]]:
        """Match from the newest back. A line that matches nothing is a summary, or an edit."""
        kept: list[tuple[str, Entry]] = []
        end = len(self.entries)
        for line in reversed(history):
            earlier = (at for at in reversed(range(end)) if _is_same(line, self.entries[at][0]))
            at = next(earlier, None)
            kept.append((line, Noted(line) if at is None else self.entries[at][1]))
            end = end if at is None else at
        return kept[::-1]


def _is_same(line: str, original: str) -> bool:
    return line == original or (line.endswith("…") and original.startswith(line[:-1]))
