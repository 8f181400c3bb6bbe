"""Check an answer's figures and names against their sources, for any tools, with no model call."""

import datetime
import itertools
import math
import re
from collections.abc import Iterator, Sequence

from first_agent.events import Observation, Tools
from first_agent.extras import messages as say
from first_agent.functions.signatures import resolve
from first_agent.loop.run import current_run
from first_agent.loop.sources import Sources
from first_agent.protocol.history import content, is_request
from first_agent.support.figures import Figure, figures
from first_agent.support.language import HAN
from first_agent.support.text import printable

MAX_CHECKED = 40  # figures of an answer, and names
_FEW = 4  # among more figures than this, some sum would match almost any number
_LIST_NUMBER = re.compile(r"^[ \t>#*_(（-]{0,12}\d\d?[*_]{0,2}[.)）、](?!\d)", re.MULTILINE)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d|(?:\d{{4}}年)?\d\d?月\d\d?[日号]"
    rf"|(?:\d\d?(?:[a-z]{{2}})? {_MONTH}|{_MONTH}\.? \d\d?(?:[a-z]{{2}})?\b)(?:,? \d{{4}})?"
)
_CAPITALISED = r"[A-ZÀ-Þ][^\W\d_A-Z][^\W_]{0,30}"
_NAME = re.compile(rf"(?P<the>\b[Tt]he \**)?(?P<name>\b{_CAPITALISED}(?: {_CAPITALISED}){{0,6}})")
_MID_SENTENCE = re.compile(r"[\w,;] [*_\"“]{0,2}\Z")
_TITLE = re.compile(r"《([^《》]{1,40})》")
_CODE = re.compile(r"[A-Za-z]-?\d\d")


def check_answer(
    answer: str, history: Sequence[str], observations: Sequence[Observation]
) -> dict[str, str]:
    """A `review`: each figure or name that nothing gave, with what to tell the model."""
    run = current_run.get()
    tools, persona = (run.agent.tools, run.agent.system_prompt) if run else ({}, None)
    request = content(next(filter(is_request, reversed(history)), ""))
    has_called = any(each.action for each in observations)
    if not (has_called or (tools and _is_for_a_tool(request, tools))):
        return {}  # the model may answer from what it knows
    answer, sources = printable(answer), Sources(history, persona, trust_results=True)
    results = [each.text for each in observations if each.ok]
    doubtful = list(_unsourced_figures(answer, request, results, sources))
    if has_called:
        doubtful += _unsourced_names(answer, results, sources)
        doubtful += _names_of_unused_tools(answer, tools, history, sources)
    return dict.fromkeys(doubtful, say.NO_SOURCE(parts=", ".join(dict.fromkeys(doubtful))))


def _is_for_a_tool(request: str, tools: Tools) -> bool:
    """Whether it has a record's code, a word of a tool's name, or a tool's topic and a name."""
    asked = _words(request)
    topics = " ".join(resolve(tool).topic for tool in tools.values())
    is_particular = HAN.search(request) or re.search(r"[a-z,] [A-Z][a-z]", request)
    on_topic = is_particular and asked & _words(topics)
    return bool(_CODE.search(request) or asked & _words(" ".join(tools)) or on_topic)


def _words(text: str) -> set[tuple[str, str]]:
    """The first four letters of each English word, and each pair of Chinese characters."""
    return set(re.findall(r"([a-z]{4})[a-z]*|(?=([\u4e00-\u9fff]{2}))", text.lower()))


def _unsourced_figures(
    answer: str, request: str, results: list[str], sources: Sources
) -> Iterator[str]:
    given = sources.numbers()
    text = _DATE.sub(_unless_near_today, _LIST_NUMBER.sub("", answer))
    stated = list(itertools.islice(figures(text), MAX_CHECKED))
    quoted = [each for each in stated if _is_among(each, given) or _is_converted(each, given)]
    columns = [column for result in results for column in _columns(result)]
    looked_up = [each.value for result in results for each in figures(result)]
    operands = [each.value for each in (*quoted, *figures(request))][:MAX_CHECKED]
    operands += looked_up if len(looked_up) <= _FEW else []
    totals = {len(column) for column in columns} | set(_totals([*columns, looked_up]))
    totals |= set(_totals([[each.value for each in quoted]]))
    for each in stated:
        if not (each in quoted or _is_among(each, totals) or _is_worked_out(each, operands)):
            yield each.written


def _unless_near_today(date: re.Match[str]) -> str:
    """The history gives today's date, and so those of the days around it."""
    parts = {int(each) for each in re.findall(r"\d+", date[0])}
    days = (datetime.date.today() + datetime.timedelta(ahead) for ahead in range(-1, 3))
    return "" if any(parts <= {day.year, day.month, day.day} for day in days) else date[0]


def _is_among(figure: Figure, known: set[float]) -> bool:
    """As it stands, or rounded. Signs are ignored, since words can stand for them."""
    slack = 0.5 / 10**figure.places
    is_whole = any(abs(figure.value - each) <= slack for each in known)
    return is_whole or bool(figure.parts and known.issuperset(figure.parts))


def _is_converted(figure: Figure, given: set[float]) -> bool:
    """A conversion names its unit: 68°F is 20°C, but 68 euros are not."""
    if figure.unit.endswith(("F", "℉", "Fahrenheit", "华氏度")):
        return _is_among(
            figure, {abs(32 + sign * 1.8 * each) for each in given for sign in (1, -1)}
        )
    if figure.unit in ("%", "％", "percent"):
        return _is_among(figure, {100 * each for each in given if each < 1})
    return False


def _is_worked_out(figure: Figure, operands: list[float]) -> bool:
    """One step of arithmetic."""
    found: set[float] = set()
    for a, b in itertools.permutations(set(operands), 2):
        if figure.unit in ("%", "％", "percent"):
            found |= {100 * a / b, 100 * abs(a - b) / b} if b else set()
        found |= {a + b, abs(a - b), a * b}
        if b and (figure.places or figure.value >= 10 or a % b == 0):  # 2 is near many a ratio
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


def _totals(columns: list[list[float]]) -> Iterator[float]:
    for column in filter(None, columns):
        yield from (math.fsum(column), math.fsum(column) / len(column))


def _unsourced_names(answer: str, results: list[str], sources: Sources) -> Iterator[str]:
    """A name is a title in 《》, two capitalised words, or one after "the"."""
    yield from (title for title in _TITLE.findall(answer) if not sources.gives(title))
    if any(map(HAN.search, results)):  # then its names may have been translated
        return
    for found in itertools.islice(_NAME.finditer(answer), MAX_CHECKED):
        words, at = found["name"].split(), found.start()
        if not (found["the"] or _MID_SENTENCE.search(answer, max(at - 4, 0), at)):
            words = words[1:]  # any word may start a sentence or a heading
            if answer[found.end() : found.end() + 1] in (":", "*", "\n"):
                continue
        is_name = len(words) > 1 or found["the"]
        if is_name and 2 * sum(map(sources.gives, words)) <= len(words):
            yield " ".join(words)


def _names_of_unused_tools(
    answer: str, tools: Tools, history: Sequence[str], sources: Sources
) -> Iterator[str]:
    """A tool may say what its names look like. Before it has been called, none has a source."""
    for name, tool in tools.items():
        if (names := resolve(tool).names) and not any(
            f"Action: {name}(" in line for line in history
        ):
            yield from (each for each in re.findall(names, answer) if not sources.gives(each))
