"""The first query of a big table against pandas, a later query, and how memory grows."""

import csv
import datetime
import importlib.util
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import report

# Each prints its seconds, with its own imports but not first-agent's.
_OURS = """
import first_agent, psutil, time
began = time.perf_counter()
query = first_agent.table_tools(".")["query_tables"]
assert "Shop" not in query("SELECT sum(amount) FROM a")
first = time.perf_counter()
query("SELECT shop, sum(amount) FROM a GROUP BY 1")
later = time.perf_counter() - first
team = [psutil.Process(), *psutil.Process().children(recursive=True)]
print(first - began, later, sum(each.memory_info().rss for each in team) / 1e6)
"""
_PANDAS = """
import time
began = time.perf_counter()
import pandas
pandas.{read}("a.{kind}")["amount"].sum()
print(time.perf_counter() - began)
"""


def _run(folder: str, code: str) -> list[float]:
    start = f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!r})"
    printed = subprocess.check_output([sys.executable, "-c", f"{start}\n{code}"], cwd=folder)
    return list(map(float, printed.split()))


def _write(path: Path, count: int) -> None:
    import openpyxl

    day = datetime.date(2025, 3, 4)
    head: list[object] = ["id", "shop", "item", "amount", "day", "count"]
    rows = [head, *([n, f"Shop {n % 90}", "tea", n * 1.5, day, n % 7] for n in range(count))]
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
        return
    sheet = (book := openpyxl.Workbook(write_only=True)).create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(path)


def measure() -> list[bool]:
    if not importlib.util.find_spec("pandas"):
        print("This needs pandas to compare with.")
        return [False]
    met = []
    # A CSV loads so quickly that one run is mostly noise.
    for kind, read, rounds in (("csv", "read_csv", 7), ("xlsx", "read_excel", 1)):
        memory = []
        for count in (50_000, 500_000):
            with tempfile.TemporaryDirectory() as folder:
                _write(Path(folder, f"a.{kind}"), count)
                pandas = _PANDAS.format(read=read, kind=kind)
                runs = [_run(folder, pandas) + _run(folder, _OURS) for _ in range(rounds)]
            theirs, first, later, megabytes = map(statistics.median, zip(*runs, strict=True))
            what = f"{kind}, {count:,} rows"
            met.append(
                report(
                    f"{what}, first query ({first:.1f} s) against pandas", first / theirs, "x", 3
                )
            )
            met.append(report(f"{what}, a later query", later, "s", 0.2))
            memory.append(megabytes)
        growth = f"{kind}, memory for ten times the rows ({memory[1]:.0f} MB)"
        met.append(report(growth, memory[1] / memory[0], "x", 10))
    return met
