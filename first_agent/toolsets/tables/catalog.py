"""The tables of a folder. Each is loaded when first needed, and again if its file changes."""

import itertools
import re
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from first_agent.documents.reading import read_document, stamp_of
from first_agent.support.context import current_language
from first_agent.support.errors import ToolError
from first_agent.support.text import clip, one_line
from first_agent.toolsets.files import Folder
from first_agent.toolsets.tables import messages as say
from first_agent.toolsets.tables.database import BadQuery, Database, name_in_sql, text_in_sql
from first_agent.toolsets.tables.loading import Table, load

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls")
MAX_FILES, MAX_LOOKED_AT = 100, 5_000
_QUICK_TO_LOAD, _LONGEST_UP_FRONT = 2_000_000, 2_000  # bytes of files, and characters
_VALUES_SHOWN, _ALL_SHOWN_UP_TO = 3, 8


class Answer(NamedTuple):
    names: list[str]
    rows: list[list[Any]]
    notes: list[str]


@dataclass
class _File:
    stamp: object
    tables: list[Table] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    listed: str = ""


class Catalog:
    def __init__(self, home: Folder) -> None:
        self._home, self._lock = home, threading.Lock()
        self._database: Database | None = None
        self._files: dict[str, _File] = {}  # by the name that their tables' names begin with
        self._keywords: set[str] = set()

    def listed(self) -> str:
        with self._lock:
            database = self._up_to_date(lambda name: True)
            for file in self._files.values():
                described = (self._described(database, each) for each in file.tables)
                file.listed = file.listed or "\n".join([*described, *file.faults])
            return "\n".join(each.listed for each in self._files.values()) or say.NO_TABLES()

    def up_front(self) -> str:
        """For the prompt, as a small model would rather guess a column's name than list them."""
        with suppress(ToolError, OSError):
            if sum(each.stat().st_size for each in self._paths().values()) <= _QUICK_TO_LOAD:
                listed = self.listed()
                declared = "\n".join(x for x in listed.split("\n") if x.startswith("CREATE TABLE"))
                return next((x for x in (listed, declared) if len(x) <= _LONGEST_UP_FRONT), "")
        return ""

    def query(self, sql: str, most: int) -> Answer:
        written = sql.casefold()
        with self._lock:
            database = self._up_to_date(lambda name: name.casefold() in written)
            used = [each for each in self._tables() if _names(written, each.name)]
            try:
                names, rows = database.select(sql, most)
            except BadQuery as error:
                raise ToolError(f"{clip(str(error), 500)}\n{self._advice(written, used)}") from None
        notes = [f"{table.name}: {note}" for table in used for note in table.notes]
        for name, column in (pair for table in used for pair in table.columns.items()):
            notes += column.notes if name in names or name.casefold() in written else ()
        return Answer(names, rows, notes)

    def _advice(self, written: str, used: list[Table]) -> str:
        faults = [
            x for name, own in self._files.items() for x in own.faults if name.casefold() in written
        ]
        if not (used or faults):
            self._up_to_date(lambda name: True)
        lines = [self._declaration(each) for each in used or self._tables()]
        notes = [note for each in used for column in each.columns.values() for note in column.notes]
        return "\n".join([*faults, *lines, *notes]) or say.NO_TABLES()

    def _tables(self) -> list[Table]:
        return [table for file in self._files.values() for table in file.tables]

    def _up_to_date(self, is_wanted: Callable[[str], bool]) -> Database:
        if not (self._database and self._database.end.alive):
            self._database, self._files = Database(), {}
        database, paths = self._database, self._paths()
        # The language counts, as a table's notes are written when it is loaded.
        stamps = {name: (path, stamp_of(path), current_language()) for name, path in paths.items()}
        for name in [x for x, file in self._files.items() if file.stamp != stamps.get(x)]:
            for table in self._files.pop(name).tables:
                database.run(f"DROP TABLE {name_in_sql(table.name)}")
        for name in filter(is_wanted, paths):
            if name not in self._files:
                self._files[name] = self._loaded(database, name, paths[name], _File(stamps[name]))
        return database

    def _paths(self) -> dict[str, Path]:
        files = itertools.islice(self._home.files_under(self._home.root), MAX_LOOKED_AT)
        tables = (x for x in files if x.suffix.lower() in SUFFIXES and not x.name.startswith("~$"))
        paths: dict[str, Path] = {}
        for path in itertools.islice(tables, MAX_FILES + 1):
            paths[_unused(path.stem, paths)] = path
        if len(paths) > MAX_FILES:
            raise ToolError(say.TOO_MANY_FILES(most=MAX_FILES))
        return paths

    def _loaded(self, database: Database, name: str, path: Path, file: _File) -> _File:
        """One file that cannot be read leaves the others usable."""
        where = path.relative_to(self._home.root).as_posix()
        try:
            sheets = [x for x in read_document(path).sections if x.gap and any(x.lines)]
        except ToolError as error:
            sheets, file.faults = [], [str(error)]
        for sheet in sheets:
            taken = [each.name for each in (*self._tables(), *file.tables)]
            own = _unused(f"{name}_{sheet.sheet}" if sheets[1:] else name, taken)
            try:
                file.tables.append(load(database, own, sheet, where))
            except ToolError as error:
                if not database.end.alive:
                    raise
                file.faults.append(say.NOT_LOADED(name=f"{where} {sheet.sheet}".strip(), why=error))
        return file

    def _declaration(self, table: Table) -> str:
        columns = ", ".join(f"{self._spelt(x)} {each.type}" for x, each in table.columns.items())
        return f"CREATE TABLE {self._spelt(table.name)} ({columns});"

    def _spelt(self, name: str) -> str:
        """In quotes only where it must be, as a model copies what it is shown."""
        if not self._keywords and self._database:
            sql = (
                "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'"
            )
            self._keywords = {word for (word,) in self._database.run(sql)}
        is_plain = re.fullmatch(r"[^\W\d]\w*", name) and name.lower() not in self._keywords
        return name if is_plain else name_in_sql(name)

    def _described(self, database: Database, table: Table) -> str:
        values = []
        for name, column in table.columns.items():
            cell, whole = name_in_sql(name), name_in_sql(table.name)
            sql = f"SELECT {cell} FROM {whole} WHERE {cell} IS NOT NULL GROUP BY 1 ORDER BY 1"
            found = [value for (value,) in database.run(f"{sql} LIMIT {_ALL_SHOWN_UP_TO + 1}")]
            is_all = len(found) <= (_ALL_SHOWN_UP_TO if column.type == "VARCHAR" else _VALUES_SHOWN)
            shown = [_as_sql(each) for each in (found if is_all else found[:_VALUES_SHOWN])]
            values.append(f"{name}: {', '.join(shown if is_all else [*shown, '…'])}")
        notes = [*table.notes, *(note for each in table.columns.values() for note in each.notes)]
        about = say.ABOUT(file=table.file, count=table.count, values="; ".join(values))
        return "\n".join([self._declaration(table), *(f"-- {each}" for each in (about, *notes))])


def _as_sql(value: Any) -> str:
    return text_in_sql(one_line(value, 30)) if isinstance(value, str) else f"{value:.15g}"


def _names(sql: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name.casefold())}(?!\w)", sql))


def _unused(name: str, taken: Iterable[str]) -> str:
    """As SQL can write it, with a number added if another has that name."""
    plain, known = re.sub(r"\W+", "_", name).strip("_") or "table", set(map(str.casefold, taken))
    names = itertools.chain([plain], (f"{plain}_{number}" for number in itertools.count(2)))
    return next(each for each in names if each.casefold() not in known)
