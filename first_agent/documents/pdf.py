"""A PDF's text, page by page."""

import threading
from contextlib import closing

from first_agent.documents import messages as say
from first_agent.documents.parts import Document, Section
from first_agent.support.errors import ToolError

_one_at_a_time = threading.Lock()  # PDFium is not thread-safe, and read-only calls overlap


def read(data: bytes, name: str) -> Document:
    import pypdfium2

    pages: list[str] = []
    with _one_at_a_time:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise ToolError(say.PASSWORD(name=name)) from None
            raise
        with closing(document):
            for page in document:
                with closing(page), closing(page.get_textpage()) as text:
                    # PDFium marks a hyphen at a line's end with this character.
                    pages.append(text.get_text_range().replace("\ufffe", "-").strip())
    if not any(pages):
        raise ToolError(say.SCAN(name=name))
    found = [
        (x, n)
        for n, page in enumerate(pages, 1)
        for x in (page or say.PAGE_WITHOUT_TEXT()).splitlines()
    ]
    lines, places = zip(*found, strict=True)
    return Document([Section(lines, places, say.PAGES)])
