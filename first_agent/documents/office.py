"""A Word or PowerPoint file as Markdown.

anydoc reads it. But it drops what only formatting says, so that is first spelt out in the XML.
"""

import copy
import itertools
import re
from typing import Any

from first_agent.documents import messages as say
from first_agent.documents.archives import one_file, rewritten
from first_agent.documents.parts import Document

_WITH_TEXT = re.compile(r"word/(?:document\d?|footnotes|endnotes)\.xml|ppt/\w*[sS]lides/\w+\.xml")
_LEVEL = "0123456789+-−()"
_RAISED, _LOWERED = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾", "^"), ("₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎", "_")
_LATIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_GREEK = "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ"
# These fonts draw another character than the one that is stored.
_FONTS = {
    "Symbol": {each: each for each in " !#%&()+,-./0123456789:;<=>?[]"}
    | dict(zip(_LATIN + "£¥¬®°±³´·¸¹»Öå¢", _GREEK + "≤∞←→°±≥×•÷≠≈√∑′", strict=True)),
    "Wingdings": dict(zip(" üûþý¨oà", " ✓✗☑☒☐☐→", strict=True)),
    "Wingdings 2": dict(zip(" POR£", " ✓✗☑☐", strict=True)),
}
_NO_HEADER = re.compile(r"^\|(?: +\|)+\n\|(?: -+ \|)+\n", re.MULTILINE)  # which anydoc makes up
_ESCAPED = re.compile(r"\\([*_\\\[\]<>#~`$])")


def read(data: bytes, name: str) -> Document:
    import anydoc

    def spelt_out(part: str, xml: bytes) -> bytes:
        return _spelt_out(part, xml, styles) if _WITH_TEXT.fullmatch(part) else xml

    styles = _styles_in(data)
    kind: Any = name.lower().rpartition(".")[2]
    text = anydoc.to_markdown_bytes(rewritten(data, spelt_out), kind)
    return Document.of(_ESCAPED.sub(r"\1", _NO_HEADER.sub("", text)).strip())


def _parsed(xml: bytes) -> Any:
    from lxml import etree

    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def _styles_in(data: bytes) -> dict[str, list[Any]]:
    """The formatting that each of Word's styles gives to a run."""
    xml = one_file(data, "word/styles.xml")
    styles = _parsed(xml).iter("{*}style") if xml else ()
    return {_attribute(each, "styleId"): each.findall("{*}rPr/*") for each in styles}


def _spelt_out(part: str, xml: bytes, styles: dict[str, list[Any]]) -> bytes:
    from lxml import etree

    root = _parsed(xml)
    for hyphen in list(root.iter("{*}noBreakHyphen")):
        _replace_with_text(hyphen, "-")
    for guide in list(root.iter("{*}ruby")):  # pinyin above a character
        _replace_with_text(guide, "".join(x.text or "" for x in guide.findall("{*}rubyBase//{*}t")))
    for merge in [x for x in root.iter("{*}vMerge") if _attribute(x, "val") != "restart"]:
        _mark_as_merged(merge)
    for field in list(root.iter("{*}fldChar")):
        _show_what_a_field_draws(field)
    for run in list(root.iter("{*}r")):
        if (style := run.find("{*}rPr/{*}rStyle")) is not None:  # the run's own formatting is first
            style.getparent().extend(map(copy.copy, styles.get(_attribute(style, "val"), ())))
        for symbol in run.findall("{*}sym"):
            stored = chr(int(_attribute(symbol, "char") or "0", 16))
            _replace_with_text(symbol, _as_drawn(stored, _attribute(symbol, "font")))
        font = _attribute(run.find("{*}rPr/{*}rFonts"), "ascii")
        font = font or _attribute(run.find("{*}rPr/{*}latin"), "typeface")
        for text in run.findall("{*}t"):
            if not text.attrib.pop("drawn", None):
                text.text = _in_its_font(text.text or "", font, run)
            text.text = _at_its_height(text.text, run)
            if text.text.strip() and _is_on(run.find("{*}rPr/{*}vanish")):
                text.text = say.HIDDEN_TEXT(text=text.text)
    for picture in list(root.iter("{*}drawing", "{*}pict", "{*}object")):
        if picture.find(".//{*}txbxContent") is None:  # a text box is read as text
            _replace_with_text(picture, say.PICTURE())
            del picture.attrib["drawn"]
    if part.startswith("ppt/"):
        _mark_the_pictures_of_a_slide(root)
    return bytes(etree.tostring(root))


