"""Mark one exercise, or a whole class's folders. Each check is a process with a time limit."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from _checks.finding import FOLDER, files_for
from first_agent.support.context import current_language, running
from first_agent.support.language import Text

# A check needs under a second of the processor, or a few to load MCP. Counting that time, and not
# the clock's, ends an endless loop soon and spares a right answer on a busy machine.
CPU_SECONDS, CPU_SECONDS_WITH_MCP = 10, 40
CLOCK_SECONDS = 180  # for code that waits for ever, and so uses no processor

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
    problem: str | None = None
    hint: str = ""  # the name of the one that fits the problem
    path: Path | None = None


def mark(name: str, folder: Path) -> Mark:
    """A file from an earlier release may lie beside today's starter, and either may be the work."""
    marks = [mark_file(name, path) for path in files_for(name, folder)]
    if marks:
        return min(marks, key=lambda each: bool(each.problem))
    archive = next(folder.glob("*.zip"), None)
    return Mark(STILL_PACKED(name=archive.name) if archive else MISSING())


def mark_file(name: str, path: Path) -> Mark:
    seconds = CPU_SECONDS_WITH_MCP if name == "mcp_server" else CPU_SECONDS
    # -B: a cached copy could hide an edit made within the same second.
    command = [sys.executable, "-B", "-m", "_checks.one", name, str(path.absolute())]
    try:
        done = subprocess.run(
            [*command, current_language(), str(seconds)],
            cwd=FOLDER,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=CLOCK_SECONDS,
        )
        problem, hint = json.loads(done.stdout.splitlines()[-1])
        return Mark(problem, hint, path)
    except subprocess.TimeoutExpired:
        return Mark(TOO_SLOW(seconds=CLOCK_SECONDS), "endless", path)
    except (ValueError, LookupError, TypeError):
        return Mark(NO_RESULT(), "crash", path)


def mark_folders(folders: list[str], names: list[str]) -> dict[str, dict[str, str | None]]:
    """Why each exercise of each student fails, or None."""
    language = current_language()

    def problem(folder: str, name: str) -> str | None:
        with running(language):
            return mark(name, Path(folder)).problem

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = {
            each: {name: pool.submit(problem, each, name) for name in names} for each in folders
        }
    return {each: {name: job.result() for name, job in row.items()} for each, row in jobs.items()}
