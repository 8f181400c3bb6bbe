"""The sheets of an Excel workbook: openpyxl reads .xlsx, and xlrd the older .xls."""

import io
import itertools
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from first_agent.documents import messages as say
from first_agent.documents.archives import rewritten
from first_agent.documents.parts import Document
from first_agent.documents.sheets import Sheet, shown
from first_agent.support.background import stop_if_told
from first_agent.support.errors import ToolError

_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")
# Chinese Excel stores only the number of a date's format, and openpyxl does not know these.
_CHINESE_DATE = re.compile(rb'(<(?:\w+:)?xf [^>]*numFmtId=")(?:2[7-9]|3[0-6]|5[0-8])"')
_EMPTY = re.compile(rb'<c r="[^<>]*(?:/>|></c>)')
_EMPTY_ROW = re.compile(rb'<row r="[^<>]*(?:/>|></row>)')
_NO_SAVED_VALUE = re.compile(
    rb"(?:f>|<f [^>]*/>)\s*(?:</(?:\w+:)?c>|<(?:\w+:)?v ?/>|<(?:\w+:)?v></)"
)
_HIDDEN = re.compile(rb' hidden="(?:1|true)"')
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def read(data: bytes, name: str) -> Document:
    import openpyxl

    layouts: dict[str, Sheet] = {}
    unsaved: list[str] = []

    def mended(part: str, xml: bytes) -> bytes:
        if b"purl.oclc.org" in xml[:2_000]:
            xml = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", xml)
        if part.endswith("styles.xml"):
            return _CHINESE_DATE.sub(_as_a_usual_date(xml), xml)
        if not (part.endswith(".xml") and b"sheetData" in xml):
            return xml
        layouts[part] = _layout_of(xml)
        unsaved.extend(
            [part] if re.search(rb"[<:]f[ >]", xml) and _NO_SAVED_VALUE.search(xml) else []
        )
        # openpyxl pads each row up to its last cell, and the sheet up to its last row.
        return _EMPTY_ROW.sub(b"", _EMPTY.sub(b"", xml))

    def opened(values: bool) -> Any:
        return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values)

    data = rewritten(data, mended)
    warnings.filterwarnings("ignore", module="openpyxl")  # they are about styles that we ignore
    with closing(opened(values=True)) as book:
        # The formulas cost a second pass, so they are read only if one has no value.
        others = opened(values=False).worksheets if unsaved else ()
        sections = []
        for own, with_formulas in itertools.zip_longest(book.worksheets, others):
            sheet = layouts.get(own._worksheet_path, Sheet(""))
            sheet.name, sheet.is_hidden = own.title, own.sheet_state != "visible"
            sections.append(sheet.section(_rows(own, with_formulas)))
        return Document(sections)


def _as_a_usual_date(styles: bytes) -> Any:
    def replaced(found: re.Match[bytes]) -> bytes:
        number = found[0].rpartition(b'="')[2]
        is_spelt_out = b'numFmt numFmtId="' + number in styles  # then the file says what it means
        return found[0] if is_spelt_out else found[1] + b'22"'

    return replaced


def _layout_of(xml: bytes) -> Sheet:
    """What openpyxl leaves out when it reads a row at a time."""
    from openpyxl.utils import range_boundaries

    sheet = Sheet("", pictures=bool(re.search(rb"drawing [^<>]*r:id", xml)))
    for found in _HIDDEN.finditer(xml):
        tag = xml[xml.rfind(b"<", 0, found.start()) : xml.find(b">", found.end())]
        numbers = {name: int(x) for name, x in re.findall(rb' (r|min|max)="(\d+)"', tag)}
        sheet.hidden_rows.add(numbers.get(b"r", 0))
        sheet.hidden_columns.update(range(numbers.get(b"min", 1), numbers.get(b"max", 0) + 1))
    for place in _MERGE.findall(xml):
        left, top, right, bottom = range_boundaries(place.decode())
        sheet.merges.append((top, left, bottom, right))
    return sheet


def _rows(sheet: Any, with_formulas: Any) -> Iterator[tuple[int, list[str]]]:
    for each in filter(None, (sheet, with_formulas)):
        each.reset_dimensions()  # some programs state a size that would cut the sheet short
    rows = itertools.zip_longest(
        sheet.iter_rows(), with_formulas.iter_rows(values_only=True) if with_formulas else ()
    )
    for number, (row, formulas) in enumerate(rows, 1):
        stop_if_told()
        yield number, list(map(_cell, row, formulas or itertools.repeat(None)))


def _cell(cell: Any, formula: Any) -> str:
    if (value := cell.value) is None and formula is not None and cell.data_type != "str":
        return say.UNSAVED_FORMULA(formula=getattr(formula, "text", formula))
    return shown(value, cell.number_format or "" if cell.data_type == "n" else "")


def read_old(data: bytes, name: str) -> Document:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise ToolError(say.PASSWORD(name=name)) from None
        raise

    def text_of(cell: Any) -> str:
        value = cell.value
        if cell.ctype == xlrd.XL_CELL_DATE:
            value = xlrd.xldate_as_datetime(value, book.datemode)
            value = value.time() if cell.value < 1 else value
        elif cell.ctype == xlrd.XL_CELL_ERROR:
            value = xlrd.error_text_from_code[value]
        elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
            value = bool(value)
        form = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return shown(value, (form and form.format_str) or "")

    sections = []
    for own in book.sheets():
        sheet = Sheet(own.name, bool(own.visibility))
        sheet.hidden_rows = {at + 1 for at, each in own.rowinfo_map.items() if each.hidden}
        sheet.hidden_columns = {at + 1 for at, each in own.colinfo_map.items() if each.hidden}
        sheet.merges = [
            (top + 1, left + 1, low, right) for top, low, left, right in own.merged_cells
        ]
        rows = (list(map(text_of, row)) for row in own.get_rows())
        sections.append(sheet.section(enumerate(rows, 1)))
    return Document(sections)
