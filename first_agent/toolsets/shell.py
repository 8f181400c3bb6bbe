"""Run one shell command, with a time limit that ends its children too and a limit on output."""

import codecs
import io
import os
import platform
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from first_agent.support.background import Overdue, within
from first_agent.support.errors import ToolError
from first_agent.toolsets import messages as say

SYSTEM = platform.system().replace("Darwin", "macOS")
SHELL = "cmd.exe" if sys.platform == "win32" else shutil.which("bash") or "/bin/sh"
BYTES_AT_AN_END = 500_000  # more than an Observation holds, so that the cut is made there


def run_command(command: str, folder: Path, environment: Mapping[str, str], seconds: float) -> str:
    process = subprocess.Popen(
        command,
        shell=True,
        executable=None if sys.platform == "win32" else SHELL,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
        start_new_session=True,
    )
    kept, size = bytearray(), 0

    def collect() -> None:
        nonlocal size
        assert process.stdout
        with process.stdout as pipe:
            while chunk := pipe.read(65_536):  # read it all, or the command would block
                kept.extend(chunk)
                size += len(chunk)
                del kept[BYTES_AT_AN_END:-BYTES_AT_AN_END]

    reader = threading.Thread(target=collect, daemon=True)
    reader.start()
    try:
        code = within(seconds, process.wait)
    except Overdue:
        code = None
    finally:
        _end_with_children(process)
    reader.join(1)
    if size > len(kept):
        start, end = bytes(kept[:BYTES_AT_AN_END]), bytes(kept[BYTES_AT_AN_END:])
        ends = _decoded(start), _decoded(end.partition(b"\n")[2] or end[-2_000:])
        output = "\n".join([say.BYTES_IN_ALL(size=size), *ends]).strip()
    else:
        output = _decoded(bytes(kept)).strip()
    if code is None:
        raise ToolError(say.COMMAND_STOPPED(seconds=seconds, output=output))
    if code:
        raise ToolError(say.EXIT_CODE(code=code, output=output))
    return output


def _decoded(output: bytes) -> str:
    """On a Chinese Windows git writes UTF-8 while dir writes GBK, so no one encoding will do."""
    try:
        return codecs.getincrementaldecoder("utf-8")().decode(output)  # the end may be cut
    except UnicodeDecodeError:
        return io.TextIOWrapper(io.BytesIO(output), "locale", "replace").read()


def _end_with_children(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
