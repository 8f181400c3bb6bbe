"""Run one shell command, with a time limit that ends its children too and a limit on output."""

import codecs
import locale
import os
import platform
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from first_agent.support.background import Overdue, within
from first_agent.support.errors import ToolError, ToolTimeout
from first_agent.toolsets import messages as say

SYSTEM = platform.system().replace("Darwin", "macOS")
SHELL = "cmd.exe" if sys.platform == "win32" else shutil.which("bash") or "/bin/sh"
BYTES_AT_AN_END = 500_000  # more than an Observation holds, so that the cut is made there
Started = tuple["subprocess.Popen[bytes]", Callable[[], None]]
"""A process, and a function that ends it and all that it has started."""


def run_command(command: str, folder: Path, environment: Mapping[str, str], seconds: float) -> str:
    process, end_with_children = _start(
        command,
        {**environment, "PYTHONIOENCODING": _encoding()},
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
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
        end_with_children()
        process.wait()
    reader.join(1)
    if size > len(kept):
        start, end = bytes(kept[:BYTES_AT_AN_END]), bytes(kept[BYTES_AT_AN_END:])
        ends = _decoded(start), _decoded(end.partition(b"\n")[2] or end[-2_000:])
        output = "\n".join([say.BYTES_IN_ALL(size=size), *ends]).strip()
    else:
        output = _decoded(bytes(kept)).strip()
    if code is None:
        raise ToolTimeout(say.COMMAND_STOPPED(seconds=seconds, output=output))
    if code:
        raise ToolError(say.EXIT_CODE(code=code, output=output))
    return output


def _decoded(output: bytes) -> str:
    return output.decode(_encoding(), "replace")


if sys.platform == "win32":

    def _encoding() -> str:
        return "utf-8"  # as chcp tells the command below

    def _start(command: str, environment: dict[str, str], **options: Any) -> Started:
        import ctypes

        if "\n" in command.strip():  # cmd.exe would run only the first line of what was approved
            raise ToolError(say.ONE_LINE_ONLY())
        # cmd.exe takes its code page when it starts, so a second one runs the command. !NAME! is
        # filled in after the line is parsed, so the first never reads the command's own & or |.
        line = 'cmd /d /v:on /s /c "chcp 65001>nul & cmd /d /s /c "!FIRST_AGENT_COMMAND!""'
        process = subprocess.Popen(
            line,
            env={**environment, "FIRST_AGENT_COMMAND": command.strip()},
            creationflags=subprocess.CREATE_NO_WINDOW,  # a console of its own, for chcp
            **options,
        )
        # A job holds every descendant, even one whose parent has ended.
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(vars(process)["_handle"]))

        def end() -> None:
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)
            process.kill()

        return process, end

else:

    def _encoding() -> str:
        """Commands write what the locale says. Its ASCII means unset, and is a part of UTF-8."""
        name = codecs.lookup(locale.nl_langinfo(locale.CODESET) or "ascii").name
        return "utf-8" if name == "ascii" else name

    def _start(command: str, environment: dict[str, str], **options: Any) -> Started:
        process = subprocess.Popen(
            [SHELL, "-c", command], env=environment, start_new_session=True, **options
        )

        def end() -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)

        return process, end
