"""What a run uses of its agent. `Agent` stands above this folder, and so cannot be imported."""

from typing import Protocol

from first_agent import events
from first_agent.loop.limits import Limits
from first_agent.loop.state import State


class Runner(Protocol):
    llm: events.Model
    tools: events.Tools
    max_steps: int
    has_own_max_steps: bool
    name: str
    system_prompt: events.Persona
    examples: events.Examples
    language: events.Language | None
    approve: events.Approve | None
    review: events.Review | None
    budget: events.Budget | None
    limits: Limits | None
    listeners: list[events.Listener]
    prompt_history: list[str]
    state: State

    def observe(self, observation: events.Observation) -> None: ...
    def remember(self, text: str, event: events.Event) -> None: ...
    def emit(self, event: events.Event) -> None: ...
