"""The agent behind the page, as the command hands it over."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import NamedTuple, Protocol

from first_agent.agent import Agent
from first_agent.events import Tools
from first_agent.functions.descriptions import summary
from first_agent.functions.reach import reached_by
from first_agent.functions.signatures import MARKS, resolve
from first_agent.loop.team import MAX_DEPTH
from first_agent.session.owner import Owner


class About(NamedTuple):
    name: str
    model: str  # empty if it is simulated
    tools: Tools
    questions: Sequence[str]
    folder: Path | None  # where an upload goes

    def described_tools(self) -> Iterator[tuple[str, str, bool]]:
        return ((x, summary(tool), resolve(tool).needs_approval) for x, tool in self.tools.items())


class Project(Protocol):
    owner: Owner
    version: int  # goes up each time that its code is loaded

    def renew(self) -> None:
        """Load it again if a file has changed. A UsageError names the line that fails."""

    def has_changed_since(self, code: str, when: int) -> bool: ...
    def new_agent(self) -> Agent: ...
    def about(self) -> About: ...


def folder_read_by(tools: Tools, project: Path, depth: int = MAX_DEPTH) -> Path | None:
    """Where the file tools of the agent, or else of a helper, work."""
    if own := next(filter(None, (resolve(tool).folder for tool in tools.values())), None):
        return own
    reached = [x for tool in tools.values() for x in reached_by(tool) if type(x) is FunctionType]
    for each in reached:
        marks = vars(each).get(MARKS, {})
        with suppress(Exception):  # a helper that cannot be made says so when it is called
            helper = marks["helper"]() if depth and "helper" in marks else None
            if found := marks.get("folder") or (
                helper and folder_read_by(helper.tools, project, depth - 1)
            ):
                return Path(found)
    # These are called only when the tool runs, so their folder cannot be known before.
    return project if {x.__name__ for x in reached} & {"file_tools", "table_tools"} else None
