"""Search 10,000 made-up notes, half Chinese and half English. Each search checks for edits."""

import random
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks import report
from first_agent.toolsets.notes import notes_tools

COUNT = 10_000
CHINESE = "我们今天去了故宫长城博物馆公园吃饭坐车门票排队天气很好下雨孩子喜欢酒店早上晚上"
ENGLISH = ["the", "we", "went", "to", "museum", "ticket", *(f"word{n}" for n in range(300))]
QUERIES = ("故宫", "故宫的门票要排队吗", "museum ticket", "when did we go to the museum")


def measure() -> list[bool]:
    dice = random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(COUNT):
            gap, words = ("", CHINESE) if number % 2 else (" ", ENGLISH)
            text = "\n\n".join(gap.join(dice.choices(words, k=50)) for _ in range(3))
            path = Path(scratch, str(number % 100), f"{number}.md")
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
        search = notes_tools(Path(scratch))["search_notes"]

        def milliseconds(query: str) -> float:
            began = time.perf_counter()
            assert search(query).startswith("[")
            return 1000 * (time.perf_counter() - began)

        print(f"first search, which builds the index: {milliseconds('museum') / 1000:.1f} s")
        slowest = max(statistics.median(map(milliseconds, [query] * 9)) for query in QUERIES)
    return [report("a later search (median, slowest query)", slowest, "ms", 100)]
