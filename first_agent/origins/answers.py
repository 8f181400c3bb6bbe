"""The origin of each figure and link in an answer."""

import bisect
import itertools
import re
from collections.abc import Sequence
from functools import cached_property

from first_agent.events import Origin
from first_agent.origins.arguments import MODEL
from first_agent.origins.passages import Passage, Sources
from first_agent.origins.sums import Totals, columns_of, sourced, worked_out
from first_agent.support.addresses import addresses_in, without_addresses
from first_agent.support.figures import Figure, figures, spelt_numbers
from first_agent.support.text import printable

# Among more figures than these, some sum would match almost any number.
_FEW_RESULTS, _NEAREST, _OF_THE_REQUEST = 4, 12, 40
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_NO_FIGURE = rf"""(?mxa)
      ^[ ]*\#+[ *]*\d\d?(?:\.\d\d?)*(?![\d%])
    | ^[ \t>*_(（|-]{{0,12}} \d\d?[*_]{{0,2}}(?:[.)）、](?!\d)|[ ]\|)
    | 第[ ]?\d+ | \[\^?\d\d?\]
    | \d{{4}}-\d\d-\d\d | \b\d\d?/\d\d?\b | \d\d?[ ]?月(?:[ ]?\d\d?(?:-\d\d?)?[ ]?[日号])?
    | \d\d?(?:st|nd|rd|th)\b | \d\d?[ ]{_MONTH} | {_MONTH}\.?[ ]\d\d?\b(?:-\d\d?\b)?
    | \d\d?(?:[:：]\d\d)+ | (?:\d\d?-)?\d\d?[ ]?(?:[AaPp]\.?[Mm]\b|点(?:[ ]?\d\d?[ ]?分)?)
"""  # numbering, dates and times of day


def claims_in(answer: str) -> str:
    """The answer with its links, numbering, dates and times blanked, so that places stay."""

    def blank(found: re.Match[str]) -> str:
        return "\0" * len(found[0])

    text = re.sub(_NO_FIGURE, blank, without_addresses(answer))
    labels = set(re.findall(r"\b([A-Z][a-z]{0,20} ?)1\b", text))  # Day 1 starts a numbering
    return re.sub(rf"(?i)\b(?:{'|'.join(labels)})\d\d?\b", blank, text) if labels else text


def of_answer(answer: str, sources: Sources, latest: Sequence[Passage]) -> dict[str, Origin]:
    """`latest` has the request that is being answered, and then its results."""
    answer = printable(answer)
    found = [(x.at, x.text, sources.link(x.text)) for x in addresses_in(answer)]
    if re.search(r"\d", answer):
        given, text = _Given(latest), claims_in(answer)
        blocks = re.finditer(r"(?m)^(?:[^\S\n]*\S.*\n?)+", text)
        paragraphs = {x.start(): _Paragraph(x[0], sources, given) for x in blocks}
        calculated: dict[float, Origin] = {}
        for _ in range(3):  # a figure that was worked out may be used again: a total, then a share
            if not sum(each.work_out(calculated) for each in paragraphs.values()):
                break
        for start, each in paragraphs.items():
            found += ((start + x.at, x.written, origin) for x, origin in each.found.items())
    best: dict[str, Origin] = {}
    for _, written, origin in sorted(found, key=lambda each: each[0]):
        if best.setdefault(written, MODEL).kind == "model" and origin:
            best[written] = origin
    return best


class _Given:
    """What a sum may use, wherever it stands in the answer."""

    def __init__(self, latest: Sequence[Passage]) -> None:
        self._request, self._results = latest[:1], [x for x in latest[1:] if x.vouches or x.behind]

    @cached_property
    def _looked_up(self) -> list[float]:
        return [each.value for result in self._results for each in sourced(result)]

    @cached_property
    def operands(self) -> list[float]:
        asked = [each.value for request in self._request for each in sourced(request)]
        return asked[:_OF_THE_REQUEST] + self._looked_up * (len(self._looked_up) <= _FEW_RESULTS)

    @cached_property
    def totals(self) -> Totals:
        columns = (column for result in self._results for column in columns_of(result))
        return Totals(itertools.chain([(self._looked_up, MODEL)], columns))


class _Paragraph:
    """Or a list, or a table: whatever stands between two empty lines."""

    def __init__(self, text: str, sources: Sources, given: _Given) -> None:
        self._text, self._given = text, given
        self.found = {each: self._looked_up(each, sources) for each in figures(text)}
        self._quoted = [figure.value for figure, origin in self.found.items() if origin]

    def work_out(self, calculated: dict[float, Origin]) -> bool:
        """Whether any more was found. `calculated` has what any paragraph has worked out."""
        left = self._left()
        self.found |= {each: calculated.get(each.value) for each in left}
        known = [figure for figure, origin in self.found.items() if origin]
        own = Totals([(self._quoted, MODEL)])
        for each in self._left():
            found = own.find(each) or worked_out(each, self._operands(each, known))
            if origin := found or self._given.totals.find(each):
                self.found[each] = calculated[each.value] = origin
        return self._left() != left

    def _left(self) -> list[Figure]:
        return [figure for figure, origin in self.found.items() if not origin]

    def _looked_up(self, figure: Figure, sources: Sources) -> Origin | None:
        is_a_day = re.match(" ?[日号]", self._text[figure.at + len(figure.written) :][:2])
        day = sources.day(figure.value) if is_a_day else None
        return day or sources.figure(figure) or sources.repeats(figure)

    @cached_property
    def _spelt(self) -> list[float]:
        return [*dict.fromkeys(value for value, _ in spelt_numbers(self._text))][:_NEAREST]

    def _operands(self, figure: Figure, known: list[Figure]) -> list[float]:
        at = bisect.bisect(known, figure.at, key=lambda each: each.at)
        around = sorted(
            known[max(at - 4 * _NEAREST, 0) : at + 4 * _NEAREST],
            key=lambda x: abs(x.at - figure.at),
        )
        near = set([*dict.fromkeys(each.value for each in around)][:_NEAREST])
        in_order = [each.value for each in sorted(around, key=lambda x: x.at) if each.value in near]
        return [*dict.fromkeys([*in_order, *self._given.operands]), *self._spelt]
