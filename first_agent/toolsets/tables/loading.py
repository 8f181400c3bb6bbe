"""Put one sheet into the database as a table, with a type for each column."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from first_agent.documents.parts import Section
from first_agent.toolsets.tables import messages as say
from first_agent.toolsets.tables.columns import Cells, Column
from first_agent.toolsets.tables.database import Database, name_in_sql, text_in_sql
from first_agent.toolsets.tables.rows import GAP, Data, data_in

_RAW, _TYPED = '" raw"', '" typed"'  # no table's own name has a space
_MOST_TOTALS_CHECKED, _MOST_NAMED = 100, 3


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
    notes = [
        *section.notes,
        *data.notes,
        *_leave_out_totals(database, data, list(columns.values())),
    ]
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


def _leave_out_totals(database: Database, data: Data, columns: list[Column]) -> Iterator[str]:
    numeric = [at for at, each in enumerate(columns) if each.type in ("BIGINT", "DOUBLE")]
    totals = [at for at, is_sure in data.totals.items() if is_sure]
    _delete(database, totals)
    unsure = [at for at, is_sure in data.totals.items() if not is_sure]
    last, doubted = len(data.lines) - 1, unsure[_MOST_TOTALS_CHECKED:]
    for at in unsure[:_MOST_TOTALS_CHECKED]:
        since = max((each for each in data.totals if each < at), default=-1)
        spans = (f"line > {since} AND line < {at}", f"line <> {at}")
        is_a_total = any(_adds_up(database, at, span, numeric) for span in spans)
        (totals if is_a_total else doubted).append(at)
        _delete(database, [at] * is_a_total)
    if last > 1 and last not in data.totals and _adds_up(database, last, f"line < {last}", numeric):
        has_no_label = not data.lines[last].partition(GAP)[0].strip()
        (totals if has_no_label else doubted).append(last)
        _delete(database, [last] * has_no_label)
    for message, lines in ((say.TOTALS_LEFT_OUT, totals), (say.MAY_BE_TOTALS, doubted)):
        if lines:
            shown = [f"“{data.shown(at)}”" for at in sorted(lines)[:_MOST_NAMED]]
            yield message(
                count=len(lines), rows="; ".join(shown + ["…"] * (len(lines) > _MOST_NAMED))
            )


def _adds_up(database: Database, line: int, others: str, numeric: list[int]) -> bool:
    """Whether at least half of this line's figures are the sums of their columns."""
    pairs = (f"[sum(c{x}) FILTER ({others}), max(c{x}) FILTER (line = {line})]" for x in numeric)
    found = database.run(f"SELECT {', '.join(pairs)} FROM {_TYPED}")[0] if numeric else []
    fits = [math.isclose(a, b, rel_tol=1e-6) for a, b in found if a and b]
    return 2 * sum(fits) >= len(fits) > 0


def _delete(database: Database, lines: list[int]) -> None:
    if lines:
        database.run(f"DELETE FROM {_TYPED} WHERE line IN (SELECT unnest({lines}))")
