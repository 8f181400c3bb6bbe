"""Check one file in a process of its own, so that an endless loop can be ended from outside."""

import contextlib
import importlib.util
import json
import os
import re
import sys
import traceback
from pathlib import Path

import _kit  # noqa: F401  (puts the clone on the path)

from _checks import behaviour, by_hand, the_loop
from _checks.expect import Unmet, reached, stage
from first_agent.support.context import running
from first_agent.support.language import Text
from first_agent.support.messages import NOT_UTF8

_RAISED = Text("Your code raised an exception:\n{trace}", "你的代码抛出了异常：\n{trace}")
_NEEDS_MCP = Text(
    'This exercise needs a package: pip install "mcp>=2.3,<3"',
    '这道题需要先安装依赖：pip install "mcp>=2.3,<3"',
)
_WRONG_COLON = Text(
    "Line {line} has a full-width colon (：). The program needs the plain one (:).",
    "第 {line} 行用了全角冒号（：），程序需要的是半角冒号（:）。",
)
_WIDE_COLON = re.compile(r"""(?:Observation|request|用户请求|[}"'])：|：\s*$""")


def problem_in(path: Path) -> str | None:
    stage(1)
    problem = _failure_of(path)
    lines = path.read_text("utf-8", "replace").partition("# >>>")
    for number, line in enumerate(lines[2].split("\n"), lines[0].count("\n") + 1):
        if problem and _WIDE_COLON.search(line.partition("#")[0]):
            return f"{_WRONG_COLON(line=number)}\n{problem}"
    return problem


def _failure_of(path: Path) -> str | None:
    check = {**vars(the_loop), **vars(behaviour), **vars(by_hand)}[f"check_{path.name[:2]}"]
    spec = importlib.util.spec_from_file_location("exercise", path)
    assert spec and spec.loader
    module = sys.modules["exercise"] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        check(module)
    except Unmet as unmet:
        return str(unmet)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "mcp":
            return _NEEDS_MCP()
        if isinstance(error, SyntaxError) and "\ufffd" in path.read_text("utf-8", "replace"):
            return NOT_UTF8(path=path.name)
        frames = [
            each for each in traceback.extract_tb(error.__traceback__) if each.filename == str(path)
        ]
        lines = [*traceback.format_list(frames[-5:]), *traceback.format_exception_only(error)]
        return _RAISED(trace="".join(lines).rstrip())
    return None


if __name__ == "__main__":
    with (
        running("zh" if sys.argv[2] == "zh" else "en"),
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        contextlib.redirect_stdout(nowhere),
    ):
        problem = problem_in(Path(sys.argv[1]))
    print(json.dumps({"problem": problem, "hint": reached[0]}))
