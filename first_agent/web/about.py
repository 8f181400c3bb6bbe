"""The agent behind the page, as the command hands it over."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from first_agent.agent import Agent
from first_agent.events import Tools
from first_agent.functions.descriptions import summary
from first_agent.functions.signatures import resolve


class About(NamedTuple):
    name: str
    model: str  # empty if it is simulated
    tools: Tools
    questions: Sequence[str]

    @property
    def folder(self) -> Path | None:
        """Where its file tools work, if it has them."""
        return next(filter(None, (resolve(tool).folder for tool in self.tools.values())), None)

    def described_tools(self) -> Iterator[tuple[str, str, bool]]:
        return ((x, summary(tool), resolve(tool).needs_approval) for x, tool in self.tools.items())


class Project(Protocol):
    owner: str
    version: int  # goes up each time that its code is loaded

    def renew(self) -> None:
        """Load it again if a file has changed. A UsageError names the line that fails."""

    def new_agent(self) -> Agent: ...
    def about(self) -> About: ...
