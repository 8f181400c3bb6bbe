"""A 1,000-turn chat with the simulated model, its log and a 4,096-token budget."""

import gc
import itertools
import statistics
import tempfile
import tracemalloc
from pathlib import Path

from benchmarks import report
from first_agent import SIMULATED_TOOLS
from first_agent.cli.arguments import parse
from first_agent.cli.build import build_agent
from first_agent.events import Event, Prompted
from first_agent.session.conversation import logging_to
from first_agent.support.settings import Settings
from first_agent.support.text import estimate_tokens
from first_agent.travel.cities import CITIES

TURNS, LIMIT = 1_000, 4_096


def _chat() -> tuple[list[float], list[int], int, int]:
    """Each turn's seconds, memory in use at two points, the largest request, the log's size."""
    settings = Settings({"LLM_CONTEXT_TOKENS": str(LIMIT)})
    agent = build_agent(settings, parse(["demo"]), SIMULATED_TOOLS)
    # The simulated model is sent no examples, but a real one would be.
    examples = estimate_tokens("".join(map("".join, agent.examples(agent.tools))))
    seconds, memory, largest = [], [], 0

    def weigh(event: Event) -> None:
        nonlocal largest
        if isinstance(event, Prompted):
            largest = max(largest, examples + estimate_tokens(event.text))

    agent.listeners.append(weigh)
    with (
        tempfile.TemporaryDirectory() as scratch,
        logging_to(agent, Path(scratch, "chat.jsonl")) as log,
    ):
        for turn, city in zip(range(1, TURNS + 1), itertools.cycle(CITIES)):
            result = agent.run(f"This is day {turn} of my trip. What can I see in {city.name.en}?")
            assert result.status == "finished", result
            seconds.append(result.seconds)
            if turn in (200, TURNS):
                gc.collect()
                memory.append(tracemalloc.get_traced_memory()[0])
        return seconds, memory, largest, log.path.stat().st_size


def measure() -> list[bool]:
    seconds, _, largest, size = _chat()
    tracemalloc.start()  # in a second run, because tracing is slow
    at_200, at_end = _chat()[1]
    tracemalloc.stop()
    early, late = (1000 * statistics.mean(part) for part in (seconds[100:200], seconds[-100:]))
    print(f"a turn: {early:.1f} ms in turns 101-200, {late:.1f} ms in the last 100")
    print(f"log: {size / 1e6:.1f} MB")
    return [
        report("largest request", largest, "estimated tokens", LIMIT),
        report("time of a late turn against an early one", late / early, "x", 1.5),
        report("memory growth from turn 200 to 1,000", (at_end - at_200) / 1e6, "MB", 0.5),
    ]
