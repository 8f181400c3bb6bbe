"""The numbers in a text, read as a person reads them: with their sign, scale and unit."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from first_agent.support.patterns import compiled_when_used

_SCALES = {"k": 3, "thousand": 3, "million": 6, "billion": 9, "百万": 6, "千万": 7, "万亿": 12}
_SCALES |= {"千": 3, "万": 4, "亿": 8, "bn": 9, "trillion": 12}
_ALL_SCALES = _SCALES | {"K": 3, "m": 6, "M": 6, "B": 9}  # $3m, as a bare 3m is a length
_UNIT = r"""[ ]? (?: (?P<percent> % | ％ | percent\b )
    | (?P<F> °[ ]?F | ℉ | 华氏度 | (?:degrees[ ])?F(?:ahrenheit)?\b )
    | (?P<C> °[ ]?C | ℃ | 摄氏度? | degrees?(?:[ ]C(?:elsius)?\b)? | C\b
           | °(?![ ]?[NSEW]\b) | 度(?![假过]) ) )"""
_FIGURE = re.compile(
    rf"""(?=[-−零华m\d])  # this makes the search of a long text several times quicker
    (?P<named_F> 华氏 )?
    (?P<minus> (?<![\w)%°℃度元])[-−] | 零下 | minus[ ] )? (?:(?<=[-−])[$€£¥])?  # 5-9 is a range
    (?P<money> (?<=[$€£¥]) )?
    (?: (?<![A-Za-z\d])(?<![A-Za-z]-)(?<!\d\.)       # not the 17 of A17,
      | (?<=\b[A-Z]{{3}})(?=\d{{1,20}}[.,]\d\d) )    # but the price in CHF118.50
    (?: (?<!\d,) (?P<european> \d{{1,3}}(?:[. ]\d{{3}})*,\d\d?(?![,.]?\d) )
      | (?P<usual> (?: \d{{1,3}}(?:[,'\u00a0\u2009\u202f ]\d{{3}}(?!\d)){{1,6}} | \d{{1,20}} )
                   (?: \.\d{{1,20}} )? ) )
    (?: [ ]?(?P<scale> {"|".join(_SCALES)} | (?(money)(?<=\d)[KmMB]|(?!)) )
        (?![A-Za-z克米瓦卡]) )?                       # 千克 is a kilogram
    (?: {_UNIT} (?P<below> [ ]below[ ](?:zero|freezing) )? )?""",
    re.VERBOSE | re.ASCII,
)
_REST_OF_RANGE = re.compile(
    rf"[ ]?(?:[-–~～至到]|to)[ ]?(?:[-−]|零下)?[\d.]{{1,6}}{_UNIT}", re.VERBOSE | re.ASCII
)
_SCALE_ALONE = compiled_when_used(
    r"(?i)(?:[(（_]|单位[:：] ?|\bin )[$€£¥]? ?"
    r"(百万|千万|万亿|[千万亿](?![克米瓦卡])|thousand|[mb]illion)"
)
_NUMERAL = (
    r"(?:zero|one|two|three|(?:four|six|seven|eigh|nine)(?:teen|ty|t)?|five|ten|eleven|twelve"
    r"|(?:thir|fif)(?:teen|ty)|twenty|forty|hundred|thousand|[mb]illion"
    r"|first|second|third|fifth|ninth|twelfth)(?:t?h)?"
)
_IN_ENGLISH = rf"(?i)\b{_NUMERAL}(?:(?:[ -]| and ){_NUMERAL}){{0,12}}\b"
_AFTER_A_DIGIT = re.compile(r"(?<=\d)|(?<=\d )")
_IN_CHINESE = re.compile(
    r"\d{1,9}[万千]\d[千百]?|[零一二两三四五六七八九十百千万亿点]{1,20}(?<!点)"
)


class Number(NamedTuple):
    written: str
    at: int
    value: float
    slack: float  # how far off it may be by rounding: 2.3 million is within 50,000
    unit: str  # "percent", "C", "F" or ""
    parts: tuple[float, ...]  # in a table, 3,149.99 may also be two cells


def looks_like_csv(text: str) -> bool:
    """Its header may stand below a title, or below our own line on the sheet or the part."""
    heads = text.split("\n", 4)[:-1]
    return any(re.search(r"\w,[A-Za-z_\u4e00-\u9fff]", x) and ", " not in x for x in heads)


def scales_named_in(heading: str) -> list[tuple[str, int]]:
    """As the 万 of 销售额（万元）, with its factor. One that follows a number is that number's."""
    found = _SCALE_ALONE.findall(heading)
    return [(each, 10 ** _SCALES[each.lower()]) for each in dict.fromkeys(found)]


def figures(text: str) -> Iterator[Number]:
    text = re.sub(r"\\[nt]", " \n", text)  # as a record spells a line break
    text = re.sub(r"(?<=\d{4})-\d\d-\d\d", " " * 6, text)  # the 30 of a date is no amount
    is_csv = looks_like_csv(text)
    for found in _FIGURE.finditer(text):
        if found[0].isdecimal() and not _REST_OF_RANGE.match(text, found.end()):  # the usual case
            yield Number(found[0], found.start(), int(found[0]), 0.5, "", ())
            continue
        digits, at = found["european"] or found["usual"], found.start()
        plain = digits.replace(".", "").replace(",", ".") if found["european"] else digits
        sign = "-" if found["minus"] or found["below"] else ""
        number = Decimal(sign + re.sub(r"[^\d.]", "", plain))
        scale = Decimal(10) ** _ALL_SCALES.get(found["scale"], 0)
        slack = float(scale / 2 / 10 ** len(plain.partition(".")[2]))
        is_in_table = is_csv or text[at - 1 : at] in (",", "[") or " " in digits
        cells = re.split(r"[^\d.]", digits) if is_in_table else []
        parts = tuple(map(float, cells)) if cells[1:] and digits.count(".") < 2 else ()
        ending = _REST_OF_RANGE.match(text, found.end()) or found  # 5 in "5 to 9°C" has a unit
        unit = "F" if found["named_F"] else next(filter(ending.group, ("percent", "F", "C")), "")
        yield Number(found[0], at, _exact(number * scale), slack, unit, parts)


def spelt_numbers(text: str) -> Iterator[tuple[float, int]]:
    """Each number that is written in words, with its place."""
    for found in (*re.finditer(_IN_ENGLISH, text), *_IN_CHINESE.finditer(text)):
        is_a_scale = found[0].lower() in _SCALES and _AFTER_A_DIGIT.match(text, found.start())
        yield from (
            (value, found.start()) for value in (() if is_a_scale else _values_of(found[0]))
        )


def numbers_in_words(text: str) -> set[float]:
    return {value for value, _ in spelt_numbers(text)}


@lru_cache(maxsize=4_096)
def _values_of(words: str) -> tuple[float, ...]:
    if words.isascii():
        import number_parser  # here, as both are slow to import

        return tuple(each.value for each in figures(number_parser.parse(words, language="en")))
    import cn2an

    with suppress(ValueError, KeyError):  # not every run of these characters is a number
        return (cn2an.cn2an(words, "smart"),)
    return ()


def _exact(number: Decimal) -> float:
    return int(number) if number == int(number) else float(number)  # a float spoils a long id
