import compileall
import os

import pytest
from hypothesis import settings as hypothesis_settings

from first_agent.cli.wiring import SETTINGS
from first_agent.functions import overdue
from first_agent.support import network, settings, text
from helpers import ROOT, Server

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_configure():
    """Hundreds of tests start a process, and each would compile the package again."""
    compileall.compile_dir(ROOT / "first_agent", quiet=2)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Many tests wait for a server or a browser, so there are more workers than processors."""
    return min(2 * (os.cpu_count() or 1), 8)


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the developer's settings, stored data or proxy, or waits for a real back-off."""
    for name in list(os.environ):
        if name in SETTINGS or name.upper().endswith(("_PROXY", "_COLOR")):
            monkeypatch.delenv(name)
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / ".env").touch()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("FIRST_AGENT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setattr(settings, "CLONE_ROOT", tmp_path / "clone")
    monkeypatch.setattr(text, "_keys", set())
    monkeypatch.setattr(network, "FIRST_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(overdue, "_left_running", [])
    monkeypatch.setattr(overdue, "SECONDS_AT_EXIT", 0.3)


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def server(monkeypatch):
    """A server on 127.0.0.1, which every service's setting points to."""
    with Server() as running:
        monkeypatch.setenv("LLM_BASE_URL", f"{running.url}/v1")
        monkeypatch.setenv("LLM_MODEL_ID", "test-model")
        for name in ("WTTR_BASE_URL", "TAVILY_BASE_URL", "OPEN_METEO_BASE_URL"):
            monkeypatch.setenv(name, running.url)
        yield running


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process, and gives its exit code, stdout and stderr."""
    import io

    from first_agent.cli import run_command

    def run(*words, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        code = run_command([str(word) for word in words])
        return (code, *capsys.readouterr())

    return run
