"""Whole-process CPU and peak memory for one three-step task. Needs Linux or macOS."""

import statistics
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from benchmarks import report, spent
from benchmarks.loopback import Loopback

HERE = Path(__file__).parent
ROUNDS = 21
BARE, OURS = "three bare requests.post", "first-agent run --json"
PEERS = {
    "smolagents": ("smolagents[openai]",),
    "pydantic_ai": ("pydantic-ai-slim[openai]",),
    "langchain": ("langchain", "langchain-openai"),
}
_NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "LANGSMITH_TRACING": "false",
    "OTEL_SDK_DISABLED": "true",
}


def measure(peers_folder: str | None) -> list[bool]:
    commands = {
        BARE: [sys.executable, str(HERE / "contenders" / "bare.py")],
        OURS: [sys.executable, str(HERE.parent / "run_real.py"), "What to see in Bern?", "--json"],
    }
    for name, packages in PEERS.items() if peers_folder else ():
        python = _installed(Path(str(peers_folder)).resolve() / name, packages)
        commands[name] = [python, str(HERE / "contenders" / f"with_{name}.py")]

    samples: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    with Loopback() as server, tempfile.TemporaryDirectory() as scratch:
        Path(scratch, ".env").touch()
        for _ in range(ROUNDS + 1):  # in turn, so that a busy moment costs all alike
            for name, command in commands.items():
                samples[name].append(_run(command, server, scratch))
        server.shutdown()

    cpu = {name: statistics.median(ms for ms, _ in runs[1:]) for name, runs in samples.items()}
    memory = {name: max(mb for _, mb in runs[1:]) for name, runs in samples.items()}
    for name in commands:
        print(
            f"{name:26} {cpu[name]:6.0f} ms {cpu[name] / cpu[BARE]:5.1f} x {memory[name]:5.0f} MB"
        )
    return [
        report("CPU against bare requests", cpu[OURS] / cpu[BARE], "x", 1.8),
        report("peak memory", memory[OURS], "MB", 55),
    ]


def _installed(folder: Path, packages: tuple[str, ...]) -> str:
    """Each peer gets its own environment, so that none imports another's extras."""
    python = str(folder / "bin" / "python")
    if not folder.exists():
        venv.create(folder, with_pip=True)
    subprocess.run([python, "-m", "pip", "-q", "install", "tavily-python", *packages], check=True)
    return python


def _run(command: list[str], server: Loopback, scratch: str) -> tuple[float, float]:
    urls = ("LLM_BASE_URL", "WTTR_BASE_URL", "TAVILY_BASE_URL", "OPEN_METEO_BASE_URL")
    environment = {
        **dict.fromkeys(urls, server.url),
        **dict.fromkeys(("HOME", "FIRST_AGENT_HOME"), scratch),
        **_NO_TELEMETRY,
        "LLM_MODEL_ID": "loopback",
        "LANG": "C.UTF-8",
    }
    server.calls = 0
    process = subprocess.Popen(command, cwd=scratch, env=environment, stdout=subprocess.PIPE)
    assert process.stdout
    with process.stdout:
        output = process.stdout.read()
    cost = spent(process)
    if process.returncode or server.calls != 3 or b"Silk Museum" not in output:
        raise SystemExit(f"{command[1]} did not do the task: {output[-300:]!r}")
    return cost
