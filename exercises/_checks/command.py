"""The command line of the checker."""

import argparse
import json
import sys
from pathlib import Path

import _kit  # noqa: F401  (makes any console safe for Chinese)

from _checks.finding import FOLDER, NUMBERS, RETIRED, files_for, named_by, stem
from _checks.hints import GENERAL, HINTS
from _checks.marking import Mark, mark, mark_folders
from first_agent.support.context import running
from first_agent.support.language import Text
from first_agent.support.settings import system_language
from first_agent.support.text import one_line

COMMAND = "python scripts/check_exercises.py"
SOLUTIONS = FOLDER / "solutions"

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
    parser.add_argument("names", nargs="*", type=_exercise, metavar="NN")
    parser.add_argument(
        "--hint",
        nargs="?",
        type=int,
        const=1,
        metavar="N",
        help="the hint for what failed; with N, that many hints / 针对当前错误的提示；写上 N 则显示 N 条",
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
    if len(words) == 2 and words[0] == "--hint" and words[1] in NUMBERS.values():
        words.reverse()  # --hint 03 means 03 --hint
    args = parser.parse_intermixed_args(words)
    folder = SOLUTIONS if args.solutions else FOLDER
    chosen = [name for name in NUMBERS if name in (args.names or NUMBERS)]
    for each in args.dir or ():
        if not Path(each).is_dir():
            parser.error(f"{each} is not a folder / 不是文件夹")
    handed_in = (x for x in RETIRED if any(files_for(x, Path(each)) for each in args.dir or ()))
    retired = [x for x in handed_in if not args.names or {x, named_by(RETIRED[x])} & {*args.names}]
    chosen += [each for each in RETIRED if each in (*retired, *args.names)]
    with running(args.lang or system_language()):
        if args.dir or args.json or RETIRED.keys() & chosen:
            return 0 if _check_class(args.dir or [str(folder)], chosen, args.json) else 1
        if args.hint is None:
            return 0 if _check(chosen, folder) else 1
        return 0 if _help(chosen, folder, max(args.hint, 1)) else 1


def _exercise(text: str) -> str:
    if name := named_by(Path(text).name):
        return name
    raise argparse.ArgumentTypeError(f"{text}: 01 - {len(NUMBERS)} only / 只有这些题号")


def _check_class(folders: list[str], names: list[str], as_json: bool) -> bool:
    problems = mark_folders(folders, names)
    marks = {who: {stem(name): not row[name] for name in row} for who, row in problems.items()}
    print(json.dumps(marks) if as_json else _table(marks), flush=True)
    for who, row in problems.items():
        for name, why in row.items():
            if why:
                print(f"{who}, {stem(name)}: {one_line(why, 200)}", file=sys.stderr)
    return all(all(row.values()) for row in marks.values())


def _table(marks: dict[str, dict[str, bool]]) -> str:
    """The folder's name comes last, so that Chinese names upset no column."""
    names = list(next(iter(marks.values())))
    lines = [" ".join(("*" if name[3:] in RETIRED else " ") + name[:2] for name in names)]
    for folder, row in marks.items():
        cells = " ".join(" ok" if passed else "  -" for passed in row.values())
        lines.append(f"{cells}  {sum(row.values()):>2}/{len(row)}  {folder}")
    counts = (sum(row[name] for row in marks.values()) for name in names)
    return "\n".join([*lines, " ".join(f"{count:>3}" for count in counts) + f"  {WHO_PASSED()}"])


def _check(names: list[str], folder: Path) -> bool:
    failures = []
    for name in names:
        found = mark(name, folder)
        print(f"{FAILED() if found.problem else PASSED()}  {stem(name)}", flush=True)
        if found.problem:
            failures.append((name, found))
    print(PROGRESS(passed=len(names) - len(failures), count=len(names)))
    if failures:
        name, found = failures[0]
        print()
        if _explain(name, found) and found.path:
            path = found.path.relative_to(FOLDER.parent)
            print(NEXT(path=path, command=COMMAND, number=NUMBERS[name]))
    elif following := [each for each in NUMBERS.values() if each > NUMBERS[names[-1]]]:
        print(ON_TO(command=COMMAND, number=following[0]))
    return not failures


def _help(names: list[str], folder: Path, count: int) -> bool:
    """Hints for the first exercise that fails. False if the package is in the way."""
    for name in names:
        found = mark(name, folder)
        if not found.problem:
            print(f"{PASSED()}  {stem(name)}", flush=True)
            continue
        if not _explain(name, found):
            return False
        if found.hint:
            print_hints(name, found.hint, count)
        break
    return True


def _explain(name: str, found: Mark) -> bool:
    """Say what failed. False if our own solution fails too, so that the learner is not at fault."""
    print(f"{stem(name)}: {found.problem}\n")
    # A check that ran out of time, or never began, says nothing about the package.
    if found.hint in ("", "endless") or not SOLUTIONS.is_dir():
        return True
    if mark(name, SOLUTIONS).hint in ("", "endless"):
        return True
    print(PACKAGE_EDITED(name=stem(name)))
    return False


def print_hints(name: str, fitting: str, count: int) -> None:
    """The hint for the fault comes first, and all the others follow it."""
    others = dict(HINTS[name])
    hints = [GENERAL.get(fitting) or others.pop(fitting), *others.values()]
    for level, hint in enumerate(hints[:count], 1):
        print(HINT(level=level, count=len(hints), text=hint.in_use))
    more = MORE(command=COMMAND, number=NUMBERS[name], level=count + 1)
    print(more if count < len(hints) else LAST())
