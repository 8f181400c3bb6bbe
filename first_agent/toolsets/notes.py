"""Search the user's own notes: SQLite's FTS5 ranks passages by BM25."""

import itertools
import os
import re
import sqlite3
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from first_agent.documents.messages import HIDDEN_ROW, HIDDEN_SHEET, PAGES
from first_agent.documents.parts import Document
from first_agent.documents.reading import OLD_FORMATS, READERS, read_document
from first_agent.events import Notice, Tool
from first_agent.functions.calling import current_call
from first_agent.functions.marks import read_only
from first_agent.support.context import announce
from first_agent.support.errors import ToolError, UsageError
from first_agent.support.text import printable
from first_agent.toolsets import messages as say

SUFFIXES = (".md", ".markdown", ".txt", ".csv", *READERS, *OLD_FORMATS)
MAX_NOTES = 100_000
MAX_RESULTS = 4
MAX_TERMS = 32
PASSAGE_CHARACTERS = 600
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")  # kana, Chinese, hangul
_PARTICLES = re.compile("[的了是在和与我你他她它们吗呢吧么什怎哪这那有のはがをにで]")
_LETTERS_MEET_DIGITS = re.compile(r"(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z])")
_HIDDEN = (".", "~$")  # the second is Office's mark of a file that is open
_Stamp = tuple[int, int, int]


def notes_tools(folder: str | os.PathLike[str]) -> dict[str, Tool]:
    """`search_notes`, for the text files and documents in the folder."""
    if not Path(folder).expanduser().is_dir():
        raise UsageError(say.NO_SUCH_FOLDER(path=folder))
    index = NotesIndex(Path(folder).expanduser())

    @read_only
    def search_notes(query: str) -> str:
        """Search the user's own notes by keywords. Returns passages with their file and line.

        中文：按关键词搜索用户自己的笔记，返回段落及其文件和行号。
        """
        found = index.search(query)
        if call := current_call.get():  # so that a figure's origin can name its file
            call.sources += tuple(dict.fromkeys(name for name, _, _ in found))
        return (
            "\n".join(f"[{name}:{line}] {text}" for name, line, text in found)
            or say.NO_NOTES_FOUND()
        )

    return {"search_notes": search_notes}


class NotesIndex:
    """Held in memory, and brought up to date before each search. Nothing is written to disk."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: dict[str, tuple[_Stamp, range]] = {}  # each file's stamp and its rows
        self._next_row = 1
        self._lock = threading.Lock()
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        self._database.execute(
            "CREATE VIRTUAL TABLE passages USING fts5"
            "(words, name UNINDEXED, line UNINDEXED, text UNINDEXED, tokenize='porter unicode61')"
        )

    def search(self, query: str) -> list[tuple[str, str, str]]:
        """By words and pairs of characters; by single characters only if those find nothing."""
        content = _PARTICLES.sub(" ", query)  # in 猫的名字 this leaves 猫 as a word
        with self._lock, self._database:
            self._refresh()
            found = self._matching(_words(f"{content} {query}", singles=False))
            return found or self._matching(_words(content))

    def _matching(self, words: str) -> list[tuple[str, str, str]]:
        terms = list(dict.fromkeys(re.findall(r"[^\W_]+", words)))
        match = " OR ".join(f'"{term}"' for term in terms[:MAX_TERMS])  # quoted, so never syntax
        sql = "SELECT name, line, text FROM passages WHERE passages MATCH ? ORDER BY rank LIMIT ?"
        return self._database.execute(sql, (match, MAX_RESULTS)).fetchall() if terms else []

    def _refresh(self) -> None:
        stamps: dict[str, _Stamp] = {}
        self._scan(str(self._folder), stamps)
        for path, (stamp, rows) in list(self._known.items()):
            if stamps.get(path) != stamp:
                self._database.executemany("DELETE FROM passages WHERE rowid = ?", zip(rows))
                del self._known[path]
        for path in sorted(stamps.keys() - self._known.keys()):
            self._known[path] = (stamps[path], self._add(Path(path)))

    def _scan(self, folder: str, stamps: dict[str, _Stamp]) -> None:
        try:
            entries = [entry for entry in os.scandir(folder) if not entry.name.startswith(_HIDDEN)]
        except OSError as error:
            announce(Notice(say.NOTE_SKIPPED(why=f"{folder}: {error.strerror}")))
            return
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                self._scan(entry.path, stamps)
            elif entry.name.lower().endswith(SUFFIXES):
                try:
                    status = entry.stat()
                    stamps[entry.path] = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
                except OSError:  # reading it will fail too, and say why
                    stamps[entry.path] = (0, 0, 0)
        if len(stamps) > MAX_NOTES:
            raise ToolError(say.TOO_MANY_NOTES(path=self._folder, limit=MAX_NOTES))

    def _add(self, path: Path) -> range:
        first = self._next_row
        name = printable(path.relative_to(self._folder).as_posix())
        try:
            if not path.is_file():  # reading a pipe would never end
                raise UsageError(say.NOT_A_FILE(path=path))
            document = read_document(path)
        except (UsageError, ToolError) as error:
            announce(Notice(say.NOTE_SKIPPED(why=error)))
            return range(0)
        for line, passage in _placed_passages(document):
            row = (self._next_row, _words(f"{printable(path.stem)} {passage}"), name, line, passage)
            self._database.execute(
                "INSERT INTO passages(rowid, words, name, line, text) VALUES (?, ?, ?, ?, ?)", row
            )
            self._next_row += 1
        return range(first, self._next_row)


def _placed_passages(document: Document) -> Iterator[tuple[str, str]]:
    """Each passage with its line, its page, or its sheet and row."""
    for section in document.sections:
        lines, places = section.lines, section.places
        if section.unit is not PAGES:
            if section.hidden or HIDDEN_SHEET() in section.notes:
                is_hidden = (x in section.hidden or not section.hidden for x in places)
                lines = [x + HIDDEN_ROW() * y for x, y in zip(lines, is_hidden, strict=True)]
            found = _passages(lines)
            yield from ((f"{section.sheet}:{places[at - 1]}".lstrip(":"), x) for at, x in found)
            continue
        for page, own in itertools.groupby(zip(places, lines, strict=True), lambda each: each[0]):
            yield from ((f"p.{page}", x) for _, x in _passages(line for _, line in own))


def _passages(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each paragraph with its first line number. A heading stays with the text below it."""
    start, passage, has_body = 0, "", False
    for number, line in enumerate(lines, 1):
        line = line.strip()
        is_heading = line.startswith("#")
        if has_body and (not line or is_heading or len(passage) + len(line) > PASSAGE_CHARACTERS):
            yield start, passage
            passage, has_body = "", False
        if line:
            start = start if passage else number
            passage, has_body = f"{passage} {line}".strip(), has_body or not is_heading
        if len(passage) > PASSAGE_CHARACTERS:
            # The pieces overlap, so that no word is lost on a cut.
            for at in range(0, len(passage), PASSAGE_CHARACTERS - 40):
                yield start, passage[at : at + PASSAGE_CHARACTERS]
            passage, has_body = "", False
    if passage:
        yield start, passage


def _words(text: str, singles: bool = True) -> str:
    """Chinese has no spaces, so index each pair of characters: 去故宫 becomes 去故 故宫."""

    def split(match: re.Match[str]) -> str:
        run = match[0]
        pairs = [run[at : at + 2] for at in range(len(run) - 1)]
        return f" {' '.join([*pairs, *run] if singles or not pairs else pairs)} "

    return _UNSPACED.sub(split, _LETTERS_MEET_DIGITS.sub(" ", unicodedata.normalize("NFKC", text)))
