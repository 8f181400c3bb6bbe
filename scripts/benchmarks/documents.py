"""The first part of a long PDF and of a long workbook, against a bare pass of their libraries."""

import datetime
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import report, spent
from benchmarks.samples import pdf

_OURS = """
import first_agent, time
read = first_agent.file_tools(".")["read_file"]
assert "Part 1 of" in read({name!r})
began = time.process_time()
read({name!r}, 2)
assert time.process_time() - began < 0.05
"""
_BARE = {
    "a.pdf": "import pypdfium2\n"
    "[page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument('a.pdf')]",
    "a.xlsx": "import openpyxl\nbook = openpyxl.load_workbook('a.xlsx', True, data_only=True)\n"
    "list(book.active.iter_rows(values_only=True))",
}


def _cost(folder: str, code: str) -> tuple[float, float]:
    start = (
        f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!r}); import first_agent"
    )
    process = subprocess.Popen([sys.executable, "-c", f"{start}\n{code}"], cwd=folder)
    cost = spent(process)
    assert process.returncode == 0
    return cost


def measure() -> list[bool]:
    import openpyxl

    met = []
    with tempfile.TemporaryDirectory() as folder:
        page = "\n".join(
            f"Line {n} of a long report, with some words on it. " * 2 for n in range(55)
        )
        Path(folder, "a.pdf").write_bytes(pdf([page] * 300))
        sheet = (book := openpyxl.Workbook(write_only=True)).create_sheet()
        for n in range(50_000):
            sheet.append([n, f"Shop {n % 90}", "tea", n * 1.5, datetime.date(2025, 3, 4), n % 7])
        book.save(Path(folder, "a.xlsx"))
        start = min(_cost(folder, "") for _ in range(3))[0]
        for name, code in _BARE.items():
            bare = min(_cost(folder, code) for _ in range(2))[0] - start
            ours, megabytes = min(_cost(folder, _OURS.format(name=name)) for _ in range(2))
            met.append(report(f"{name}, against a bare pass", (ours - start) / bare, "x", 2))
            met.append(report(f"{name}, peak memory", megabytes, "MB", 300))
    return met
