"""The one search for a value in all that a model was given."""

import bisect
import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from first_agent.events import Origin
from first_agent.origins.passages import AROUND, Passage, sentence_at, words_in
from first_agent.support.addresses import page_of
from first_agent.support.figures import Number, scales_named_in

MODEL = Origin("model")
SHORT = 3_000  # characters. Among so few numbers, the same one is unlikely to be chance.
_ENOUGH_SHARED = 1.0  # about two rare words
_MOST_WEIGHED, _MOST_SHOWN, _LONGEST_PHRASE = 100, 3, 300
_RANKS = {"user": 2, "persona": 1}
_FIELD = ('":', '": ', '":"', '": "')
_BETWEEN_WORDS = r'(?:[\s_]+|", ?"\w+": ?")'  # a record may keep a first and a last name apart
_LONG_CODE = re.compile(r"[A-Za-z]\w*(?:-\d+)+|\d+(?:-\d+){2,}|\w{4}(?: \d{4}){2,}", re.ASCII)


class Place(NamedTuple):
    passage: Passage
    number: Number

    @property
    def origin(self) -> Origin:
        return self.passage.at(self.number.at, len(self.number.written))


class Sources:
    def __init__(self, passages: Sequence[Passage], latest: Sequence[Passage] = ()) -> None:
        """`latest` are those of the request that is being answered."""
        self.latest = latest
        # The user's words come first, then the persona, then the results from the latest back.
        ranked = sorted(passages, key=lambda x: (not x.is_secondhand, _RANKS.get(x.origin.kind, 0)))
        self.passages = ranked[::-1]
        self._weights: dict[str, float] = {}

    def text(self, written: str, or_confirmed: bool = False) -> Origin | None:
        """Whole: Ana is not in Banana, nor lee@corp.example in anna.lee@corp.example."""
        pattern = _whole(written[:_LONGEST_PHRASE], len(written) > _LONGEST_PHRASE)
        first = written.lower().split()[0] if len(written) <= _LONGEST_PHRASE else ""
        for each in self.passages:
            may_hold = first in each.lowered if first else written in each.text
            if may_hold and (found := pattern.search(each.lowered)):
                is_repeated = any(pattern.search(own.lowered) for own in each.model_wrote)
                if not is_repeated or (or_confirmed and each.succeeded):
                    return each.at(found.start(), len(found[0]))
        return None

    def link(self, address: str) -> Origin | None:
        page = page_of(address)
        for each in (x for x in self.passages if page in x.pages):
            said = (unquote(own.lowered).replace("&amp;", "&") for own in each.model_wrote)
            if not any(page.lower() in text for text in said):
                return each.at(each.pages[page], len(address))
        return None

    def exactly(self, value: float) -> Origin | None:
        """For an argument, which is neither rounded nor a piece of a longer code."""
        for place in self._places(value, 0):
            start, text = place.number.at, place.passage.clean
            codes = _LONG_CODE.finditer(text, max(start - 40, 0), start + 40)
            is_a_piece = any(each.start() <= start < each.end() for each in codes)
            if not (is_a_piece or place.passage.repeats(value)):
                return place.origin
        return None

    def figure(self, claim: Number, text: str, cited: str = "", within: str = "") -> Origin:
        """For a figure that stands in `text`. `cited` names the sources that it refers to.

        Only a passage that holds `within` counts.
        """
        # But for a temperature, words may stand for the sign: "you owe 50".
        values = {claim.value} if claim.unit in ("C", "F") else {claim.value, -claim.value}
        places = [x for value in values for x in self._places(value, claim.slack)]
        places = [x for x in places if within in x.passage.text and _is_alike(claim, text, x)]
        own = words_in(sentence_at(text, claim.at)) - words_in(claim.written)
        ranked, confirmed, is_precise = [], [], _is_precise(claim)
        for place in places[:_MOST_WEIGHED]:
            passage, number = place
            if passage.repeats(number.value):
                confirmed += [place] * passage.succeeded
                continue
            shared = own & passage.words_near(number)
            in_its_sentence = shared and shared & words_in(sentence_at(passage.clean, number.at))
            address = page_of(passage.address_at(number.at)) if cited else ""
            is_cited = bool(address) and address in unquote(cited)
            is_sure = (
                passage in self._short
                or is_precise
                or self._weight(shared) >= _ENOUGH_SHARED / (1 + is_cited)
                or _is_a_field(claim, place)
            )
            fit = self._weight(shared) + self._weight(in_its_sentence)
            is_firsthand, off = not passage.is_secondhand, abs(number.value - claim.value)
            ranked.append(((is_sure, is_firsthand, is_cited, fit, -off), place))
        ranked.sort(key=lambda each: each[0], reverse=True)
        if ranked and ranked[0][0][0]:
            return ranked[0][1].origin
        if confirmed:
            return replace(confirmed[0].origin, kind="model")
        return replace(MODEL, elsewhere=tuple(place.origin for _, place in ranked[:_MOST_SHOWN]))

    @cached_property
    def scales(self) -> list[tuple[str, int]]:
        """Those that a heading names, as 销售额（万元） does."""
        return scales_named_in("\n".join(each.text for each in self._firsthand))

    def _places(self, value: float, slack: float) -> list[Place]:
        """The numbers that round to this one, in the order of their passages."""
        low = bisect.bisect_left(self._index, (value - slack,))
        high = bisect.bisect_right(self._index, (value + slack, math.inf))
        found = sorted(self._index[low:high], key=lambda each: each[1])
        places = [Place(self.passages[at], number) for _, at, number in found]
        return places + [each for each in self._in_words if each.number.value == value]

    @cached_property
    def _in_words(self) -> list[Place]:
        return [Place(x, y) for x in self.passages if x in self._short for y in x.in_words]

    @cached_property
    def _index(self) -> list[tuple[float, int, Number]]:
        """All the passages' numbers at once, so that each lookup costs the same."""
        every = ((x.value, at, x) for at, each in enumerate(self.passages) for x in each.numbers)
        return sorted(every, key=lambda each: each[0])

    @cached_property
    def _short(self) -> set[Passage]:
        """What the user wrote, and the shortest of this request's results and of the others."""
        short, used, latest = set(), Counter[object](), set(self.latest)
        for each in sorted(self.passages, key=lambda each: len(each.text)):
            group = each in latest, each.is_secondhand
            used[group] += len(each.text) * (each.origin.kind == "result")
            if used[group] <= SHORT or each.origin.kind != "result":
                short.add(each)
        return short

    def _weight(self, words: set[str]) -> float:
        """A word that stands once weighs nearly 1, and one that stands everywhere nothing."""
        for word in words - self._weights.keys():
            count = sum(each.spread[word] for each in self._firsthand)
            self._weights[word] = max(1 - math.log(count + 1, self._stretches), 0.01)
        return math.fsum(map(self._weights.__getitem__, words))

    @cached_property
    def _firsthand(self) -> list[Passage]:
        return [each for each in self.passages if not each.is_secondhand]

    @cached_property
    def _stretches(self) -> int:
        return 8 + sum(len(each.text) // (2 * AROUND) + 1 for each in self._firsthand)


def _is_alike(claim: Number, text: str, place: Place) -> bool:
    """45% is not 45 dB. But a cell or a field may have its unit in its heading."""
    if claim.unit and place.number.unit:
        return claim.unit == place.number.unit
    if "percent" not in (claim.unit, place.number.unit):
        return True
    other, within = (place.number, place.passage.clean) if claim.unit else (claim, text)
    before, after = (
        within[max(other.at - 3, 0) : other.at],
        within[other.at + len(other.written) :][:3],
    )
    is_set_apart = not other.at or re.search(r"""[:：=,|\t\n][ "']{0,2}\Z""", before)
    return bool(is_set_apart) and not re.match(r" ?[^\W\d]", after)


def _is_a_field(claim: Number, place: Place) -> bool:
    """But a long record holds every single digit somewhere."""
    is_telling = abs(place.number.value) >= 10 and claim.unit != "percent"
    return is_telling and place.passage.text.endswith(_FIELD, 0, place.number.at)


def _is_precise(number: Number) -> bool:
    """It has three significant digits, and is no year."""
    digits = re.sub(r"\D", "", number.written).strip("0")
    return len(digits) >= 3 and not re.fullmatch(r"(?:19|20)\d\d", number.written)


def _whole(written: str, is_cut: bool) -> re.Pattern[str]:
    words = written.lower().split()
    joined = _BETWEEN_WORDS.join(map(re.escape, words))
    plural = "(?:e?s)?" if written.isascii() and words[-1].isalpha() and written.islower() else ""
    before = r"(?:(?<![a-z\d])(?<![a-z\d][.@_+-])|(?<=\\[nt]))" * written[0].isascii()
    after = r"(?![a-z\d]|[.@_+-][a-z\d])" * (
        written[-1].isascii() and written[-1] != "@" and not is_cut
    )
    if re.search(r"\d \d", written):  # the groups of an account's number
        before, after = rf"{before}(?<!\d )", rf"{after}(?! \d)"
    return re.compile(before + joined + plural + after)
