"""How long the page takes to open a conversation of 500 turns. Needs the extra `web`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import requests

from benchmarks import report


def measure() -> list[bool]:
    with tempfile.TemporaryDirectory() as home:
        root = str(Path(__file__).parents[2])
        settings = {**os.environ, "FIRST_AGENT_HOME": home, "BROWSER": "true", "PYTHONPATH": root}
        command, typed = [sys.executable, "-m", "first_agent"], b"What can I see in Paris?\n" * 500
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
            server.kill()
    assert 'data-number="1500"' in page
    return [report("opening 500 turns", seconds, "s", 1)]
