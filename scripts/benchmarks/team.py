"""The time and the log that one request's helpers cost, for 20 runs and for 200."""

import tempfile
import time
from pathlib import Path

from benchmarks import report
from first_agent import Agent, Limits, ScriptedLLM, record


def _cost(count: int) -> tuple[float, int]:
    def work() -> str:
        for number in range(count):
            llm = ScriptedLLM(f"Action: look(n={number})", "Action: Finish[Seen.]")
            Agent(llm, {"look": lambda n: f"Shelf {n} holds jam."}, name="clerk").run("Look.")
        return "Done."

    llm = ScriptedLLM("Action: work()", "Action: Finish[Done.]")
    agent = Agent(llm, [work], limits=Limits(tool_seconds=30))
    with tempfile.TemporaryDirectory() as folder, record(agent, Path(folder, "a.jsonl")) as log:
        began = time.perf_counter()
        agent.run("Go.")
        return time.perf_counter() - began, log.path.stat().st_size


def measure() -> list[bool]:
    few, many = (min(_cost(count) for _ in range(5)) for count in (20, 200))
    print(f"200 helper runs: {many[0]:.2f} s, and {many[1] / 1000:.0f} KB of log")
    return [
        report("time, 200 runs against 20", many[0] / few[0], "x", 12),
        report("log, 200 runs against 20", many[1] / few[1], "x", 12),
    ]
