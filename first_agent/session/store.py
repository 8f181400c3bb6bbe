"""Where logs are kept, and writing one safely."""

import datetime
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import filelock

from first_agent.events import Handed, Note, Notice, Streamed, bare
from first_agent.session import messages as say
from first_agent.session.kept import folder_of, keep
from first_agent.session.records import VERSION, Encoder, Opened, Record, read_log
from first_agent.support.context import announce
from first_agent.support.errors import ToolError, UsageError
from first_agent.support.text import one_line


def saved_logs(home: Path) -> list[Path]:
    """The most recently used comes last."""
    return sorted(home.glob("sessions/*.jsonl"), key=lambda path: (path.stat().st_mtime_ns, path))


def find_log(home: Path, name: str) -> Path:
    """`name` is an id, a part of one that is unique, "last", or the path of a log."""
    if name.endswith(".jsonl"):
        path = Path(name).expanduser()
        next(read_log(path), None)  # refuses a file that is missing or is no log
        return path
    logs = saved_logs(home)
    if not logs:
        raise UsageError(say.NO_SESSIONS(path=home))
    matches = logs[-1:] if name == "last" else [log for log in logs if name and name in log.stem]
    if len(matches) != 1:
        raise UsageError(say.NO_SUCH_SESSION(name=one_line(name, 60)))
    return matches[0]


def new_log_path(home: Path) -> Path:
    return (
        home / "sessions" / f"{datetime.datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.jsonl"
    )


def delete_log(path: Path) -> None:
    lock = _lock_file(path)
    try:
        with _lock(path):
            if folder_of(path).is_dir():
                shutil.rmtree(folder_of(path))
            path.unlink()
        lock.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(say.CANNOT_WRITE(path=path, why=error.strerror)) from None


def _lock(path: Path) -> AbstractContextManager[object]:
    """The operating system frees this lock when its process dies, however it dies."""
    try:
        # A log may be closed by another thread than the one that opened it.
        lock = filelock.FileLock(_lock_file(path), mode=0o600, thread_local=False)
        return lock.acquire(timeout=0)
    except filelock.Timeout:
        raise UsageError(say.SESSION_IN_USE(name=path.stem)) from None


def _lock_file(path: Path) -> Path:
    """One for each log, by whatever link it is reached."""
    path = path.resolve()
    if path.exists() and (found := path.stat()).st_nlink > 1:
        return Path(tempfile.gettempdir(), f"first-agent-{found.st_dev}-{found.st_ino}.lock")
    return path.with_name(f"{path.name.removesuffix('.jsonl')}.lock")


class LogWriter:
    """Appends each event at once. If the disk fails it warns, and the run goes on unsaved."""

    def __init__(self, path: Path, first: Opened) -> None:
        self.path = path
        self.failed = ""  # why writing failed, if it did
        self.unsaved: list[Record] | None = None  # give a list, to be handed what is not written
        self.opened, self._has_begun = first, False
        self._encoder = Encoder()
        self._warning: Notice | None = None
        self._file: BinaryIO | None = None
        self._held = ExitStack()

    def open(self) -> None:
        """Take the lock. Writing does this when it must, so an empty chat leaves no file."""
        if self._file or self.failed:
            return
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._held.enter_context(_lock(self.path))
            if not self.path.exists():
                self.path.touch(mode=0o600)
            self._file = self._held.enter_context(self.path.open("a+b", buffering=0))
        except OSError as error:
            self._give_up(error)

    def begin(self) -> bool:
        """Write our first line, unless it has been written. False if the log takes no more."""
        self.open()
        if self._file and not self._has_begun:
            self._has_begun = True
            with suppress(UsageError):  # what cannot be read is not built on
                self._encoder.follow(self.path)
            self._append(self._encoder.line(self.opened), mends=True)
        return not self.failed

    def write(self, event: Record, earlier_log: Path | None = None) -> None:
        if isinstance(bare(event), Streamed) or event is self._warning:
            return
        if self.begin():
            if isinstance(event, Handed):
                self._keep(event, earlier_log)
            self._append(self._encoder.line(event))
        if self.failed and self.unsaved is not None:
            self.unsaved.append(event)

    def _keep(self, file: Handed, earlier_log: Path | None) -> None:
        try:
            keep(file, self.path, earlier_log)
        except OSError as error:
            announce(Notice(say.FILE_NOT_KEPT(name=Path(file.path).name, why=error.strerror)))

    def note(self, note: Note, must_be_saved: bool) -> None:
        """If a late yes were not on the disk, the log would still offer the action after it ran."""
        self.write(note)
        try:
            if must_be_saved and self._file:
                os.fsync(self._file.fileno())
        except OSError as error:
            self._give_up(error)
        if must_be_saved and self.failed:
            raise ToolError(say.YES_NOT_SAVED(why=self.failed))

    def copy(self, records: Iterable[Record], original: Path) -> None:
        """Begin a fork with another log's records, so that it opens with no need of the other."""
        self.opened = own = replace(self.opened, copy_of=original.stem)
        for record in records:  # as they were read, which is in today's version
            self.write(
                replace(record, version=VERSION) if isinstance(record, Opened) else record, original
            )
        self.write(own)  # again, to mark where the copy ends

    @property
    def size(self) -> int:
        """-1 if the log is not whole, so that it matches no file."""
        return os.fstat(self._file.fileno()).st_size if self._file else -1

    def close(self) -> None:
        self._file = None
        self._held.close()

    def _append(self, line: bytes, mends: bool = False) -> None:
        try:
            if file := self._file:
                _write_all(file, _missing_line_break(file) + line if mends else line)
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.failed = error.strerror or type(error).__name__
        self.close()
        self._warning = Notice(say.NOT_SAVED(why=error.strerror))
        announce(self._warning)


def _missing_line_break(file: BinaryIO) -> bytes:
    """A crash may have left the last line without one."""
    file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
    return b"" if file.read(1) in (b"", b"\n") else b"\n"


def _write_all(file: BinaryIO, data: bytes) -> None:
    size = file.seek(0, os.SEEK_END)
    try:
        while data:  # on a nearly full disk, a write may take only a part
            data = data[file.write(data) :]
    except OSError:
        file.truncate(size)  # so that the line can be written whole later
        raise