def _attribute(element: Any, name: str) -> str:
    """By its own name alone, as a Strict file has other namespaces."""
    pairs = () if element is None else element.attrib.items()
    return next((str(value) for key, value in pairs if key.rpartition("}")[2] == name), "")


def _is_on(switch: Any) -> bool:
    return switch is not None and _attribute(switch, "val") not in ("0", "false", "off")


def _show_what_a_field_draws(field: Any) -> None:
    """A tick box and an EQ formula, such as a fraction, have no text of their own."""
    if _attribute(field, "fldCharType") != "begin":
        return
    runs = field.getparent().itersiblings()
    own = itertools.takewhile(lambda run: run.find("{*}fldChar") is None, runs)
    code = "".join(_at_its_height(x.findtext("{*}instrText") or "", x) for x in own).strip()
    if (box := field.find(".//{*}checkBox")) is not None:
        state = box.find("{*}checked")
        drawn = "☑" if _is_on(box.find("{*}default") if state is None else state) else "☐"
    elif code.upper().startswith("EQ "):
        drawn = say.WORD_FORMULA(code=code)
    else:
        return
    field.addprevious(text := field.makeelement(field.tag))
    _replace_with_text(text, drawn)


def _mark_as_merged(merge: Any) -> None:
    """Or each row but the first would seem to have nothing in this cell."""
    properties, names = merge.getparent(), merge.tag.removesuffix("vMerge")
    properties.remove(merge)
    for paragraph in properties.getparent().findall("{*}p")[:1]:
        paragraph.append(run := merge.makeelement(f"{names}r"))
        run.append(merge)
        _replace_with_text(merge, say.MERGED_UP())


def _replace_with_text(element: Any, text: str) -> None:
    element.clear()
    element.tag, element.text = element.tag.rpartition("}")[0] + "}t", text
    element.set("drawn", "yes")


def _in_its_font(text: str, font: str, run: Any) -> str:
    if font in _FONTS:
        return _as_drawn(text, font)
    symbols = _attribute(run.find("{*}rPr/{*}sym"), "typeface")  # as PowerPoint names it
    return re.sub("[\uf020-\uf0ff]", lambda found: _as_drawn(found[0], symbols), text)


def _as_drawn(text: str, font: str) -> str:
    known = _FONTS.get(font, {})
    stored = (chr(ord(each) & 0xFF) if "\uf000" <= each <= "\uf0ff" else each for each in text)
    return "".join(known.get(x, x if ord(x) > 0xFF else say.SYMBOL()) for x in stored)


def _at_its_height(text: str, run: Any) -> str:
    """Otherwise 10 to the power of 6 would read as 106."""
    aligned = _attribute(run.find("{*}rPr/{*}vertAlign"), "val")
    height = _attribute(run.find("{*}rPr"), "baseline").rstrip("%")
    # Raising by hand is in half points, and a little of it only lines text up.
    by_hand = _attribute(run.find("{*}rPr/{*}position"), "val")
    height = height or (by_hand if re.fullmatch(r"-?(?:[6-9]|\d\d)", by_hand) else "")
    if not text.strip() or not (aligned.endswith("script") or height.strip("0")):
        return text
    small, mark = _LOWERED if aligned == "subscript" or height.startswith("-") else _RAISED
    if set(text.strip()) <= set(_LEVEL):
        return text.translate(str.maketrans(_LEVEL, small))
    return f"{mark}({text})"


def _mark_the_pictures_of_a_slide(slide: Any) -> None:
    """Each becomes a shape that holds the mark. anydoc reads a table or a chart itself."""
    from lxml import etree

    for picture in list(slide.iter("{*}pic")):
        own, drawing = picture.tag.rpartition("}")[0] + "}", f"{{{slide.nsmap['a']}}}"
        picture.clear()
        picture.tag, inner = f"{own}sp", picture
        for tag in (f"{own}txBody", f"{drawing}p", f"{drawing}r", f"{drawing}t"):
            inner = etree.SubElement(inner, tag)
        inner.text = say.PICTURE()
