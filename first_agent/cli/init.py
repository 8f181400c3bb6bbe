"""`init`: write a project of one's own, and perhaps the exercises. Nothing is overwritten."""

import importlib.metadata
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from first_agent.cli import messages as say
from first_agent.cli.wheel import wheel_of
from first_agent.session.messages import CANNOT_WRITE
from first_agent.support import settings
from first_agent.support.context import current_language
from first_agent.support.errors import UsageError
from first_agent.support.language import Text
from first_agent.support.text import printable

_EXTRAS = {"shop": "web", "research": "documents,web", "analyst": "tables,web"}
_COURSE = (
    "exercises/**/*.py",
    "exercises/notes/*.md",
    "scripts/check_exercises.py",
    "scripts/_start.py",
)


def init(args: Namespace) -> bool:
    root, folder = _root(), args.folder.expanduser()
    template = root / "starter" / args.template / current_language()
    files = {
        each.name: each.read_bytes() for each in sorted(template.glob("*.*")) if each.is_file()
    }
    files |= dict.fromkeys((".env", ".env.example"), (root / ".env.example").read_bytes())
    files[".gitignore"] = (root / "starter" / "gitignore").read_bytes()
    if not (folder / "requirements.txt").exists():
        name, wheel = wheel_of(root)
        needed = f"./vendor/{name}[{_EXTRAS[args.template]}]\nipykernel\n"
        files |= {f"vendor/{name}": wheel, "requirements.txt": needed.encode()}
    for name, data in files.items():
        message = say.CREATED if _write(data, folder / name) else say.KEPT
        print(printable(message(path=folder / name)))
    course = _write_course(root, folder) if args.exercises else None
    if course:
        print(printable(course(path=folder / "exercises")))
    print(printable("\n" + say.INIT_NEXT(folder=folder)))
    if course and course is not say.OTHER_COURSE:
        print(say.INIT_EXERCISES())
    return True


def _write_course(root: Path, folder: Path) -> Text:
    """Another release's checker would be kept, and would mark today's files by the wrong checks."""
    ours, theirs = (each / "exercises/_checks/command.py" for each in (root, folder))
    if theirs.is_file() and theirs.read_bytes().split() != ours.read_bytes().split():
        return say.OTHER_COURSE
    sources = [file for pattern in _COURSE for file in root.glob(pattern)]
    copied = [_write(x.read_bytes(), folder / x.relative_to(root)) for x in sources]
    return say.CREATED if any(copied) else say.KEPT


def _root() -> Path:
    """The clone, or else the folder in which pip has laid the same files out alike."""
    if (settings.CLONE_ROOT / "starter" / "gitignore").exists():
        return settings.CLONE_ROOT
    with suppress(importlib.metadata.PackageNotFoundError):
        for file in importlib.metadata.files("first-agent") or ():
            if file.name == ".env.example" and (found := Path(file.locate())).exists():
                return found.resolve().parent
    raise UsageError(say.NO_STARTER())


def _write(data: bytes, target: Path) -> bool:
    """False if something is there already."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() or target.is_symlink():
            return False
        target.touch(0o600 if target.name == ".env" else 0o666, exist_ok=False)
        target.write_bytes(data)
    except OSError as error:
        raise UsageError(CANNOT_WRITE(path=target, why=error.strerror)) from None
    return True
