"""The files that a conversation handed over. Each is kept as it was, in a folder beside the log."""

import re
import shutil
from pathlib import Path

from first_agent.events import Handed
from first_agent.support.files import digest_of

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
