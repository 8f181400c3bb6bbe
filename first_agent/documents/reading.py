"""Any file that we can read, as a Document. Each refusal names the cause and the fix."""

import functools
import io
import zipfile
from collections.abc import Callable
from pathlib import Path

from first_agent.documents import messages as say
from first_agent.documents import pdf, word, workbook
from first_agent.documents.parts import Document
from first_agent.support.context import current_language
from first_agent.support.errors import ToolError
from first_agent.support.keys import without_keys
from first_agent.support.messages import CANNOT_READ

MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES = 50, 200
READERS: dict[str, tuple[str, Callable[[bytes, str], Document]]] = {
    ".pdf": ("PDF", pdf.read),
    ".docx": ("Word", word.read),
    ".xlsx": ("Excel", workbook.read),
    ".xlsm": ("Excel", workbook.read),
}
OLD_FORMATS = (".doc", ".xls")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # a new file with a password is wrapped in this format too


def read_document(path: Path) -> Document:
    """A file is read once, and again only when it has changed."""
    try:
        found = path.stat()
        if found.st_size > MAX_MEGABYTES * 10**6:
            raise ToolError(say.TOO_BIG(name=path.name, megabytes=MAX_MEGABYTES))
        stamp = found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
        return _read(path, stamp, current_language())
    except OSError as error:
        raise ToolError(CANNOT_READ(path=path.name, why=error.strerror)) from None


@functools.lru_cache(maxsize=4)
def _read(path: Path, stamp: object, language: str) -> Document:
    data, name, suffix = path.read_bytes(), path.name, path.suffix.lower()
    if data.startswith(_OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise ToolError(say.PASSWORD(name=name))
    if suffix in OLD_FORMATS or (suffix in READERS and data.startswith(_OLD_OFFICE)):
        raise ToolError(say.OLD_FORMAT(name=name))
    if suffix not in READERS:
        return Document.of(_text(data, name), say.ROWS if suffix in (".csv", ".tsv") else say.LINES)
    kind, read = READERS[suffix]
    try:
        if kind != "PDF":
            _check_unpacked_size(data, name)
        return read(data, name)
    except ImportError:
        raise ToolError(
            say.NEEDS_THE_EXTRA(name=name, kind=kind) + say.INSTALL_THE_READERS()
        ) from None
    except ToolError:
        raise
    except Exception as error:  # each library has many kinds, with no common base
        raise ToolError(say.DAMAGED(name=name, kind=kind)) from error


def _text(data: bytes, name: str) -> str:
    is_utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    if b"\0" in data and not is_utf16:
        raise ToolError(say.BINARY(name=name))
    try:
        return without_keys(io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read())
    except UnicodeDecodeError:
        raise ToolError(say.OTHER_ENCODING(name=name)) from None


def _check_unpacked_size(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 10**6:
            raise ToolError(say.TOO_BIG_UNPACKED(name=name, megabytes=MAX_UNPACKED_MEGABYTES))
