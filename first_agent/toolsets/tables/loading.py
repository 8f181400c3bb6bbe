"""Put one sheet into the database as a table, with a type for each column."""

from dataclasses import dataclass

from first_agent.documents.parts import Section
from first_agent.support.language import Text
from first_agent.toolsets.tables import messages as say
from first_agent.toolsets.tables.columns import Cells, Column
from first_agent.toolsets.tables.database import GAP, Database, name_in_sql, text_in_sql
from first_agent.toolsets.tables.rows import Data, data_in
from first_agent.toolsets.tables.totals import sorted_out

_RAW, _TYPED = '" raw"', '" typed"'  # no table's own name has a space
_MOST_NAMED = 3


@dataclass
class Table:
    name: str
    file: str
    columns: dict[str, Column]
    count: int
    notes: list[str]


def load(database: Database, name: str, section: Section, file: str) -> Table:
    data = data_in(section)
    _load_as_text(database, data)
    cells = [Cells(database, _RAW, f"c{at}") for at in range(len(data.names))]
    mark = _decimal_mark(cells, section.gap)
    columns = {x: own.typed(x, mark) for x, own in zip(data.names, cells, strict=True)}
    values = ", ".join(f"{x.sql} AS c{at}" for at, x in enumerate(columns.values()))
    database.run(f"CREATE OR REPLACE TABLE {_TYPED} AS SELECT rowid AS line, {values} FROM {_RAW}")
    types = [each.type for each in columns.values()]
    totals, doubted = sorted_out(database, _TYPED, types, data.totals, len(data.lines) - 1)
    notes = [
        *section.notes,
        *data.notes,
        *_said_of_rows(say.TOTALS_LEFT_OUT, totals, data),
        *_said_of_rows(say.MAY_BE_TOTALS, doubted, data),
    ]
    database.run(f"DELETE FROM {_TYPED} WHERE line IN (SELECT unnest({list(totals)}::BIGINT[]))")
    named = ", ".join(f"c{at} AS {name_in_sql(x)}" for at, x in enumerate(columns))
    database.run(f"CREATE OR REPLACE TABLE {name_in_sql(name)} AS SELECT {named} FROM {_TYPED}")
    database.run(f"DROP TABLE {_RAW}; DROP TABLE {_TYPED}")
    ((count,),) = database.run(f"SELECT count(*) FROM {name_in_sql(name)}")
    return Table(name, file, columns, count, notes)


def _load_as_text(database: Database, data: Data) -> None:
    file, numbers = database.inbox / "table.txt", range(len(data.names))
    declared = ", ".join(f"c{at}: 'VARCHAR'" for at in numbers)
    cells = ", ".join(f"nullif(trim(c{at}), '') AS c{at}" for at in numbers)
    options = f"delim={text_in_sql(GAP)}, quote='', escape='', header=false, auto_detect=false"
    options += ", null_padding=true, strict_mode=false"
    lines = [*data.lines, ""]
    for at in (at for at, is_sure in data.totals.items() if is_sure):
        lines[at] = " "  # its label must not decide a column's type, and its place must stay
    try:
        file.write_bytes("\n".join(lines).encode("utf-8", "replace"))
        database.run(
            f"CREATE OR REPLACE TABLE {_RAW} AS SELECT {cells} "
            f"FROM read_csv({text_in_sql(str(file))}, {options}, columns={{{declared}}})"
        )
    finally:
        file.unlink(missing_ok=True)


def _decimal_mark(columns: list[Cells], gap: str) -> str:
    """Whether 1,200 is over a thousand. With semicolons between cells, the others must tell."""
    seen = {mark for each in columns for mark in ("point", "comma") if mark in each.counts}
    if gap == "," or (gap != ";" and "comma" not in seen):
        return "point"
    return seen.pop() if len(seen) == 1 else ""


def _said_of_rows(message: Text, lines: set[int], data: Data) -> list[str]:
    shown = [f"“{data.shown(at)}”" for at in sorted(lines)[:_MOST_NAMED]]
    rows = "; ".join(shown + ["…"] * (len(lines) > _MOST_NAMED))
    return [message(count=len(lines), rows=rows)] if lines else []
