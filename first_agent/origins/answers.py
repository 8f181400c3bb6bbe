"""The origin of each figure and link in an answer, judged where it stands."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator

from first_agent.events import Figure, Origin
from first_agent.origins import messages as say
from first_agent.origins.search import MODEL, Sources
from first_agent.origins.sums import Sums, calculated
from first_agent.support.addresses import addresses_in, without_addresses
from first_agent.support.figures import Number, figures, scales_named_in
from first_agent.support.references import AFTER_WORDS, REFERENCE, cited_by, listed_references

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_NO_FIGURE = rf"""(?mxa)
      ^[ ]*\#+[ *]*\d\d?(?:\.\d\d?)*(?![\d%])
    | ^[ \t>*_(（|-]{{0,12}} \d\d?[*_]{{0,2}}(?:[.)）、](?!\d)|[ ]\|)
    | 第[ ]?\d+ | {AFTER_WORDS} | ^[ *-]*{REFERENCE.pattern}(?=[ :]+\S) | (?<=\]\()[^()\s]+(?=\))
    | \d{{4}}-\d\d-\d\d | \b\d\d?/\d\d?\b | \d\d?[ ]?月(?:[ ]?\d\d?(?:-\d\d?)?[ ]?[日号])?
    | \d\d?(?:st|nd|rd|th)\b | \d\d?[ ]{_MONTH} | {_MONTH}\.?[ ]\d\d?\b(?:-\d\d?\b)?
    | \d\d?(?:[:：]\d\d)+ | (?:\d\d?-)?\d\d?[ ]?(?:[AaPp]\.?[Mm]\b|点(?:[ ]?\d\d?[ ]?分)?)
"""  # numbering, references, the names of files, dates and times of day
_NUMBERED = re.compile(r"\b([A-Za-z]{1,21} ?)(\d\d?)\b(?![.,]\d|%)")


def claims_in(answer: str) -> str:
    """The answer with its links, numbering, dates and times blanked, so that places stay."""

    def blank(found: re.Match[str]) -> str:
        return "\0" * len(found[0])

    text = re.sub(_NO_FIGURE, blank, without_addresses(answer))
    numbered = _NUMBERED.findall(text)
    counts = Counter(label.lower() for label, _ in numbered)
    firsts = {label.lower() for label, number in numbered if number == "1" and label.istitle()}

    def blank_if_counting(found: re.Match[str]) -> str:
        """Day 1 starts a numbering. But "About 1 hour" does not make one of "about 45"."""
        label = found[1].lower()
        return blank(found) if label in firsts and int(found[2]) <= 3 * counts[label] else found[0]

    return _NUMBERED.sub(blank_if_counting, text)


def figures_of(answer: str, sources: Sources) -> tuple[Figure, ...]:
    found = [Figure(x.text, x.at, sources.link(x.text) or MODEL) for x in addresses_in(answer)]
    text, listed = claims_in(answer), listed_references(answer)
    origins = {
        claim: _looked_up(claim, text, cited_by(answer, claim.at, listed), sources)
        for claim in figures(text)
    }
    origins |= Sums(text, sources).explaining(origins)
    found += (Figure(answer[x.at :][: len(x.written)], x.at, own) for x, own in origins.items())
    return tuple(sorted(found, key=lambda each: each.at))


def _looked_up(claim: Number, text: str, cited: str, sources: Sources) -> Origin:
    origin = sources.figure(claim, text, cited)
    if origin.kind != "model":
        return origin
    for other in _other_readings(claim, text, cited, sources):
        if other and other.kind != "model":
            return other
    return origin


def _other_readings(
    claim: Number, text: str, cited: str, sources: Sources
) -> Iterator[Origin | None]:
    def found(factor: float, shift: float = 0, unit: str = "", within: str = "") -> Origin:
        value = (claim.value + shift) * factor
        other = claim._replace(value=value, slack=claim.slack * factor, unit=unit)
        return sources.figure(other, text, cited, within)

    for _, factor in scales_named_in(heading_of(text, claim.at)):
        yield found(factor)
    own = scales_named_in(f"({claim.written.lstrip('-−0123456789,. ')}")
    for word, factor in dict(own + sources.scales).items():
        yield found(1 / factor, within=word)  # the source's heading may hold the scale
    cells = [sources.exactly(each) for each in claim.parts]
    yield cells[0] if cells and all(cells) else None
    if claim.unit == "F" and (celsius := found(1 / 1.8, -32, "C")).kind != "model":
        yield calculated(f"32 + 1.8 × {round((claim.value - 32) / 1.8):g}", celsius)
    if claim.unit == "percent" and (share := found(0.01, within="0.")).kind != "model":
        yield calculated(f"100 × {claim.value / 100:g}", share)
    if re.match(" ?[日号]", text[claim.at + len(claim.written) :][:2]):  # a day without its month
        day = re.compile(rf"(?:\d{{4}}-\d\d-|月 ?)0?{claim.value}(?!\d)")
        places = ((each, day.search(each.text)) for each in sources.passages)
        yield next((each.at(place.start()) for each, place in places if place), None)
    if (
        abs(gap := claim.value - (year := datetime.date.today().year)) <= 1
        and "," not in claim.written
    ):
        yield calculated(f"{year} {gap:+}") if gap else Origin("default", say.THIS_YEAR())


def heading_of(text: str, at: int) -> str:
    """For a figure in a table: its column's heading, and the line above the table."""
    *above, line = text[max(at - 20_000, 0) : at].split("\n")
    head = ""
    while "|" in line and above and "|" in above[-1]:
        head = above.pop()
    cell = "".join(head.split("|")[line.count("|") :][:1])
    return f"{cell} {''.join([*filter(str.strip, above)][-1:])}" if head else ""
