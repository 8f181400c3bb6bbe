"""The runs of a real model that come with the package, for a learner who has no key."""

import shutil
from pathlib import Path

from first_agent.session.messages import CANNOT_WRITE
from first_agent.session.store import find_log, new_log_path
from first_agent.support.errors import UsageError

FOLDER = Path(__file__).with_name("examples")


def recordings() -> dict[str, Path]:
    return {f"example-{path.stem}": path for path in sorted(FOLDER.glob("*.jsonl"))}


def log_to_read(home: Path, name: str) -> Path:
    return recordings().get(name) or find_log(home, name)


def log_to_resume(home: Path, name: str, is_saved: bool) -> Path:
    """A recording is never added to, so a conversation that is saved goes on in a copy of it."""
    log = log_to_read(home, name)
    if not (is_saved and log.resolve().parent == FOLDER.resolve()):
        return log
    copy = new_log_path(home)
    try:
        copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        copy.touch(mode=0o600)
        return shutil.copyfile(log, copy)
    except OSError as error:
        raise UsageError(CANNOT_WRITE(path=copy, why=error.strerror)) from None
