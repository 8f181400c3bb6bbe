"""The origins of a long report against long results, and against ten times as much of both."""

import random
import time

from benchmarks import report
from first_agent.events import Origin
from first_agent.origins.answers import figures_of
from first_agent.origins.passages import Passage, models_words
from first_agent.origins.search import Sources

_FILLER = "The firm said that demand in the region had held up well, and 公司表示需求仍然稳定。 "


def _seconds(scale: int) -> float:
    dice = random.Random(scale)
    known: list[str] = []

    def line() -> str:
        known.extend((str(dice.randrange(10**6)), f"{dice.uniform(0, 99):.1f}%"))
        return f"{_FILLER}Sales were {known[-2]} units, up {known[-1]} on two years ago."

    texts = ["\n".join(line() for _ in range(128)) for _ in range(25 * scale)]  # 20 KB each
    stated = (
        dice.choice(known) if n % 3 else str(dice.randrange(10**7)) for n in range(300 * scale)
    )
    answer = "".join(f"It was {x}.{chr(10) * 2 * (n % 6 == 5)} " for n, x in enumerate(stated))
    best = float("inf")
    for _ in range(3):
        results = (
            Passage(Origin("result"), text, model_wrote=[models_words("query")], succeeded=True)
            for text in texts
        )
        passages = [Passage(Origin("user"), "Write a report."), *results]
        began = time.perf_counter()
        figures_of(answer, Sources(passages, passages))
        best = min(best, time.perf_counter() - began)
    return best


def measure() -> list[bool]:
    usual, tenfold = _seconds(1), _seconds(10)
    return [
        report("300 figures against 500 KB", usual, "s", 0.5),
        report("ten times as much of both", tenfold / usual, "x", 13),
    ]
