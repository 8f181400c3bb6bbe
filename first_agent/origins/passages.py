"""One text that a model was given, and the values that stand in it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from first_agent.events import Origin
from first_agent.support.addresses import addresses_in, page_of, without_addresses
from first_agent.support.figures import Number, figures, spelt_numbers
from first_agent.support.references import AFTER_WORDS
from first_agent.support.text import one_line

AROUND = 80  # characters on each side of a value
_NO_FIGURE = re.compile(
    rf"""(?=[\da-fT\[【]) (?: {AFTER_WORDS}
      | ^\[ [^\]\n]{{1,200}}:(?:p\.)?\d+ \]        # a note's file and line
      | \b(?=\d*[a-f])[\da-f]{{12,}}\b             # a hash
      | (?<=-\d\d)T[\d:.+Z-]+ | \d\d?(?::\d\d)+    # a time of day
      | (?<="score":[ ])0\.\d{{4,}} )              # a search engine's rank
    """,
    re.VERBOSE | re.ASCII | re.MULTILINE,
)
_WORD = re.compile(r"([a-z]{3,5})[a-z]*|(?=([\u4e00-\u9fff]{2}))|(\d[\d.]*\d)")
_FULL_STOP = re.compile(r"[\n。！？]|[.!?] ")


@dataclass(eq=False)
class Passage:
    origin: Origin  # of any value in it, less the quote
    text: str
    addresses: tuple[str, ...] = ()  # or files, that it came from
    # A model's own words are no source, even when a result or a helper's request repeats them.
    model_wrote: Sequence["Passage"] = ()
    succeeded: bool = False  # such a call confirms its arguments: "Paid 75 euros."
    is_secondhand: bool = False  # a tool's code put it together, perhaps from other passages

    def at(self, place: int, length: int = 0) -> Origin:
        if self.origin.quote:  # it is the result of a sum
            return self.origin
        start, end = max(place - AROUND, 0), place + length + AROUND
        _, newline, line = self.text[start:place].rpartition("\n")
        after, next_line, _ = self.text[place + length : end].partition("\n")
        quote = one_line(line + self.text[place : place + length] + after, 4 * AROUND)
        quote = "…" * bool(start and not newline) + quote
        quote += "…" * (end < len(self.text) and not next_line)
        return replace(self.origin, quote=quote, source=self.address_at(place))

    def address_at(self, place: int) -> str:
        """Among several, the last one that the text names before this place."""
        if len(self.addresses) == 1:
            return self.addresses[0]
        named = [(self.text.rfind(x, 0, place + len(x)), len(x), x) for x in self.addresses]
        at, _, address = max(named, default=(-1, 0, ""))
        return address if at >= 0 else ""

    @cached_property
    def clean(self) -> str:
        """With the digits that are no figures blanked, so that all else keeps its place."""
        text = re.sub(r"\\[nt]", " \n", without_addresses(self.text))
        return _NO_FIGURE.sub(lambda found: "\0" * len(found[0]), text)

    @cached_property
    def numbers(self) -> list[Number]:
        """In a table, 3,149.99 may also be two cells."""
        found = list(figures(self.clean))
        return found + [x._replace(value=cell, parts=()) for x in found for cell in x.parts]

    @cached_property
    def in_words(self) -> list[Number]:
        return [Number("", at, value, 0, "", ()) for value, at in spelt_numbers(self.clean)]

    @cached_property
    def values(self) -> set[float]:
        return {abs(each.value) for each in (*self.numbers, *self.in_words)}

    def repeats(self, value: float) -> bool:
        return any(abs(value) in each.values for each in self.model_wrote)

    @cached_property
    def lowered(self) -> str:
        return "".join(x.lower()[0] for x in self.text) if "İ" in self.text else self.text.lower()

    @cached_property
    def pages(self) -> dict[str, int]:
        """People often leave the https:// out, and a model puts it in."""
        written = addresses_in(self.text, bare=self.origin.kind != "result")
        found = [(reading, each.at) for each in written for reading in each.readings()]
        found += [(each, max(self.text.find(each), 0)) for each in self.addresses]
        return {page_of(address): at for address, at in reversed(found)}

    def words_near(self, number: Number) -> set[str]:
        end = number.at + len(number.written)
        return words_in(self.clean[max(number.at - AROUND, 0) : end + AROUND])

    @cached_property
    def spread(self) -> Counter[str]:
        """In how many stretches of the text each word stands."""
        starts = range(0, len(self.clean), 2 * AROUND)
        return Counter(word for at in starts for word in words_in(self.clean[at : at + 2 * AROUND]))


def models_words(text: str) -> Passage:
    return Passage(Origin("model"), text)


def words_in(text: str) -> set[str]:
    """The first five letters of each word, each pair of Chinese characters, and each number."""
    return set(map("".join, _WORD.findall(text.lower())))


def sentence_at(text: str, at: int) -> str:
    before, after = text[max(at - AROUND, 0) : at], text[at : at + AROUND]
    return str(_FULL_STOP.split(before)[-1] + _FULL_STOP.split(after)[0])
