"""A CSV that Excel opens as it was meant: in UTF-8, and with no cell that runs as a formula."""

import re

SUFFIXES = (".csv", ".tsv")
_BYTE_ORDER_MARK = "\ufeff"  # without it, Chinese Excel reads the file as GBK
_NUMBER = r"[-+][ ]?[$€£¥￥]?\.?\d[\d,. ]*(?:[eE][-+]\d+)?[%°℃\w]*"
_HARMLESS = re.compile(rf"\s*(?:{_NUMBER}|[-+]+)\s*|(?!\s*[-+=@＝]).*", re.DOTALL)


def for_excel(text: str) -> tuple[str, int]:
    """The text, and how many cells were given the ' that keeps them text."""
    text, count = text.removeprefix(_BYTE_ORDER_MARK), 0
    gap = max(",;\t", key=text.partition("\n")[0].count)

    def as_text(cell: re.Match[str]) -> str:
        nonlocal count
        quote = '"' * cell[0].startswith('"')
        if _HARMLESS.fullmatch(cell[0].strip('"')):
            return cell[0]
        count += 1
        return f"{quote}'{cell[0].removeprefix(quote)}"

    # Excel splits at commas too, whatever the file's own separator is.
    cells = re.compile(rf'"(?:[^"]|"")*"|[^,{gap}\r\n]+')
    return _BYTE_ORDER_MARK + cells.sub(as_text, text), count
