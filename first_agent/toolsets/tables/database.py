"""DuckDB, in a process of its own. Its own limits are soft, but a process can always be ended."""

import json
import queue
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from first_agent.support.background import stop_if_told
from first_agent.support.errors import ToolError
from first_agent.toolsets.tables import messages as say

GAP = "\x1f"  # between cells, on their way to the database
QUERY_SECONDS, LOAD_SECONDS = 10, 120
MAX_MEGABYTES = 2_000
_LONGEST_ANSWER = 20_000_000  # characters


class Rows(NamedTuple):
    names: list[str]
    rows: list[list[Any]]


class BadQuery(ToolError):
    """DuckDB could not run it. The tables are still loaded."""


class Database:
    def __init__(self) -> None:
        self.inbox = Path(tempfile.mkdtemp(prefix="first-agent-")).resolve()
        command = [sys.executable, Path(__file__).with_name("worker.py"), self.inbox]
        self._process = subprocess.Popen(
            [*map(str, command), str(MAX_MEGABYTES * 3 // 4)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._workers: list[Any] = []  # the one that runs DuckDB, once it has said which it is
        self.end = weakref.finalize(self, _end, self._process, self._workers, self.inbox)
        reading = self._process.stdout, self._lines
        threading.Thread(target=_pass_on, args=reading, daemon=True).start()

    def run(self, sql: str, most: int = 1_000) -> list[list[Any]]:
        """For SQL of our own."""
        return self._ask([sql, most, True], LOAD_SECONDS).rows

    def select(self, sql: str, most: int) -> Rows:
        return self._ask([sql, most, False], QUERY_SECONDS)

    def _ask(self, request: list[Any], seconds: float) -> Rows:
        import psutil

        assert self._process.stdin
        try:
            if not self._workers:
                self._workers.append(psutil.Process(int(self._next_line(LOAD_SECONDS))))
            self._process.stdin.write(json.dumps(request) + "\n")
            self._process.stdin.flush()
            answer = json.loads(self._next_line(seconds))
        except BaseException as error:  # its next line would answer the wrong request
            self.end()
            if isinstance(error, (OSError, ValueError, psutil.Error)):
                raise ToolError(say.DATABASE_ENDED()) from None
            raise
        if "error" not in answer:
            return Rows(**answer)
        if answer["kind"] == "OutOfMemoryException":
            raise ToolError(say.TOO_MUCH_MEMORY(megabytes=MAX_MEGABYTES))
        if answer["kind"] == "PermissionException":
            raise BadQuery(say.ONLY_THE_TABLES())
        why = re.split(r"\n\nLINE |\s*Candidate functions:", answer["error"])[0]
        raise BadQuery(why or say.ONE_SELECT())

    def _next_line(self, seconds: float) -> str:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with suppress(queue.Empty):
                if len(line := self._lines.get(timeout=0.02)) == _LONGEST_ANSWER:
                    raise ToolError(say.ANSWER_TOO_BIG())
                return line
            stop_if_told()
            if any(each.memory_info().rss > MAX_MEGABYTES * 10**6 for each in self._workers):
                raise ToolError(say.TOO_MUCH_MEMORY(megabytes=MAX_MEGABYTES))
        raise ToolError(say.TOO_SLOW(seconds=seconds))


def _pass_on(output: IO[str], lines: "queue.SimpleQueue[str]") -> None:
    with output:
        while line := output.readline(_LONGEST_ANSWER):
            lines.put(line)
    lines.put("")


def _end(process: "subprocess.Popen[str]", workers: list[Any], inbox: Path) -> None:
    for each in (*workers, process):
        with suppress(Exception):  # it may have ended already
            each.kill()
    process.wait()
    with suppress(OSError):
        assert process.stdin
        process.stdin.close()
    shutil.rmtree(inbox, ignore_errors=True)


def name_in_sql(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def text_in_sql(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
