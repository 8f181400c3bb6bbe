"""An Office file is a zip of XML files, which we mend before a library reads them."""

import io
import zipfile
from collections.abc import Callable


def unpacked_size(data: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(each.file_size for each in archive.infolist())


def one_file(data: bytes, name: str) -> bytes | None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.read(name) if name in archive.namelist() else None


def rewritten(data: bytes, change: Callable[[str, bytes], bytes]) -> bytes:
    """`change` is given the name and the contents of each file inside."""
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(saved := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return saved.getvalue()
