"""Mark one file, or a whole class's folders. Each check is a process with a time limit."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from first_agent.support.context import current_language, running
from first_agent.support.language import Text

FOLDER = Path(__file__).resolve().parent.parent
SECONDS, SECONDS_WITH_A_SERVER = 10, 40
_DEEPEST = 4

TOO_SLOW = Text(
    "Still running after {seconds} s. Is there a loop that never ends?",
    "运行了 {seconds} 秒还没有结束。是不是有死循环？",
)
NO_RESULT = Text(
    "The check ended with no result. Run the file itself to see why.",
    "检查意外退出，没有结果。请直接运行这个文件看看原因。",
)
STILL_PACKED = Text("The file is missing. Unpack {name} first.", "文件不存在。请先解压 {name}。")
MISSING = Text("The file is missing.", "文件不存在。")


class Mark(NamedTuple):
    problem: str | None
    hint: int = 1  # the one that fits the problem


def mark(path: Path | None, seconds: float = 0) -> Mark:
    if not path:
        return Mark(MISSING())
    seconds = seconds or (SECONDS_WITH_A_SERVER if path.name.startswith("19") else SECONDS)
    # -B: a cached copy could hide an edit made within the same second.
    command = [sys.executable, "-B", "-m", "_checks.one", str(path.absolute())]
    quiet = subprocess.DEVNULL
    try:
        done = subprocess.run(
            [*command, current_language()],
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


def mark_folders(folders: list[str], names: list[str]) -> dict[str, dict[str, str | None]]:
    """Why each exercise of each student fails, or None."""
    language = current_language()

    def problem(folder: str, name: str) -> str | None:
        path = _handed_in(Path(folder), name)
        with running(language):
            if not path and (archive := next(Path(folder).glob("*.zip"), None)):
                return STILL_PACKED(name=archive.name)
            return mark(path).problem

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = {
            each: {name: pool.submit(problem, each, name) for name in names} for each in folders
        }
    return {each: {name: job.result() for name, job in row.items()} for each, row in jobs.items()}


def _handed_in(folder: Path, name: str) -> Path | None:
    """Found by its number, however deep an unpacked ZIP has put it. Our solutions do not count."""
    level = [folder / "exercises" if (folder / "exercises").is_dir() else folder]
    for _ in range(_DEEPEST):
        if files := sorted(file for each in level for file in each.glob(f"{name[:2]}*.py")):
            return next((each for each in files if each.stem == name), files[0])
        level = [
            inner
            for each in level
            for inner in each.iterdir()
            if inner.is_dir()
            and inner.name[0] not in "._"
            and inner.name not in ("solutions", "venv")
        ]
    return None
