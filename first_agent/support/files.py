"""Read and write files that people edit."""

import itertools
import os
from contextlib import suppress
from pathlib import Path

from first_agent.support import messages as say
from first_agent.support.errors import UsageError

MAX_FILE_BYTES = 2_000_000
MAX_KEPT_BYTES = 100_000_000


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    try:
        if path.stat().st_size > limit:
            raise UsageError(say.FILE_TOO_BIG(path=path, limit=limit))
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UsageError(say.CANNOT_READ(path=path, why=error.strerror)) from None
    except UnicodeDecodeError:
        raise UsageError(say.NOT_UTF8(path=path)) from None
    if "\0" in text:
        raise UsageError(say.NOT_UTF8(path=path))
    return text


def replace_text(path: Path, text: str, mode: int = 0o666) -> None:
    """Write beside the file and then swap, so that a failure leaves the old text whole."""
    path = path.resolve()
    if path.exists():
        path.open("ab").close()  # replacing the file would ignore that it is read-only
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.touch(mode, exist_ok=False)
        draft.write_bytes(text.encode("utf-8"))
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def digest_of(path: Path) -> str:
    """A name for the file's contents. It is empty if the file cannot be read, or is too big."""
    import hashlib

    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_KEPT_BYTES:
            return hashlib.sha256(path.read_bytes()).hexdigest()[:32]
    return ""


def create_new(path: Path, data: bytes | bytearray) -> Path:
    """As report.md, or else as report-2.md and so on. A failure leaves no half of a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        target = path.with_stem(f"{path.stem}-{number}") if number > 1 else path
        with suppress(FileExistsError):
            file = target.open("xb")
            break
    try:
        with file:
            file.write(data)
    except OSError:
        target.unlink(missing_ok=True)
        raise
    return target
