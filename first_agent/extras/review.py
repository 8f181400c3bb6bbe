"""Check an answer's figures and names against their sources, for any tools, with no model call."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence

from first_agent.events import Observation, Tools
from first_agent.extras import messages as say
from first_agent.functions.signatures import resolve
from first_agent.loop.run import current_run
from first_agent.loop.sources import Sources
from first_agent.protocol.history import OBSERVATION, content, is_request
from first_agent.support.figures import Figure, figures, numbers_in_words
from first_agent.support.language import HAN
from first_agent.support.text import estimate_tokens, printable

MAX_CHECKED = 40  # figures of an answer, and names
LONG = 200  # tokens. A longer answer costs too much to write twice, so it is only marked.
_FEW = 4  # among more figures than this, some sum would match almost any number
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_NO_CLAIM = re.compile(
    rf"""^[ ]*\#.* | ^[ \t>*_(（|-]{{0,12}} \d\d?[*_]{{0,2}}(?:[.)）、](?!\d)|[ ]\|) | 第[ ]?\d+
    | \d{{4}}-\d\d-\d\d | \b\d\d?/\d\d?\b | \d\d?[ ]?月(?:[ ]?\d\d?(?:-\d\d?)?[ ]?[日号])?
    | \d\d?(?:st|nd|rd|th)\b | \d\d?[ ]{_MONTH} | {_MONTH}\.?[ ]\d\d?\b(?:-\d\d?\b)?
    | \d\d?(?:[:：]\d\d)+ | (?:\d\d?-)?\d\d?[ ]?(?:[AaPp]\.?[Mm]\b|点(?:[ ]?\d\d?[ ]?分)?)""",
    re.MULTILINE | re.VERBOSE | re.ASCII,
)  # headings, numbering, dates and times of day
_WITH_DIGITS = re.compile(r"\b(?=\w{0,20}\d)\w\w+", re.ASCII)
_LABEL = re.compile(r"^[-\s]{0,9}(?:\*\*[^*\n]{1,80}\*\*|[\w ]{1,40}:)", re.MULTILINE)
_TITLE = re.compile(r"《([^《》\s][^《》]{0,40})》")
_CAPITALISED = r"[A-ZÀ-Þ][^\W\d_A-Z][^\W_]{0,30}"
_NAME = re.compile(
    rf"(?:(?P<the>\b[Tt]he \**)|(?<=[\w,;] )[*_\"“]*)(?P<name>{_CAPITALISED}(?: {_CAPITALISED})*)"
)


def check_answer(
    answer: str, history: Sequence[str], observations: Sequence[Observation]
) -> dict[str, str]:
    """A `review`: each figure or name that nothing gave, with what to tell the model."""
    has_called = any(each.action for each in observations)
    everything = [line for line in history if line.startswith(OBSERVATION)]
    if not (has_called or _follows_up(answer, everything)):
        return {}  # the model may answer from what it knows, and the Result says that it did
    run = current_run.get()
    tools, persona = (run.agent.tools, run.persona) if run else ({}, "")
    request = content(next(filter(is_request, reversed(history)), ""))
    sources = Sources(history, persona, trust_results=True)
    results = [each.text for each in observations if each.ok]
    claims = _NO_CLAIM.sub("\n", printable(answer))
    for label in set(re.findall(r"\b([A-Z][a-z]* ?)1\b", claims)):  # Day 1 starts a numbering
        claims = re.sub(rf"(?i)\b{label}\d\d?\b", "\n", claims)
    doubtful = _unsourced_figures(claims, request, results, sources)
    if has_called:
        doubtful += _unsourced_names(claims, everything, sources)
        doubtful += _names_of_unused_tools(claims, tools, history, sources)
    advice = say.NO_SOURCE(parts=", ".join(dict.fromkeys(doubtful)))
    return dict.fromkeys(doubtful, advice if estimate_tokens(answer) <= LONG else "")


def _follows_up(answer: str, results: list[str]) -> bool:
    """Whether it repeats a figure or an id from an earlier result, or goes on to name a price."""
    quoted, has_price = set(_WITH_DIGITS.findall(answer)), re.search(r"[$€£¥]\d|\d ?元", answer)
    return any(has_price or quoted.intersection(_WITH_DIGITS.findall(each)) for each in results)


def _unsourced_figures(text: str, request: str, results: list[str], sources: Sources) -> list[str]:
    stated, given = list(itertools.islice(figures(text), MAX_CHECKED)), sources.numbers
    left = [each for each in stated if not _is_given(each, given)]
    quoted = [each.value for each in stated if each not in left]
    looked_up = [each.value for result in results for each in figures(result)]
    columns = [column for result in results for column in _columns(result)]
    totals = {
        total
        for column in filter(None, [*columns, looked_up, quoted])
        for total in (len(column), math.fsum(column), math.fsum(column) / len(column))
    }
    shown = {*quoted, *(each.value for each in itertools.islice(figures(request), MAX_CHECKED))}
    operands = list(shown.union(looked_up if len(looked_up) <= _FEW else ()))
    left = [each for each in left if not _is_among(each, totals)]
    operands += numbers_in_words(text) if left else ()
    for _ in range(3):  # a figure that was worked out may be used again: a total, then a share
        stands = {each.value for each in stated if each not in left}.difference(operands)
        left = [each for each in left if not _is_worked_out(each, [*operands, *stands])]
    return [each.written for each in left if not _is_among(each, sources.numbers_in_words)]


def _is_among(figure: Figure, known: set[float]) -> bool:
    """Perhaps rounded. But for a temperature, words may stand for the sign: "you owe 50"."""
    values = {figure.value} if figure.unit in ("C", "F") else {figure.value, -figure.value}
    is_whole = any(abs(value - each) <= figure.slack for value in values for each in known)
    return is_whole or bool(figure.parts and known.issuperset(figure.parts))


def _is_given(figure: Figure, given: set[float]) -> bool:
    """A conversion names its unit: 68°F is 20°C, but 68 euros are not."""
    converted = {32 + 1.8 * each for each in given if figure.unit == "F"}
    converted |= {100 * each for each in given if figure.unit == "percent" and abs(each) < 1}
    return _is_among(figure, given | converted)


def _is_worked_out(figure: Figure, operands: list[float]) -> bool:
    """One step of arithmetic."""
    found: set[float] = set()
    for a, b in itertools.permutations(filter(None, operands), 2):
        found |= {a + b, abs(a - b), a * b}
        if figure.unit == "percent":
            found |= {100 * a / b, 100 * (a - b) / b}
        if figure.slack < 0.5 or figure.value >= 10 or a % b == 0:  # 2 is near many a ratio
            found.add(a / b)
    return _is_among(figure, found)


def _columns(result: str) -> list[list[float]]:
    """The figures at one place in each line; in a single line, those that follow the same words."""
    columns: dict[object, list[float]] = {}
    head, *rows = result.split("\n")
    is_csv = rows and "," in head and ", " not in head
    for line in (head, *rows):
        for place, each in enumerate(figures(line.replace(",", ";") if is_csv else line)):
            key = place if rows else line[max(each.at - 6, 0) : each.at]
            columns.setdefault(key, []).append(each.value)
    return [column for column in columns.values() if len(column) > 1]


def _unsourced_names(text: str, results: list[str], sources: Sources) -> Iterator[str]:
    """A name is a title in 《》, two capitalised words inside a sentence, or one after "the"."""
    yield from (each for each in _TITLE.findall(text) if not sources.gives_text(each))
    if any(map(HAN.search, results)):
        return  # a name may be a translation
    has_codes = any(re.search(r"\b[A-Z]{3}\b", each) for each in results)  # JFK is New York
    for found in itertools.islice(_NAME.finditer(_LABEL.sub("", text)), MAX_CHECKED):
        words = found["name"].split()
        is_name = found["the"] or (words[1:] and not has_codes)
        if is_name and 2 * sum(map(sources.gives_text, words)) <= len(words):
            yield found["name"]


def _names_of_unused_tools(
    text: str, tools: Tools, history: Sequence[str], sources: Sources
) -> Iterator[str]:
    """A tool may say what its names look like. Before it has been called, none has a source."""
    for name, tool in tools.items():
        pattern = resolve(tool).names
        if pattern and not any(f"Action: {name}(" in line for line in history):
            yield from (each for each in re.findall(pattern, text) if not sources.gives_text(each))
