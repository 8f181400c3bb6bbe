"""`init`: write a project of one's own, and perhaps the exercises. Nothing is overwritten."""

import importlib.metadata
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from first_agent.cli import messages as say
from first_agent.session.messages import CANNOT_WRITE
from first_agent.support import settings
from first_agent.support.context import current_language
from first_agent.support.errors import UsageError
from first_agent.support.language import Text
from first_agent.support.text import printable

_PROJECT = ("agent.py", "tools.py", "suite.jsonl", "test_agent.py", "README.md")
_COURSE = (
    "exercises/**/*.py",
    "exercises/notes/*.md",
    "scripts/check_exercises.py",
    "scripts/_start.py",
)


def init(args: Namespace) -> bool:
    root, folder = _root(), args.folder.expanduser()
    template = root / "starter" / args.template / current_language()
    files = {name: template / name for name in _PROJECT if (template / name).exists()}
    files |= {".env": root / ".env.example", ".gitignore": root / "starter" / "gitignore"}
    for name, source in files.items():
        message = say.CREATED if _copy(source, folder / name) else say.KEPT
        print(printable(message(path=folder / name)))
    if args.exercises:
        print(printable(_write_course(root, folder)(path=folder / "exercises")))
    print(printable("\n" + say.INIT_NEXT(folder=folder)))
    if args.exercises:
        print(say.INIT_EXERCISES())
    return True


def _write_course(root: Path, folder: Path) -> Text:
    """Another release's checker would be kept, and would mark today's files by the wrong checks."""
    ours, theirs = (each / "exercises/_checks/command.py" for each in (root, folder))
    if theirs.is_file() and theirs.read_bytes().split() != ours.read_bytes().split():
        return say.OTHER_COURSE
    sources = [file for pattern in _COURSE for file in root.glob(pattern)]
    copied = [_copy(source, folder / source.relative_to(root)) for source in sources]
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


def _copy(source: Path, target: Path) -> bool:
    """False if something is there already."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() or target.is_symlink():
            return False
        target.touch(0o600 if target.name == ".env" else 0o666, exist_ok=False)
        target.write_bytes(source.read_bytes())
    except OSError as error:
        raise UsageError(CANNOT_WRITE(path=target, why=error.strerror)) from None
    return True
