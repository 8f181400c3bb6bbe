"""Read a file that a person wrote."""

from pathlib import Path

from first_agent.errors import UsageError
from first_agent.locales import settings as say

MAX_FILE_BYTES = 2_000_000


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
