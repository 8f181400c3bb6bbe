"""Check an answer's figures against the conversation, for any tools and with no model call."""

import itertools
import re
from collections.abc import Sequence

from first_agent.core.callables import summary
from first_agent.core.history import content, is_date, is_request, is_step, observed
from first_agent.core.text import clip, printable
from first_agent.events import Observation, Tools
from first_agent.extras import messages as say

MAX_FIGURES = 40  # of an answer; and the newest this many of the sources are used in sums
# Not a part of a name such as A17 or K-100, and not the number of an item in a list.
_FIGURE = re.compile(
    r"(?<![A-Za-z\d.])(?<![A-Za-z]-)(?!(?<![^\n])\d\d?[.)、](?!\d))"
    r"(?P<number>(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,20})(?:\.(?P<decimals>\d{1,20}))?)(?:°[CF]?|%)?"
)
_CODE = re.compile(r"[A-Za-z]-?\d\d")
_WORD = re.compile(r"([a-z]{4})[a-z]*|(?=([\u4e00-\u9fff]{2}))")
_COMMON = "what when where which that this with from have many much give tell take some does about"


def review_figures(
    tools: Tools, answer: str, history: Sequence[str], observations: Sequence[Observation]
) -> dict[str, str]:
    """Each figure that follows from nothing that the user or a tool said, with the advice."""
    request = content(next(filter(is_request, reversed(history)), ""))
    if not (tools and (any(each.action for each in observations) or _concerns(request, tools))):
        return {}  # the model may answer from what it knows
    # A complaint of ours quotes the model's figure, and so is no source.
    advice = tuple(text.partition("{figures}")[2][:20] for text in say.NO_SOURCE)
    lines = [line for line in history if not is_step(line) and not any(map(line.count, advice))]
    known = [n for line in lines if not is_date(line) for n in _numbers(observed(line))]
    quoted = {float(n) for line in lines for n in re.findall(r"\d{1,20}", observed(line))}
    sound = {*known, *quoted, *_worked_out(known[-MAX_FIGURES:])}
    doubtful = [
        figure[0]
        for figure in itertools.islice(_FIGURE.finditer(printable(answer)), MAX_FIGURES)
        for value, places in [(_value(figure), len(figure["decimals"] or ""))]
        if not any(abs(value - each) <= 0.5 / 10**places for each in sound)
    ]
    figures, names = ", ".join(dict.fromkeys(doubtful)), clip(", ".join(tools), 200)
    return dict.fromkeys(doubtful, say.NO_SOURCE(figures=figures, tools=names))


def _concerns(request: str, tools: Tools) -> bool:
    """Whether the request names a record, sets a sum, or shares a word with a tool."""
    about = (f"{name} {summary(tool)} {getattr(tool, 'topic', '')}" for name, tool in tools.items())
    shared = _words(request) & _words(" ".join(about)) - _words(_COMMON)
    return bool(shared or _CODE.search(request) or len(_numbers(request)) > 1)


def _words(text: str) -> set[tuple[str, str]]:
    """The first four letters of each English word, and each pair of Chinese characters."""
    return set(_WORD.findall(text.lower()))


def _value(figure: re.Match[str]) -> float:
    return float(figure["number"].replace(",", ""))


def _numbers(text: str) -> list[float]:
    return [_value(figure) for figure in _FIGURE.finditer(text)]


def _worked_out(known: list[float]) -> set[float]:
    """What one step of arithmetic gives. Signs are ignored, since words can stand for them."""
    found = {sum(known), sum(known) / (len(known) or 1), *(1.8 * each + 32 for each in known)}
    for a, b in itertools.permutations(known, 2):
        found |= {a + b, abs(a - b), a * b, a * b / 100, *((a / b, 100 * a / b) if b else ())}
    return found
