"""The command line of the checker."""

import argparse
import json
import sys
from importlib.util import find_spec
from pathlib import Path

import _kit  # noqa: F401  (makes any console safe for Chinese)

from _checks.hints import HINTS
from _checks.marking import FOLDER, mark, mark_folders
from first_agent.support.context import running
from first_agent.support.language import Text
from first_agent.support.settings import system_language
from first_agent.support.text import one_line

COMMAND = "python scripts/check_exercises.py"
# The order in which to take them. docs/exercises.md lists the same.
PATH = [f"{n:02}" for n in (14, *range(1, 6), 15, *range(6, 14), *range(16, 21))]

PASSED, FAILED = Text("ok  ", "通过"), Text("FAIL", "未通过")
PROGRESS = Text("{passed} of {count} pass.", "{count} 题中通过了 {passed} 题。")
NEXT = Text(
    "Next: edit {path}\nThen: {command} {number}   (stuck? add --hint)",
    "下一步：编辑 {path}\n然后：{command} {number}   （卡住了就加上 --hint）",
)
ON_TO = Text("On to the next: {command} {number}", "继续下一题：{command} {number}")
WHO_PASSED = Text("students passed", "通过人数")
HINT = Text("Hint {level} of {count}: {text}", "提示 {level}/{count}：{text}")
MORE = Text(
    "For another: {command} {number} --hint {level}", "再来一条：{command} {number} --hint {level}"
)
LAST = Text(
    "That was the last. A solution is in exercises/solutions/.",
    "提示到此为止。参考答案在 exercises/solutions/。",
)
PACKAGE_EDITED = Text(
    "{name} cannot be checked, because its own solution fails here too. Was a file in first_agent/ edited, as in the tutorial? Undo that edit: in a clone, git restore first_agent",
    "无法检查 {name}：参考答案在这里也通不过。是不是改过 first_agent/ 里的文件（例如跟着教程）？请撤销那处修改；在仓库里可以运行 git restore first_agent",
)


def main() -> int:
    parser = argparse.ArgumentParser(description="Check the exercises offline / 离线检查练习")
    parser.add_argument("numbers", nargs="*", type=lambda text: text[:2].zfill(2), metavar="NN")
    parser.add_argument(
        "--hint",
        nargs="?",
        type=int,
        const=0,
        metavar="N",
        help="a hint for what failed, or the first N / 针对当前错误的提示，或者前 N 条",
    )
    parser.add_argument(
        "--solutions", action="store_true", help="check the solutions / 检查参考答案"
    )
    parser.add_argument(
        "--dir",
        nargs="+",
        metavar="FOLDER",
        help="mark these students' folders / 批改这些学生的文件夹",
    )
    parser.add_argument(
        "--json", action="store_true", help="print the marks as JSON / 以 JSON 输出成绩"
    )
    parser.add_argument("--lang", choices=("zh", "en"))
    words = sys.argv[1:]
    if len(words) == 2 and words[0] == "--hint" and words[1] in HINTS:  # --hint 03 means 03 --hint
        words.reverse()
    args = parser.parse_intermixed_args(words)
    if unknown := set(args.numbers) - HINTS.keys():
        parser.error(f"{', '.join(sorted(unknown))}: 01 - {max(HINTS)} only / 只有这些题号")
    folder = FOLDER / "solutions" if args.solutions else FOLDER
    paths = [path for path in sorted(folder.glob("[0-9][0-9]_*.py")) if path.name[:2] in HINTS]
    chosen = [path for path in paths if path.name[:2] in (args.numbers or HINTS)]
    if not chosen:
        parser.error(f"{folder}: {' '.join(args.numbers)}_*.py is missing / 文件不存在")
    for each in args.dir or ():
        if not Path(each).is_dir():
            parser.error(f"{each} is not a folder / 不是文件夹")
    with running(args.lang or system_language()):
        if args.dir or args.json:
            problems = mark_folders(args.dir or [str(folder)], [path.stem for path in chosen])
            marks = {
                who: {name: not why for name, why in row.items()} for who, row in problems.items()
            }
            print(json.dumps(marks) if args.json else _table(marks), flush=True)
            for who, row in problems.items():
                for name, why in row.items():
                    if why:
                        print(f"{who}, {name}: {one_line(why, 200)}", file=sys.stderr)
            return 0 if all(all(row.values()) for row in marks.values()) else 1
        chosen.sort(key=lambda path: PATH.index(path.name[:2]))
        if args.hint is None:
            return 0 if _check(chosen) else 1
        marked = ((path, mark(path)) for path in chosen)
        path, (problem, fitting) = next(
            (each for each in marked if each[1].problem), (chosen[-1], (None, 1))
        )
        if problem and _is_the_package_at_fault(path):
            print(PACKAGE_EDITED(name=path.stem))
            return 1
        print(f"{path.stem}: {problem or PASSED()}\n")
        _hint(path.name[:2], range(args.hint) if args.hint > 0 else range(fitting - 1, fitting))
        return 0


def _table(marks: dict[str, dict[str, bool]]) -> str:
    """The folder's name comes last, so that Chinese names upset no column."""
    names = list(next(iter(marks.values())))
    lines = [" ".join(f"{name[:2]:>3}" for name in names)]
    for folder, row in marks.items():
        cells = " ".join(" ok" if passed else "  -" for passed in row.values())
        lines.append(f"{cells}  {sum(row.values()):>2}/{len(row)}  {folder}")
    counts = (sum(row[name] for row in marks.values()) for name in names)
    return "\n".join([*lines, " ".join(f"{count:>3}" for count in counts) + f"  {WHO_PASSED()}"])


def _check(paths: list[Path]) -> bool:
    failures = []
    for path in paths:
        problem = mark(path).problem
        print(f"{FAILED() if problem else PASSED()}  {path.stem}", flush=True)
        if problem:
            failures.append((path, problem))
    print(PROGRESS(passed=len(paths) - len(failures), count=len(paths)))
    if failures:
        path, problem = failures[0]
        if _is_the_package_at_fault(path):
            print(f"\n{PACKAGE_EDITED(name=path.stem)}")
            return False
        print(f"\n{path.stem}: {problem}\n")
        print(NEXT(path=path.relative_to(FOLDER.parent), command=COMMAND, number=path.name[:2]))
    elif following := PATH[PATH.index(paths[-1].name[:2]) + 1 :]:
        print(ON_TO(command=COMMAND, number=following[0]))
    return not failures


def _is_the_package_at_fault(path: Path) -> bool:
    """If our own solution fails too, the fault is not in the learner's exercise."""
    solution = FOLDER / "solutions" / path.name
    if not solution.exists() or (path.name.startswith("19") and not find_spec("mcp")):
        return False
    return bool(mark(solution).problem)


def _hint(number: str, wanted: range) -> None:
    hints = HINTS[number]
    for at in wanted[: len(hints)]:
        print(HINT(level=at + 1, count=len(hints), text=hints[at].in_use))
    more = MORE(command=COMMAND, number=number, level=wanted.stop + 1)
    print(more if wanted.stop < len(hints) else LAST())
