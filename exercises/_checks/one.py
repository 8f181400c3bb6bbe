"""Check one file in a process of its own, so that an endless loop can be ended."""

import contextlib
import importlib.util
import json
import os
import re
import sys
import threading
import time
from pathlib import Path

import _kit  # noqa: F401  (puts the clone on the path)

from _checks import behaviour, patterns, retired, the_loop, tools
from _checks.crashes import described, escaped, is_deliberate, noting_exceptions
from _checks.expect import Unmet
from _checks.marking import TOO_SLOW, Mark
from first_agent.support.context import running
from first_agent.support.language import Text
from first_agent.support.messages import NOT_UTF8

_NEEDS_MCP = Text(
    'This exercise needs a package: pip install "mcp>=2.3,<3"',
    '这道题需要先安装依赖：pip install "mcp>=2.3,<3"',
)
_WRONG_COLON = Text(
    "Line {line} has a full-width colon (：). The program needs the plain one (:).",
    "第 {line} 行用了全角冒号（：），程序需要的是半角冒号（:）。",
)
_WIDE_COLON = re.compile(r"(?:Observation|request|用户请求)：")


def checked(name: str, path: Path) -> Mark:
    found = _run_check(name, path)
    before, _, work = path.read_text("utf-8", "replace").partition("# >>>")
    for number, line in enumerate(work.split("\n"), before.count("\n") + 1):
        if found.problem and found.hint != "crash" and _WIDE_COLON.search(line.partition("#")[0]):
            return Mark(f"{_WRONG_COLON(line=number)}\n{found.problem}", "colon")
    return found


def _run_check(name: str, path: Path) -> Mark:
    groups = the_loop, tools, behaviour, patterns, retired
    check = next(filter(None, (vars(each).get(f"check_{name}") for each in groups)))
    spec = importlib.util.spec_from_file_location("exercise", path)
    assert spec and spec.loader
    module = sys.modules["exercise"] = importlib.util.module_from_spec(spec)
    try:
        with noting_exceptions():
            spec.loader.exec_module(module)
            check(module)
        if (hidden := escaped()) and not is_deliberate(hidden):
            raise hidden
    except Unmet as unmet:
        if not (hidden := escaped()) or isinstance(hidden, Unmet):
            return Mark(str(unmet), unmet.hint)
        if is_deliberate(hidden):  # the learner meant to refuse, and the check says why not to
            return Mark(f"{described(hidden)}\n{unmet}", unmet.hint)
        return Mark(described(hidden), "crash")
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "mcp":
            return Mark(_NEEDS_MCP())
        if isinstance(error, SyntaxError) and "\ufffd" in path.read_text("utf-8", "replace"):
            return Mark(NOT_UTF8(path=path.name))
        is_a_colon = isinstance(error, SyntaxError) and "：" in error.msg
        return Mark(described(escaped() or error), "colon" if is_a_colon else "crash")
    return Mark()


def _report(found: Mark) -> None:
    print(json.dumps([found.problem, found.hint]), file=sys.__stdout__, flush=True)


def _end_after(cpu_seconds: float, saying: str) -> None:
    limit = time.process_time() + cpu_seconds
    while time.process_time() < limit:
        time.sleep(0.1)
    _report(Mark(saying, "endless"))
    os._exit(0)


if __name__ == "__main__":
    _, name, file, language, seconds = sys.argv
    with (
        running("zh" if language == "zh" else "en"),
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        contextlib.redirect_stdout(nowhere),
    ):
        limit = (float(seconds), TOO_SLOW(seconds=seconds))
        threading.Thread(target=_end_after, args=limit, daemon=True).start()
        _report(checked(name, Path(file)))
