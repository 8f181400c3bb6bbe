"""Files that the user attaches, and files that a run hands over."""

import re
from collections.abc import AsyncIterator
from pathlib import Path

from starlette.responses import FileResponse, Response

from first_agent.documents.reading import MAX_MEGABYTES
from first_agent.events import Handed
from first_agent.session.kept import contents_of
from first_agent.session.messages import CANNOT_WRITE, FILE_IS_GONE
from first_agent.support.errors import ToolError, UsageError
from first_agent.support.files import create_new
from first_agent.support.pictures import picture_type
from first_agent.toolsets.files import Folder
from first_agent.web import messages as say

MAX_UPLOAD_BYTES = MAX_MEGABYTES * 10**6
_DEVICES = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|\Z)")  # to Windows


async def save_upload(folder: Path, name: str, body: AsyncIterator[bytes]) -> str:
    """Its path inside the folder. It is a subfolder, so that no import can find the file."""
    data = bytearray()
    async for chunk in body:  # read to its end, or the browser would see no reply
        data += chunk[: MAX_UPLOAD_BYTES + 1 - len(data)]
    if len(data) > MAX_UPLOAD_BYTES:
        raise UsageError(say.UPLOAD_TOO_BIG(megabytes=MAX_MEGABYTES))
    first = Path("uploads", _safe(name))
    try:
        target = Folder(folder).place(str(first))  # it refuses a file of keys
        saved = create_new(target, data)
        saved.with_name(".gitignore").write_bytes(b"*\n")  # so that no hand-in includes them
        return f"uploads/{saved.name}"
    except ToolError as error:
        raise UsageError(str(error)) from None
    except OSError as error:
        raise UsageError(CANNOT_WRITE(path=first, why=error.strerror)) from None


def download(file: Handed, log: Path) -> Response:
    """Only a picture is shown. Anything else could run as a page that has our token."""
    name = Path(file.path).name
    if not (path := contents_of(file, log)):
        raise UsageError(FILE_IS_GONE(name=name))
    kind = picture_type(path)
    return FileResponse(
        path,
        media_type=kind or "application/octet-stream",
        filename=name,
        content_disposition_type="inline" if kind else "attachment",
        headers={"Content-Security-Policy": "sandbox; default-src 'none'"},
    )


def _safe(name: str) -> str:
    plain = Path(re.sub(r"[^\w.-]+", "_", re.split(r"[/\\]", name)[-1]).strip(".") or "file")
    short = plain.stem[:60] + plain.suffix[:10]
    return f"_{short}" if _DEVICES.match(short) else short
