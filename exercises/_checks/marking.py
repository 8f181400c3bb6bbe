"""Mark one file, or a whole class's folders. Each check is a process with a time limit."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from first_agent.support.context import current_language
from first_agent.support.language import Text

FOLDER = Path(__file__).resolve().parent.parent
SECONDS = 10

TOO_SLOW = Text(
    "Still running after {seconds} s. Is there a loop that never ends?",
    "运行了 {seconds} 秒还没有结束。是不是有死循环？",
)
NO_RESULT = Text(
    "The check ended with no result. Run the file itself to see why.",
    "检查意外退出，没有结果。请直接运行这个文件看看原因。",
)
MISSING = Text("The file is missing.", "文件不存在。")


class Mark(NamedTuple):
    problem: str | None
    hint: int = 1  # the one that fits the problem


def mark(path: Path | None, seconds: float = SECONDS, language: str = "") -> Mark:
    if not path:
        return Mark(MISSING())
    # -B: a cached copy could hide an edit made within the same second.
    command = [sys.executable, "-B", "-m", "_checks.one", str(path.absolute())]
    quiet = subprocess.DEVNULL
    try:
        done = subprocess.run(
            [*command, language or current_language()],
            cwd=FOLDER,
            stdin=quiet,
            stdout=subprocess.PIPE,
            stderr=quiet,
            timeout=seconds,
        )
        return Mark(**json.loads(done.stdout.splitlines()[-1]))
    except subprocess.TimeoutExpired:
        return Mark(TOO_SLOW(seconds=seconds))
    except (ValueError, LookupError, TypeError):
        return Mark(NO_RESULT())


def mark_folders(folders: list[str], names: list[str]) -> dict[str, dict[str, bool]]:
    """A folder is a student's exercises, or their whole clone. A file is found by its number."""
    language = current_language()

    def passes(folder: str, name: str) -> bool:
        inner = Path(folder, "exercises")
        files = sorted((inner if inner.is_dir() else Path(folder)).glob(f"{name[:2]}*.py"))
        path = next((each for each in files if each.stem == name), next(iter(files), None))
        return mark(path, language=language).problem is None

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = {each: {name: pool.submit(passes, each, name) for name in names} for each in folders}
    return {each: {name: job.result() for name, job in row.items()} for each, row in jobs.items()}
