"""The loop's own cost for each step, and whether independent lookups overlap."""

import itertools
import time
from collections.abc import Iterator

from benchmarks import report
from first_agent import Agent, read_only


class _Script:
    def __init__(self, replies: Iterator[str]) -> None:
        self._replies = replies
        self.characters = 0

    def generate(self, prompt: str, system_prompt: str) -> str:
        self.characters += len(system_prompt) + len(prompt)
        return next(self._replies, "Action: Finish[Done.]")


def _per_step(steps: int) -> tuple[float, float]:
    """Milliseconds and prompt characters, in the best of five runs."""
    best = float("inf")
    for _ in range(5):
        model = _Script(f'Thought: Next.\nAction: look(city="Town {n}")' for n in itertools.count())
        result = Agent(model, {"look": lambda city: f"{city}: 14°C, Rain."}, steps).run("Go.")
        best = min(best, result.seconds)
    return 1000 * best / steps, model.characters / steps


def _lookups(count: int) -> float:
    reply = "\n".join(f"Action: look({number})" for number in range(count))
    tools = {"look": read_only(lambda number: time.sleep(0.3))}
    return Agent(_Script(iter([reply])), tools).run("Go.").seconds


def measure() -> list[bool]:
    (short, small), (long, large) = _per_step(50), _per_step(500)
    print(f"a step, over 500 steps: {long:.2f} ms")
    return [
        report("a step, over 50 steps", short, "ms", 2),
        report(
            "growth to 500 steps, against the prompt's", long / short, "x", round(large / small, 1)
        ),
        report("three 0.3 s lookups against one", _lookups(3) / _lookups(1), "x", 1.2),
    ]
