"""Any file that we can read, as a Document. Each refusal names the cause and the fix."""

import functools
import io
from collections.abc import Callable
from pathlib import Path

from first_agent.documents import layout, office, pdf, workbook
from first_agent.documents import messages as say
from first_agent.documents.archives import unpacked_size
from first_agent.documents.parts import Document, Section
from first_agent.support.context import current_language
from first_agent.support.errors import ToolError
from first_agent.support.keys import without_keys
from first_agent.support.messages import CANNOT_READ

MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES = 50, 200
READERS: dict[str, tuple[str, Callable[[bytes, str], Document]]] = {
    ".pdf": ("PDF", pdf.read),
    ".docx": ("Word", office.read),
    ".pptx": ("PowerPoint", office.read),
    ".xls": ("Excel", workbook.read_old),
    ".xlsx": ("Excel", workbook.read),
    ".xlsm": ("Excel", workbook.read),
}
OLD_FORMATS = (".doc", ".ppt")  # anydoc opens these, but would read 10⁶ as 106
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # a new file with a password is wrapped in this format too


def read_document(path: Path) -> Document:
    """A file is read once, and again only when it has changed."""
    try:
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise ToolError(say.TOO_BIG(name=path.name, megabytes=MAX_MEGABYTES))
        return _read(path, stamp_of(path), current_language())
    except OSError as error:
        raise ToolError(CANNOT_READ(path=path.name, why=error.strerror)) from None


def stamp_of(path: Path) -> tuple[int, ...]:
    """It changes whenever the file does."""
    found = path.stat()
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino


@functools.lru_cache(maxsize=4)
def _read(path: Path, stamp: object, language: str) -> Document:
    data, name, suffix = path.read_bytes(), path.name, path.suffix.lower()
    if data.startswith(_OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise ToolError(say.PASSWORD(name=name))
    if suffix in OLD_FORMATS or (
        suffix in READERS and suffix != ".xls" and data.startswith(_OLD_OFFICE)
    ):
        raise ToolError(say.OLD_FORMAT(name=name))
    if suffix not in READERS:
        return (_table if suffix in (".csv", ".tsv") else Document.of)(_text(data, name))
    kind, read = READERS[suffix]
    try:
        if data.startswith(b"PK") and unpacked_size(data) > MAX_UNPACKED_MEGABYTES * 10**6:
            raise ToolError(say.TOO_BIG_UNPACKED(name=name, megabytes=MAX_UNPACKED_MEGABYTES))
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


def _table(text: str) -> Document:
    gap = layout.gap_in(text)
    lines = layout.records_in(text, gap)
    places = range(1, len(lines) + 1)
    header = layout.header_in(lines, places, gap)
    return Document([Section(lines, places, say.ROWS, gap=gap, header=header)])
