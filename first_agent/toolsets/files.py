"""List, read and write the files of one folder. No path or link leads out of it."""

import difflib
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from first_agent.documents import csv_text
from first_agent.documents.messages import ROWS
from first_agent.documents.reading import OLD_FORMATS, READERS, read_document
from first_agent.events import Tool, ToolResult
from first_agent.functions.marks import mark, needs_approval, read_only
from first_agent.loop.run import current_run
from first_agent.support.errors import ToolError, UsageError
from first_agent.support.files import read_text, replace_text
from first_agent.support.keys import without_keys
from first_agent.support.rehearsal import current_rehearsal
from first_agent.support.text import HIDDEN, redact
from first_agent.toolsets import messages as say
from first_agent.toolsets.long_text import part_of

MAX_LISTED = 300
# prod.env, .env.local and an editor's .env~; Windows also opens ".env." and ".env::$DATA" as .env.
_DOTENV = re.compile(r"(?!.*\.example$).*\.env(?:rc)?(?![a-z]).*", re.IGNORECASE)
_NOT_THE_USERS = ("__pycache__", "node_modules", "site-packages")
_LONGEST_COMPARED = 100_000


def file_tools(folder: str | os.PathLike[str]) -> dict[str, Tool]:
    """`list_files`, `read_file` and `write_file`, which needs approval."""
    return tools_in_folder(Folder(Path(folder).expanduser()))


class Folder:
    def __init__(self, root: Path, writes_hidden: bool = False) -> None:
        if not root.is_dir():
            raise UsageError(say.NO_FOLDER(path=root))
        self.root, self._writes_hidden = root.resolve(), writes_hidden

    def place(self, path: str) -> Path:
        if sys.platform == "win32" and _names_a_stream(path):
            raise ToolError(say.NO_COLON(path=path))
        target = (self.root / os.path.expanduser(path)).resolve()
        if not target.is_relative_to(self.root):
            raise ToolError(say.OUTSIDE(path=path))
        inside, dotenv = target.relative_to(self.root), self.root / ".env"
        is_linked = target.exists() and dotenv.exists() and target.samefile(dotenv)
        if is_linked or any(map(_DOTENV.fullmatch, (Path(path).name, *inside.parts))):
            raise ToolError(say.SECRET_FILE(path=path))
        if not self._writes_hidden and self.hides(target):
            raise ToolError(say.HIDDEN_FILE(path=path))
        return target

    def hides(self, target: Path) -> bool:
        inside = target.relative_to(self.root)
        return any(_is_hidden(self.root / each) for each in (inside, *inside.parents) if each.name)

    def file(self, path: str) -> Path:
        if (target := self.place(path)).exists() and not target.is_file():
            raise ToolError(say.NOT_A_FILE(path=path))
        return target

    def files_under(self, top: Path) -> Iterator[Path]:
        """The nearest come first. A link to a folder may lead in a circle, and is not followed."""
        folders = [top]
        for folder in folders:
            entries = sorted(folder.iterdir()) if os.access(folder, os.R_OK) else []
            for each in (x for x in entries if not _is_hidden(x) and x.name not in _NOT_THE_USERS):
                with suppress(ToolError, OSError, RuntimeError):
                    if (target := self.place(str(each))).is_file():
                        yield each
                    elif target == each and each.is_dir() and not (each / "pyvenv.cfg").exists():
                        folders.append(each)


def tools_in_folder(home: Folder) -> dict[str, Tool]:
    @read_only
    def list_files(folder: str = ".") -> str:
        """List the user's files, with their sizes.

        中文：列出用户的文件及其大小。
        """
        if not (top := home.place(folder)).is_dir():
            raise ToolError(say.NO_FOLDER(path=folder))
        lines: list[str] = []
        for file in home.files_under(top):
            if len(lines) == MAX_LISTED:
                return "\n".join([*lines, say.MORE_FILES(count=MAX_LISTED)])
            lines.append(f"{file.relative_to(home.root).as_posix()} ({file.stat().st_size:,} B)")
        return "\n".join(lines) or say.NO_FILES()

    @read_only
    def read_file(path: str, part: int = 1) -> str:
        """Read a text, CSV, PDF, Word, PowerPoint or Excel file. A long one comes in parts.

        中文：读取文本、CSV、PDF、Word、PowerPoint 或 Excel 文件。长文件会分成几部分。
        """
        if home.hides(target := home.file(path)):
            raise ToolError(say.HIDDEN_NEEDS_A_YES(path=path))
        document, run = read_document(target), current_run.get()
        can_query = run and "query_tables" in run.agent.tools and document.sections[0].unit is ROWS
        return part_of(document, str(target), part, say.USE_A_QUERY() if can_query else "")

    @needs_approval
    def write_file(path: str, content: str) -> ToolResult:
        """Create or replace a text file, and hand it to the user.

        中文：新建或覆盖一个文本文件，并把它交给用户。
        """
        if (target := home.file(path)).suffix.lower() in (*READERS, *OLD_FORMATS):
            raise ToolError(say.ONLY_TEXT(path=path))
        if HIDDEN in content and _holds_keys(target):
            raise ToolError(say.WOULD_LOSE_KEYS(path=path))
        if (drafts := current_rehearsal().drafts) is not None:
            if target.exists() and target not in drafts:
                raise ToolError(say.EVAL_REPLACES_NOTHING(path=path))
            drafts[target] = content
        told = say.WROTE(count=len(content), path=path)
        if target.exists():
            told += say.REPLACED(size=target.stat().st_size)
        if target.suffix.lower() in csv_text.SUFFIXES:
            content, formulas = csv_text.for_excel(content)
            told += say.FORMULAS_AS_TEXT(count=formulas) if formulas else ""
        replace_text(target, content)
        return ToolResult(told, files=[target])

    def what_it_replaces(values: dict[str, Any]) -> str:
        with suppress(ToolError, OSError):
            size = home.file(values["path"]).stat().st_size
            return say.WILL_REPLACE(path=values["path"], size=size)
        return ""

    def diff(values: dict[str, Any]) -> str:
        with suppress(ToolError, OSError, UsageError):
            return _diff(home.file(values["path"]), values["content"])
        return ""

    mark(read_file, folder=home.root)
    mark(write_file, warning=what_it_replaces, diff=diff, report_in=_report_in)
    return {"list_files": list_files, "read_file": read_file, "write_file": write_file}


def _report_in(values: dict[str, Any]) -> str:
    """The numbers in code are no claims."""
    is_for_people = str(values.get("path")).lower().endswith((".md", ".markdown", ".txt", ".csv"))
    return str(values.get("content")) if is_for_people else ""


def _holds_keys(path: Path) -> bool:
    with suppress(UsageError):
        return redact(without_keys(text := read_text(path))) != text
    return False


def _is_hidden(path: Path) -> bool:
    attributes = getattr(path.stat(), "st_file_attributes", 0) if path.exists() else 0  # Windows
    return path.name.startswith(".") or bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)


def _names_a_stream(path: str) -> bool:
    """NTFS takes notes:b.txt for a hidden part of the file "notes". Only C:\\ may have a colon."""
    return ":" in re.sub(r"\A[A-Za-z]:[\\/]", "", path)


def _diff(file: Path, content: str) -> str:
    """It is empty for a long file, as comparing lines takes quadratic time."""
    if max(file.stat().st_size, len(content)) > _LONGEST_COMPARED:
        return ""
    lines = difflib.unified_diff(read_text(file).splitlines(), content.splitlines(), lineterm="")
    return "\n".join([*lines][2:])
