"""prompt_history rebuilt from events, each string beside the event that it came from."""

from first_agent.events import Asked, Compacted, Entry, Event, Note, Noted, Observation, Step
from first_agent.protocol.history import line_of, split_history, step_in


class Transcript:
    def __init__(self) -> None:
        self.entries: list[tuple[str, Entry]] = []

    @property
    def history(self) -> list[str]:
        return [line for line, _ in self.entries]

    def record(self, event: Event | Note) -> None:
        if isinstance(event, Observation):
            self.entries.append((line_of(event), event))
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
            kept.append((line, step_in(line) or Noted(line) if at is None else self.entries[at][1]))
            end = end if at is None else at
        return kept[::-1]


def _is_same(line: str, original: str) -> bool:
    return line == original or (line.endswith("…") and original.startswith(line[:-1]))


def as_changed(entries: list[tuple[str, Entry]], joined: str) -> list[tuple[str, Entry]]:
    """The entries of a joined history that a wrapper or a learner may have changed since."""
    if joined == "\n".join(line for line, _ in entries):
        return entries
    known, lines = Transcript(), []
    known.entries = entries
    for text in split_history(joined):
        # Text that was added after an entry is an entry of its own.
        before = next((line for line, _ in entries if text.startswith(f"{line}\n")), None)
        lines += [before, text[len(before) + 1 :]] if before else [text]
    return known.matching(tuple(lines))
