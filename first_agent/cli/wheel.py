"""This very first-agent as a wheel, for a project to carry to a grader's machine.

It is on no package index, and building it with setuptools would need the network.
"""

import base64
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_WHEEL = "Wheel-Version: 1.0\nGenerator: first-agent\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel_of(root: Path) -> tuple[str, bytes]:
    """Its file's name and its contents. `root` has pyproject.toml, and what `init` copies."""
    settings = (root / "pyproject.toml").read_text("utf-8")
    own = (x for x in sorted(_PACKAGE.rglob("*")) if x.is_file() and "__pycache__" not in x.parts)
    files = {each.relative_to(_PACKAGE.parent).as_posix(): each.read_bytes() for each in own}
    # Each build has a version of its own, or pip would keep another student's.
    build = hashlib.sha256(b"".join(files.values())).hexdigest()[:8]
    version = f"{_text(settings, 'version')}+c{build}"
    stem = f"first_agent-{version}"
    for folder, patterns in _lists(settings, "tool.setuptools.data-files"):
        for each in (x for pattern in patterns for x in sorted(root.glob(pattern)) if x.is_file()):
            files[f"{stem}.data/data/{folder}/{each.name}"] = each.read_bytes()
    about = {
        "METADATA": "\n".join([*_metadata(settings, version), ""]),
        "WHEEL": _WHEEL,
        "entry_points.txt": f"[console_scripts]\nfirst-agent = {_text(settings, 'first-agent')}\n",
    }
    files |= {f"{stem}.dist-info/{name}": text.encode() for name, text in about.items()}
    record = [f"{name},sha256={_digest(data)},{len(data)}" for name, data in files.items()]
    files[f"{stem}.dist-info/RECORD"] = "\n".join([*record, f"{stem}.dist-info/RECORD,,"]).encode()
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            (entry := zipfile.ZipInfo(name)).external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", saved.getvalue()


def _metadata(settings: str, version: str) -> Iterator[str]:
    yield from ("Metadata-Version: 2.1", "Name: first-agent", f"Version: {version}")
    yield f"Requires-Python: {_text(settings, 'requires-python')}"
    yield from (f"Requires-Dist: {x}" for x in dict(_lists(settings, "project"))["dependencies"])
    for extra, needed in _lists(settings, "project.optional-dependencies"):
        yield f"Provides-Extra: {extra}"
        yield from (f'Requires-Dist: {each}; extra == "{extra}"' for each in needed)


def _lists(settings: str, table: str) -> Iterator[tuple[str, list[str]]]:
    """Python 3.10 has no reader of TOML, and our own file has only plain lists of text."""
    body = settings.partition(f"[{table}]\n")[2].partition("\n[")[0]
    for name, items in re.findall(r'(?ms)^"?([^\s"]+)"? = (\[.*?\])$', body):
        yield name, json.loads(re.sub(r",\s*\]\Z", "]", items))


def _text(settings: str, name: str) -> str:
    return str(re.findall(rf'(?m)^{name} = "(.*)"', settings)[0])


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
