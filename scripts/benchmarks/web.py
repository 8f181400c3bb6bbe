"""How long the page takes to open a long conversation, and to update it. Needs the extra `web`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import requests

from benchmarks import report


def _seconds(turns: int) -> tuple[float, float]:
    """To open it, and for one update."""
    with tempfile.TemporaryDirectory() as home:
        root = str(Path(__file__).parents[2])
        settings = {**os.environ, "FIRST_AGENT_HOME": home, "BROWSER": "true", "PYTHONPATH": root}
        command, typed = (
            [sys.executable, "-m", "first_agent"],
            b"What can I see in Paris?\n" * turns,
        )
        subprocess.run([*command, "chat", "--demo"], input=typed, env=settings, capture_output=True)
        web = [*command, "web", "--demo", "--resume", "last"]
        with subprocess.Popen(web, env=settings, stdout=subprocess.PIPE, text=True) as server:
            address = next(line.strip() for line in server.stdout or () if line.startswith("http"))
            session = requests.Session()
            session.trust_env = False
            session.get(address.partition("?")[0])  # refused, once the server is up
            began = time.monotonic()
            page = session.get(address).text
            seconds = time.monotonic() - began
            update = f"{address.replace('/?', '/update?')}&run={turns}"
            quickest = min(session.get(update).elapsed.total_seconds() for _ in range(50))
            server.kill()
    assert f'data-number="{3 * turns}"' in page
    return seconds, quickest


def measure() -> list[bool]:
    (_, short), (_, long), (opening, _) = map(_seconds, (2, 200, 500))
    return [
        report("opening 500 turns", opening, "s", 1),
        report("an update of 200 turns, against one of 2", long / short, "x", 1.5),
    ]
