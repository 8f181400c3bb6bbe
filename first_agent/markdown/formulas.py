"""A formula as MathML, which a browser draws with no script."""

import html
import re
from collections import Counter
from functools import lru_cache
from xml.etree.ElementTree import tostring

# No other element is sure to show all that it holds, and no other attribute to do only layout.
_ELEMENTS = re.compile(
    r"m(?:ath|row|i|n|o|text|space|frac|sqrt|root|style|su[bp]|subsup|under|over|underover"
    r"|table|tr|td|enclose)"
)
_LAYOUT = {"display", "displaystyle", "stretchy", "fence", "form", "accent", "linethickness"}
_LAYOUT |= {"mathvariant", "columnalign", "lspace", "rspace"}


@lru_cache(maxsize=256)  # an answer is drawn many times as it streams
def mathml(written: str) -> str | None:
    """None if any of it would be lost, so that it can be shown as it was written."""
    from latex2mathml.converter import convert_to_element

    is_block, marks = written.startswith(("$$", "\\[")), 1 + written.startswith(("$$", "\\"))
    tex = re.sub(r"(?<!\\)%", r"\\%", written[marks:-marks]).replace("{aligned}", "{align*}")
    try:
        root = convert_to_element(tex, display="block" if is_block else "inline")
    except Exception:  # it has an exception of its own for each fault, with no common base
        return None
    for each in root.iter():
        each.text = html.unescape(each.text or "")
        is_struck = each.tag == "menclose" and each.get("notation") != "box"
        is_a_break = each.get("linebreak")
        if not _ELEMENTS.fullmatch(each.tag) or "\\" in each.text or is_struck or is_a_break:
            return None
        each.attrib = {name: value for name, value in each.items() if name in _LAYOUT}
    wanted, drawn = (Counter(re.findall(r"\d", x)) for x in (tex, "".join(root.itertext())))
    return tostring(root, "unicode", method="html") if wanted == drawn else None
