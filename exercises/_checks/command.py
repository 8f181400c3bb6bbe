"""The command line of the checker."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import _kit  # noqa: F401  (makes any console safe for Chinese)

from _checks.hints import HINTS
from first_agent.core.context import current_language, running
from first_agent.core.language import Text
from first_agent.core.settings import system_language

FOLDER = Path(__file__).resolve().parent.parent
SECONDS = 10
COMMAND = "python scripts/check_exercises.py"

PASSED, FAILED = Text("ok  ", "通过"), Text("FAIL", "未通过")
PROGRESS = Text("{passed} of {count} pass.", "{count} 题中通过了 {passed} 题。")
NEXT = Text(
    "Next: edit {path}\nThen: {command} {number}   (stuck? add --hint)",
    "下一步：编辑 {path}\n然后：{command} {number}   （卡住了就加上 --hint）",
)
ON_TO = Text("On to the next: {command} {number}", "继续下一题：{command} {number}")
TOO_SLOW = Text(
    "Still running after {seconds} s. Is there a loop that never ends?",
    "运行了 {seconds} 秒还没有结束。是不是有死循环？",
)
NO_RESULT = Text(
    "The check ended with no result. Run the file itself to see why.",
    "检查意外退出，没有结果。请直接运行这个文件看看原因。",
)
HINT = Text("Hint {level} of {count}: {text}", "提示 {level}/{count}：{text}")
MORE = Text(
    "For another: {command} {number} --hint {level}", "再来一条：{command} {number} --hint {level}"
)
LAST = Text(
    "That was the last. A solution is in exercises/solutions/.",
    "提示到此为止。参考答案在 exercises/solutions/。",
)


def main() -> int:
    parser = argparse.ArgumentParser(description="Check the exercises offline / 离线检查练习")
    parser.add_argument(
        "number", nargs="?", type=lambda text: text[:2].zfill(2), choices=list(HINTS), metavar="NN"
    )
    parser.add_argument(
        "--hint", nargs="?", type=int, const=1, metavar="N", help="the first N hints / 前 N 条提示"
    )
    parser.add_argument(
        "--solutions", action="store_true", help="check the solutions / 检查参考答案"
    )
    parser.add_argument("--lang", choices=("zh", "en"))
    words = sys.argv[1:]
    if len(words) == 2 and words[0] == "--hint" and words[1] in HINTS:  # --hint 03 means 03 --hint
        words.reverse()
    args = parser.parse_args(words)
    folder = FOLDER / "solutions" if args.solutions else FOLDER
    paths = [path for path in sorted(folder.glob("[0-9][0-9]_*.py")) if path.name[:2] in HINTS]
    chosen = [path for path in paths if args.number in (None, path.name[:2])]
    if not chosen:
        parser.error(f"{folder}: {args.number or ''}_*.py is missing / 文件不存在")
    with running(args.lang or system_language()):
        if args.hint is None:
            return 0 if _check(chosen) else 1
        unsolved = (path for path in chosen if args.number or problem_in(path))
        _hint(next(unsolved, chosen[-1]).name[:2], args.hint)
        return 0


def problem_in(path: Path, seconds: float = SECONDS) -> str | None:
    # -B: a cached copy could hide an edit made within the same second.
    command = [sys.executable, "-B", "-m", "_checks.one", str(path), current_language()]
    quiet = subprocess.DEVNULL
    try:
        done = subprocess.run(
            command, cwd=FOLDER, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet, timeout=seconds
        )
        problem: str | None = json.loads(done.stdout.splitlines()[-1])["problem"]
    except subprocess.TimeoutExpired:
        return TOO_SLOW(seconds=seconds)
    except (ValueError, LookupError):
        return NO_RESULT()
    return problem


def _check(paths: list[Path]) -> bool:
    failures = []
    for path in paths:
        problem = problem_in(path)
        print(f"{FAILED() if problem else PASSED()}  {path.stem}", flush=True)
        if problem:
            failures.append((path, problem))
    print(PROGRESS(passed=len(paths) - len(failures), count=len(paths)))
    if failures:
        path, problem = failures[0]
        print(f"\n{path.stem}: {problem}\n")
        print(NEXT(path=path.relative_to(FOLDER.parent), command=COMMAND, number=path.name[:2]))
    elif (following := f"{int(paths[-1].name[:2]) + 1:02}") in HINTS:
        print(ON_TO(command=COMMAND, number=following))
    return not failures


def _hint(number: str, level: int) -> None:
    hints, level = HINTS[number], max(level, 1)
    for at, hint in enumerate(hints[:level], 1):
        print(HINT(level=at, count=len(hints), text=hint()))
    print(MORE(command=COMMAND, number=number, level=level + 1) if level < len(hints) else LAST())
