import os
import subprocess
import sys

import pytest

from helpers import ROOT


@pytest.fixture
def serve(server):
    """Starts `first-agent web`, ending the one before, and gives its address."""
    started = []

    def end():
        for process in started:
            process.kill()
            process.communicate()
        started.clear()

    def start(*flags):
        end()
        command = [sys.executable, "-m", "first_agent", "web", *flags]
        no_browser = f'"{sys.executable}" -c pass %s'
        settings = {**os.environ, "BROWSER": no_browser, "PYTHONPATH": str(ROOT)}
        started.append(
            subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, encoding="utf-8")
        )
        return next(line.strip() for line in started[0].stdout if line.startswith("http"))

    start.started = started
    yield start
    end()
