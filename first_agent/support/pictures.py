"""The pictures among the files that a run handed over."""

import base64
from pathlib import Path

MAX_EMBEDDED_BYTES = 10_000_000
_PICTURES = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg"}


def picture_type(path: Path) -> str | None:
    """By its first bytes, as a name proves nothing. An SVG may hold a script, so it is none."""
    try:
        with path.open("rb") as file:
            start = file.read(8)
    except OSError:
        return None
    return next((kind for mark, kind in _PICTURES.items() if start.startswith(mark)), None)


def embedded(file: str | Path | None) -> str | None:
    """An address that holds the picture itself, for a page that needs no other file."""
    if not (file and (path := Path(file)).is_file() and (kind := picture_type(path))):
        return None
    if path.stat().st_size > MAX_EMBEDDED_BYTES:
        return None
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"


def png_size(path: Path) -> tuple[int, int] | None:
    if picture_type(path) != "image/png":
        return None
    with path.open("rb") as file:
        header = file.read(24)
    return int.from_bytes(header[16:20], "big"), int.from_bytes(header[20:], "big")
