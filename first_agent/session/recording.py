"""Save an agent's runs from Python, in the commands' own log format."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from first_agent.agent import Agent
from first_agent.events import Compacted
from first_agent.session import messages as say
from first_agent.session.conversation import start_log
from first_agent.session.page import render_page
from first_agent.session.records import read_log
from first_agent.session.runs import runs_in
from first_agent.support.context import running
from first_agent.support.errors import UsageError


@dataclass(frozen=True)
class Log:
    path: Path

    def html(self) -> str:
        """The page that `first-agent show --html` writes."""
        first = next(runs_in(read_log(self.path)), None)
        with running(first.asked.language if first else None):
            return render_page(self.path.stem, runs_in(read_log(self.path)))


@contextmanager
def record(agent: Agent, path: str | os.PathLike[str]) -> Iterator[Log]:
    """Append all that the agent does inside the block to the log at `path`."""
    file = Path(path).absolute()
    if file.exists():
        next(read_log(file), None)  # refuses a file that is no log, before we add to it
    writer = start_log(agent, file)
    try:
        writer.open()
        if writer.failed:
            raise UsageError(say.CANNOT_WRITE(path=file, why=writer.failed))
        writer.write(Compacted(tuple(agent.prompt_history)))  # what the agent knows already
        yield Log(file)
    finally:
        agent.listeners.remove(writer.write)
        writer.close()
