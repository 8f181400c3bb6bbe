"""A PDF's text, page by page, with what was typed into its form and a mark for each picture."""

import ctypes
import itertools
import threading
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from first_agent.documents import messages as say
from first_agent.documents.parts import Document, Section
from first_agent.support.errors import ToolError

_one_at_a_time = threading.Lock()  # PDFium is not thread-safe, and read-only calls overlap
_MOST_PICTURES = 20  # marked on one page
_SMALLEST_PICTURE = 0.002  # of the page. A smaller one is a bullet or a rule.
_SCAN_COVERS, _LONGEST_STAMP = 0.6, 200


def read(data: bytes, name: str) -> Document:
    import pypdfium2

    with _one_at_a_time:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise ToolError(say.PASSWORD(name=name)) from None
            raise
        with closing(document):
            document.init_forms()
            pages = [_lines_of(page, document.formenv) for page in document]
    if not any(pages):
        raise ToolError(say.SCAN(name=name))
    found = [(x, n) for n, own in enumerate(pages, 1) for x in own or [say.PAGE_WITHOUT_TEXT()]]
    lines, places = zip(*found, strict=True)
    return Document([Section(lines, places, say.PAGES)])


def _lines_of(page: Any, form: Any) -> list[str]:
    with closing(page), closing(page.get_textpage()) as text:
        # PDFium marks a hyphen at a line's end with this character.
        lines: list[str] = text.get_text_range().replace("\ufffe", "-").strip().splitlines()
        marks = list(_fields(page, form)) if form else []
        if not (lines or marks):
            return []
        pictures = list(itertools.islice(_pictures(page), _MOST_PICTURES))
        if (
            sum(share for _, share in pictures) > _SCAN_COVERS
            and len("".join(lines)) < _LONGEST_STAMP
        ):
            lines.append(say.PAGE_IS_A_PICTURE())
        else:
            marks += ((top, say.PICTURE()) for top, _ in pictures)
        for height, mark in sorted(marks, key=lambda each: each[0]):  # from the foot of the page up
            lines.insert(len(text.get_text_bounded(bottom=height).strip().splitlines()), mark)
        return lines


def _pictures(page: Any) -> Iterator[tuple[float, float]]:
    """The top of each, and its share of the page."""
    from pypdfium2 import raw

    width, height = page.get_size()
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = picture.get_bounds()
        if (share := (right - left) * (top - bottom) / (width * height)) > _SMALLEST_PICTURE:
            yield top, share


def _fields(page: Any, form: Any) -> Iterator[tuple[float, str]]:
    """The height of each filled-in field, and its name and value."""
    from pypdfium2 import raw

    def text(getter: Any, widget: Any) -> str:
        buffer = ctypes.create_string_buffer(size := getter(form, widget, None, 0))
        getter(form, widget, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
        return " ".join(buffer.raw[:-2].decode("utf-16-le", "replace").split())

    for number in reversed(range(raw.FPDFPage_GetAnnotCount(page))):
        widget, box = raw.FPDFPage_GetAnnot(page, number), raw.FS_RECTF()
        kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
        value = text(raw.FPDFAnnot_GetFormFieldValue, widget) if kind >= 0 else ""
        is_ticked = kind >= 0 and raw.FPDFAnnot_IsChecked(form, widget)
        if kind == raw.FPDF_FORMFIELD_CHECKBOX:
            value = "☑" if is_ticked else "☐"
        # Every radio button gives the value of its whole group.
        if value and (is_ticked or kind != raw.FPDF_FORMFIELD_RADIOBUTTON):
            label = text(raw.FPDFAnnot_GetFormFieldAlternateName, widget)
            label = label or text(raw.FPDFAnnot_GetFormFieldName, widget)
            raw.FPDFAnnot_GetRect(widget, box)
            yield min(box.bottom, box.top), say.FIELD(name=label, value=value)
        raw.FPDFPage_CloseAnnot(widget)
