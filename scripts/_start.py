"""Lets a script run from any directory of a clone, with only the dependencies installed."""

import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NEEDED = (
    "cn2an",
    "dotenv",
    "filelock",
    "jinja2",
    "jsonschema",
    "latex2mathml",
    "markdown_it",
    "number_parser",
    "platformdirs",
    "prompt_toolkit",
    "pydantic",
    "requests",
    "rich",
    "tavily",
)


def prepare() -> None:
    if sys.version_info < (3, 10):  # noqa: UP036
        _refuse(
            "first-agent needs Python 3.10 or newer. / first-agent 需要 Python 3.10 或更新的版本。"
        )
    if missing := ", ".join(name for name in NEEDED if not find_spec(name)):
        install = f'"{sys.executable}" -m pip install -r "{ROOT / "requirements.txt"}"'
        _refuse(
            f"Missing packages / 缺少依赖: {missing}\nInstall them with / 安装命令:\n  {install}"
        )
    sys.path.insert(0, str(ROOT))


def run(command: str) -> None:
    prepare()
    from first_agent.cli import main

    sys.exit(main([command, *sys.argv[1:]]))


def _refuse(message: str) -> None:
    print(message, file=sys.stderr)
    sys.exit(2)
