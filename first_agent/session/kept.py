"""The folder beside a log: each file that was handed over, as it was, and any title."""

import json
import re
import shutil
from pathlib import Path

from first_agent.events import Handed
from first_agent.support.files import digest_of, read_text, replace_text
from first_agent.support.text import json_object, one_line

_DIGEST = re.compile(r"[0-9a-f]{32}")


def folder_of(log: Path) -> Path:
    return log.with_name(f"{log.name.removesuffix('.jsonl')}.files")


def keep(file: Handed, log: Path, earlier_log: Path | None = None) -> None:
    """A fork takes its copy from the conversation that it was made from."""
    source = contents_of(file, earlier_log or log)
    target = folder_of(log) / file.digest
    if source and _DIGEST.fullmatch(file.digest) and not target.exists():
        target.parent.mkdir(mode=0o700, exist_ok=True)
        draft = target.with_suffix(".tmp")
        try:
            shutil.copyfile(source, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def contents_of(file: Handed, log: Path) -> Path | None:
    """Where the file is, as it was handed over. A later file of the same name is not it."""
    if _DIGEST.fullmatch(file.digest) and (copy := folder_of(log) / file.digest).is_file():
        return copy
    original = Path(file.path)
    is_same = original.is_file() and (not file.digest or digest_of(original) == file.digest)
    return original if is_same else None


def give_title(log: Path, title: str) -> None:
    folder_of(log).mkdir(mode=0o700, exist_ok=True)
    about = {"version": 1, "title": one_line(title, 200)}
    replace_text(folder_of(log) / "about.json", json.dumps(about))


def given_title(log: Path) -> str:
    file = folder_of(log) / "about.json"
    return str((json_object(read_text(file)) or {}).get("title", "")) if file.is_file() else ""
