"""Peak memory of `show` and `show --html` for a long chat. Needs Linux or macOS."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import report, spent

ROOT = Path(__file__).parents[2]


def _peak(folder: str, *words: str, typed: str = "") -> float:
    environment = {"FIRST_AGENT_HOME": folder, "PYTHONPATH": str(ROOT), "LANG": "C.UTF-8"}
    Path(folder, "typed").write_text(typed)
    with Path(folder, "typed").open() as stdin:
        command = [sys.executable, "-m", "first_agent", *words]
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=stdin, stdout=subprocess.DEVNULL
        )
    _, megabytes = spent(process)
    assert process.returncode == 0
    return megabytes


def measure() -> list[bool]:
    for turns in (1_000, 2_000):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, ".env").touch()
            _peak(folder, "chat", "--demo", typed="What can I see in Paris?\n" * turns)
            size = sum(log.stat().st_size for log in Path(folder).glob("sessions/*.jsonl")) / 1e6
            text, page = (
                _peak(folder, "show", "last"),
                _peak(folder, "show", "last", "--html=a.html"),
            )
        print(f"{turns} turns: log {size:.0f} MB, show {text:.0f} MB, show --html {page:.0f} MB")
    return [report("peak memory at 2,000 turns", max(text, page), "MB", 100)]
