"""Save an agent's runs from Python, in the commands' own log format."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from first_agent.agent import Agent
from first_agent.events import Compacted
from first_agent.loop.state import ClosedLog
from first_agent.session import messages as say
from first_agent.session.conversation import logging_to, restore
from first_agent.session.owner import Owner
from first_agent.session.records import read_log
from first_agent.session.runs import runs_in
from first_agent.session.store import LogWriter
from first_agent.support.context import running
from first_agent.support.errors import UsageError


@dataclass(frozen=True)
class Log:
    path: Path

    def html(self) -> str:
        """The page that `first-agent show --html` writes."""
        from first_agent.session.page import page_in_pieces  # Jinja2 is slow to import

        first = next(runs_in(read_log(self.path)), None)
        with running(first.asked.language if first else None):
            return "".join(page_in_pieces(self.path))


@contextmanager
def record(
    agent: Agent, path: str | os.PathLike[str], *, resume: bool = False, owner: str = ""
) -> Iterator[Log]:
    """Append all that the agent does inside the block to the log at `path`.

    With `resume`, the agent is first put where the log ends, with any action that is waiting.
    `owner` names the agent. An action that waits for another owner cannot be resumed.
    """
    with writing_to(agent, Path(path), resume, Owner(owner)) as writer:
        yield Log(writer.path)


@contextmanager
def writing_to(agent: Agent, path: Path, resume: bool, owner: Owner) -> Iterator[LogWriter]:
    file, state = path.expanduser().resolve(), agent.state
    if file.exists():
        next(read_log(file), None)  # refuses a file that is no log, before we add to it
    with logging_to(agent, file, owner) as writer:
        writer.open()  # the lock comes first, so that nobody decides between reading and writing
        if writer.failed:
            raise UsageError(say.CANNOT_WRITE(path=file, why=writer.failed))
        size, held = file.stat().st_size, state.waiting_in
        holds_the_wait = held is not None and held.path == file
        if held and holds_the_wait:
            state.waiting_in = None
            if size != held.size:  # else the agent is already where the log ends
                restore(agent, read_log(file), owner)
        elif resume and size:
            restore(agent, read_log(file), owner)
            state.shown = state.shown if file == state.last_log else None
        elif (file, size) == (state.last_log, state.last_log_size):  # it ends where we left it
            state.note_edits(agent.prompt_history)
        else:
            state.note(Compacted(tuple(agent.prompt_history)))  # what the agent knows already
        state.last_log = file
        waited_elsewhere = not (resume or holds_the_wait) and state.turn.pending
        try:
            yield writer
        finally:
            state.note_edits(agent.prompt_history)
            state.last_log_size = writer.size
            if state.turn.pending and state.turn.pending is not waited_elsewhere:
                reopen = partial(writing_to, agent, file, True, owner)
                state.waiting_in = ClosedLog(file, writer.size, reopen)
