"""Compute over the CSV files and workbooks of one folder. The model writes only the SQL."""

import csv
import functools
import importlib.util
import io
import os
from pathlib import Path
from typing import Literal

from first_agent.events import Tool, ToolResult
from first_agent.functions.marks import mark, read_only
from first_agent.support.errors import ToolError, UsageError
from first_agent.support.files import create_new
from first_agent.support.text import clip
from first_agent.toolsets.files import Folder
from first_agent.toolsets.tables import charts
from first_agent.toolsets.tables import messages as say
from first_agent.toolsets.tables.catalog import Answer, Catalog

MAX_ROWS_SHOWN, _LONGEST_CELL = 50, 200
_NEEDED = ("duckdb", "matplotlib", "openpyxl", "psutil", "xlrd")


def table_tools(folder: str | os.PathLike[str]) -> dict[str, Tool]:
    """`list_tables`, `query_tables` and `draw_chart`."""
    if not all(map(importlib.util.find_spec, _NEEDED)):
        raise UsageError(say.NEEDS_THE_EXTRA(names=" ".join(_NEEDED)))
    home = Folder(Path(folder).expanduser())
    catalog = _catalog_of(home.root)

    @read_only
    def list_tables() -> str:
        """List the user's tables, with their columns and a few values.

        中文：列出用户的数据表，以及它们的列和几个示例值。
        """
        return catalog.listed()

    @read_only
    def query_tables(sql: str) -> str:
        """Run one SELECT (DuckDB) on the user's tables. Use it for every count, total or average.

        中文：对用户的数据表执行一条 SELECT（DuckDB）。计数、求和、求平均都要用它。
        """
        return _as_text(catalog.query(sql, MAX_ROWS_SHOWN + 1))

    def draw_chart(
        sql: str, kind: Literal["bar", "line", "pie", "scatter"], title: str
    ) -> ToolResult:
        """Draw a SELECT's result for the user: a column of labels, then columns of numbers.

        中文：把一条 SELECT 的结果画成图表交给用户。第一列是标签，其余各列是数值。
        """
        answer = catalog.query(sql, charts.MAX_POINTS + 1)
        picture = charts.drawn(answer.names, answer.rows, kind, title)
        try:
            path = create_new(home.place("charts/chart.png"), picture)
        except OSError as error:
            raise ToolError(say.CHART_NOT_SAVED(why=error.strerror)) from None
        told = say.DREW(path=f"charts/{path.name}")
        return ToolResult(f"{told}\n{_as_text(answer)}", files=[path])

    mark(query_tables, folder=home.root, context=catalog.up_front)
    return {"list_tables": list_tables, "query_tables": query_tables, "draw_chart": draw_chart}


@functools.lru_cache(maxsize=4)
def _catalog_of(root: Path) -> Catalog:
    """Each conversation makes its own tools, and they all share the loaded tables."""
    return Catalog(Folder(root))


def _as_text(answer: Answer) -> str:
    def spelt(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.14g}" if abs(value) < 1e14 else f"{value:.0f}"
        return "NULL" if value is None else clip(str(value), _LONGEST_CELL)

    rows = [answer.names, *(map(spelt, row) for row in answer.rows[:MAX_ROWS_SHOWN])]
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    notes = [say.MORE_ROWS(most=MAX_ROWS_SHOWN)] * (len(answer.rows) > MAX_ROWS_SHOWN)
    notes += [say.NO_ROWS()] * (not answer.rows)
    return text.getvalue() + "\n".join(f"({note})" for note in [*notes, *answer.notes])
