"""A conversation's turns, kept up to date event by event, so that no update reads the whole log."""

import threading
from pathlib import Path
from typing import NamedTuple

from first_agent.events import Asked, Prompted, Streamed, bare
from first_agent.session.records import Record, read_log
from first_agent.session.runs import LoggedRun, RunReader


class NumberedRun(NamedTuple):
    number: int
    steps_before: int
    run: LoggedRun
    log: Path


class Outline:
    def __init__(self, path: Path) -> None:
        self.turns: list[NumberedRun] = []
        self.lock = threading.RLock()  # a run adds on its own thread
        self.size = path.stat().st_size  # of the log that it matches
        self._path, self._reader = path, RunReader()
        for record in read_log(path):
            self.add(record)

    def add(self, record: Record, *_: object) -> None:
        if isinstance(bare(record), (Prompted, Streamed)):  # a prompt is read when it is opened
            return
        with self.lock:
            self._reader.add(record)
            if isinstance(record, Asked) and self._reader.run:
                before = sum(x.steps_before + len(x.run.steps) for x in self.turns[-1:])
                self.turns.append(
                    NumberedRun(len(self.turns) + 1, before, self._reader.run, self._path)
                )
