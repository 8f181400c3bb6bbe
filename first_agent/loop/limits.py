"""What one request may spend."""

import math
import time
from dataclasses import dataclass

from first_agent.loop import messages as say
from first_agent.loop.turn import Turn
from first_agent.support.background import Stopped
from first_agent.support.errors import UsageError


@dataclass(frozen=True, kw_only=True)
class Limits:
    """`tokens` and `seconds` are for a whole request, with any agents that its tools run."""

    tokens: int | None = None
    seconds: float | None = None
    tool_seconds: float | None = None
    context_tokens: int | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and not (isinstance(value, (int, float)) and value > 0):
                raise UsageError(say.BAD_LIMIT(name=name, value=repr(value)))


class Meter:
    """Measures one run against its limits, and against those of the run that it is inside."""

    def __init__(self, limits: Limits, turn: Turn, outer: "Meter | None") -> None:
        self._limits, self._turn, self._outer = limits, turn, outer
        self._deadline = time.monotonic() + (limits.seconds or math.inf) - turn.seconds_before
        turn.tokens = max(turn.tokens, turn.usage.total_tokens)
        self._ended_by: Stopped | None = None
        self.is_running = True  # a task that a tool began may outlive the run

    def spend(self, tokens: int) -> None:
        """For what events would tell too late or never: another thread's tokens, or an estimate."""
        self._turn.tokens += tokens
        if self._outer:
            self._outer.spend(tokens)

    def check_tokens(self) -> None:
        if self._outer:
            self._outer.check_tokens()
        used, limit = max(self._turn.tokens, self._turn.usage.total_tokens), self._limits.tokens
        if limit and used >= limit and self.is_running:
            raise Stopped("limit", say.OUT_OF_TOKENS(used=used, limit=limit), self)

    def end(self, stop: Stopped) -> Stopped:
        """End the run from one of its helpers' threads, and all the others with it."""
        self._ended_by = stop
        return stop

    def check_ended(self) -> None:
        if self._ended_by and self.is_running:
            raise self._ended_by

    def check_time(self) -> None:
        self.check_ended()
        if time.monotonic() >= self._deadline and self.is_running:
            raise Stopped("limit", say.OUT_OF_TIME(limit=self._limits.seconds), self)
