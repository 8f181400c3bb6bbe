"""Each sheet of a workbook as CSV, with its values much as Excel shows them."""

import datetime
import io
import itertools
import re
import warnings
import zipfile
from contextlib import closing
from typing import Any

from first_agent.documents import messages as say
from first_agent.documents.parts import Document, Section
from first_agent.support.background import stop_if_told

_NO_SAVED_VALUE = re.compile(
    rb"(?:f>|<f [^>]*/>)\s*(?:</(?:\w+:)?c>|<(?:\w+:)?v ?/>|<(?:\w+:)?v></)"
)
_NEEDS_QUOTES = re.compile(r'[",]')


def read(data: bytes, name: str) -> Document:
    import openpyxl

    def sheets(values: bool) -> Any:
        return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values)

    warnings.filterwarnings("ignore", module="openpyxl")  # they are about styles that we ignore
    with closing(sheets(values=True)) as book:
        # The formulas cost a second pass, so they are read only if one has no value.
        others = sheets(values=False).worksheets if _lacks_a_value(data) else ()
        return Document(
            [_section(*pair) for pair in itertools.zip_longest(book.worksheets, others)]
        )


def _lacks_a_value(data: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = (each for each in archive.namelist() if "sheet" in each.lower())
        return any(_NO_SAVED_VALUE.search(archive.read(each)) for each in names)


def _section(sheet: Any, with_formulas: Any) -> Section:
    for each in filter(None, (sheet, with_formulas)):
        each.reset_dimensions()  # some programs state a size that would cut the sheet short
    lines, places = [], []
    rows = itertools.zip_longest(
        sheet.iter_rows(), with_formulas.iter_rows(values_only=True) if with_formulas else ()
    )
    for number, (row, formulas) in enumerate(rows, 1):
        stop_if_told()
        cells = map(_shown, row, formulas or itertools.repeat(None))
        if line := ",".join(map(_quoted, cells)).rstrip(","):
            lines.append(line)
            places.append(number)
    return Section(lines or [say.EMPTY_SHEET()], places or [1], say.ROWS, sheet.title)


def _shown(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None:
        is_unsaved = formula is not None and cell.data_type != "str"  # else its value is ""
        return say.UNSAVED_FORMULA(formula=getattr(formula, "text", formula)) if is_unsaved else ""
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if type(value) not in (int, float):
        return " ".join(str(value).splitlines())
    form = cell.number_format or ""
    if form.endswith("%"):
        return f"{100 * value:.15g}%"
    text = str(value) if isinstance(value, int) else f"{value:.15g}"
    return text.zfill(len(form)) if not form.strip("0") else text  # the format 000 shows 7 as 007


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
