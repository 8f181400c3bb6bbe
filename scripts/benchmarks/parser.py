"""The slowest of many awkward 100,000-character replies: each start, then one piece repeated."""

import itertools
import time

from benchmarks import report
from first_agent import parse_action

SIZE = 100_000
STARTS = (
    *("", "Thought: ", "Action: ", "Action: Finish[", "Final Answer: ", "Action: get_weather("),
    *('Action: get_weather(city="', "Action: get_weather(city=[", 'Action: get_weather("a")\n'),
    *("Action: get_weather\nAction Input: ", '{"name": ', "<function=get_weather>", "<think>"),
)
PIECES = (
    *" \na中\"'\\[]({*`#<",
    *("1,", '"a",', "a=1,", "[],", "a\n", "- a\n", "* \n", "a(", "a b", '" ', "] ", "# a\n", ". "),
    *("Thought:\n", "Action:\n", "Action: None\n", "Observation:\n", "Answer: a\n", "Action: "),
    *("<think></think>", "<think>", "</think>\n", "<tool_call>", "```\n", "Finish[", "x(1)\n"),
    *("<parameter=a>", "<parameter=a>b</parameter>", "]\nThought:", "<|im_end|>"),
)


def measure() -> list[bool]:
    times: dict[tuple[str, str], float] = {}
    for start, piece, end in itertools.product(STARTS, PIECES, ("", '")')):
        reply = (start + piece * (SIZE // len(piece)))[: SIZE - 2] + end
        began = time.perf_counter()
        parse_action(reply)
        times[start, piece] = max(times.get((start, piece), 0.0), time.perf_counter() - began)
    slowest = max(times, key=lambda shape: times[shape])
    count = 2 * len(times)
    return [report(f"slowest of {count} replies, {slowest}", times[slowest], "s", 0.5)]
