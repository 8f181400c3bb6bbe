"""Start an exercise as an MCP server, plant bugs in its tool, and score a suite against each."""

import functools
import json
import math
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from first_agent import Agent, evaluate, mcp_tools
from first_agent.events import Model, Tool, Tools
from first_agent.support.language import Text

# Each bug is a wrong weight, which the learner's own tool then prices.
BUGS: dict[Text, Callable[[float], float]] = {
    Text("exactly 2 kg costs extra", "正好 2 千克也加了钱"): lambda kg: 2.01 if kg == 2 else kg,
    Text("a part of a kilogram is free", "不足一千克的部分没有收钱"): lambda kg: max(
        math.floor(kg), 1
    ),
    Text("only one further kilogram is charged", "超出的重量只收了一千克的钱"): lambda kg: min(
        kg, 3
    ),
}


@contextmanager
def served(file: str) -> Iterator[Tools]:
    # Started from this folder, a file that was handed in finds our _kit, whatever lies beside it.
    start = "import runpy, sys; runpy.run_path(sys.argv[1], run_name='__main__')"
    words = ["-c", start, str(Path(file).absolute()), "--serve"]
    entry = {"command": sys.executable, "args": words, "cwd": str(Path(__file__).resolve().parent)}
    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch, "mcp.json")
        config.write_text(json.dumps({"mcpServers": {"post-office": entry}}), encoding="utf-8")
        with mcp_tools(config) as tools:
            yield tools


def with_bug(tools: Tools, bug: Callable[[float], float]) -> dict[str, Tool]:
    @functools.wraps(tools["postage"])
    def postage(kilograms: float) -> Any:
        return tools["postage"](kilograms=bug(kilograms))

    return {**tools, "postage": postage}


def faults(suite: list[dict[str, Any]], llm: Model, tools: Tools) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "suite.jsonl")
        path.write_text("\n".join(map(json.dumps, suite)), encoding="utf-8")
        score = evaluate(lambda: Agent(llm, tools), path)
    failed = (each for each in score.outcomes if each.fault)
    return [f"{each.task.question} → {each.result.answer} ({each.fault})" for each in failed]


def watch_suite(file: str, suite: list[dict[str, Any]], llm: Model) -> None:
    def report(title: Text, tools: Tools) -> None:
        failed = faults(suite, llm, tools)
        print(f"{title()}: {len(suite) - len(failed)}/{len(suite)}", *failed, sep="\n  ")

    with served(file) as tools:
        report(Text("With no bug", "没有 bug 时"), tools)
        for name, bug in BUGS.items() if "postage" in tools else ():
            report(name, with_bug(tools, bug))
