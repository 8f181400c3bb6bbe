"""Which exercise a file is, and where a learner's files are. A release may change the numbers."""

import re
from pathlib import Path

from _checks.hints import HINTS

FOLDER = Path(__file__).resolve().parent.parent
NUMBERS = {name: f"{at:02}" for at, name in enumerate(HINTS, 1)}
RETIRED = {"own_model": "06", "change_strategy": "10"}  # each with the last number that it had
_NAME = f"({'|'.join([*HINTS, *RETIRED])})"
_DEEPEST = 4


def stem(name: str) -> str:
    return f"{(NUMBERS | RETIRED)[name]}_{name}"


def named_by(text: str) -> str | None:
    """The exercise that "02", "loop" or "01_loop.py" means. A name counts before a number."""
    if found := re.match(rf"\d*[\W_]*{_NAME}", text):
        return found[1]
    number = re.split(r"\D", text)[0].zfill(2)
    return next((name for name in NUMBERS if NUMBERS[name] == number), None)


def exercise_of(path: Path) -> str | None:
    """A file that was renamed, as to 02-mine.py, still has its first name in its docstring."""
    if not re.match(rf"\d+[\W_]*{_NAME}", path.name) and (
        found := re.search(rf"python exercises/\d\d_{_NAME}", path.read_text("utf-8", "replace"))
    ):
        return found[1]
    return named_by(path.name)


def files_for(name: str, folder: Path) -> list[Path]:
    """The newest comes first. An unpacked ZIP may have put them deep. Our solutions do not count."""
    level = [folder / "exercises" if (folder / "exercises").is_dir() else folder]
    for _ in range(_DEEPEST):
        numbered = (file for each in level for file in each.glob("[0-9]*.py") if file.is_file())
        if files := [file for file in numbered if exercise_of(file) == name]:
            return sorted(files, key=lambda file: file.stat().st_mtime, reverse=True)
        level = [
            inner
            for each in level
            for inner in each.iterdir()
            if inner.is_dir()
            and inner.name[0] not in "._"
            and inner.name not in ("solutions", "venv")
        ]
    return []
