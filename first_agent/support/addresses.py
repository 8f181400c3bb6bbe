"""Find the web addresses in a text. The guard, the origins and the drawing all read them here.

linkify-it-py runs on through Chinese punctuation, and misses an address that follows Chinese.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from first_agent.support.patterns import compiled_when_used

_HAN = r"\u3040-\ud7af"
# What no address holds: spaces, quotes, the marks of a table or of code, and Chinese punctuation.
_NEVER = r"""\s"<>`\\^{|}\x00-\x1f\u2018-\u2026\u2190-\u303f\uff00-\uffef\U0001f000-\U0001faff"""
_PART = rf"[^{_NEVER}()\[\]]"
TARGET = r"(?i:https?)://(?:[^\s()]|\([^\s()]*\))+"
"""The target of a Markdown link, which needs no guess at where it ends."""
_ADDRESS = rf"""
      (?<=\]\() (?P<target>{TARGET}) (?=\))
    | (?<=<) (?P<enclosed>(?i:https?)://[^\s<>]+) (?=>)
    | (?<![A-Za-z])[A-Za-z]{{2,10}}://(?=\w)
      (?: (?![*][*]|~~|(?<![/=?])https?://) {_PART}
        | \({_PART}{{0,200}}\) | \[{_PART}{{0,200}}\](?!\() )+"""
_BARE = r"(?a:(?<![\w@./-])[\w-]{1,63}(?:\.[\w-]{1,63})+[!#-'*-;=?-Z_a-z~]*)"
_WITH_SCHEME = re.compile(_ADDRESS, re.VERBOSE)
_WITH_OR_WITHOUT = compiled_when_used(f"{_ADDRESS}|{_BARE}", re.VERBOSE)
# Chinese has no spaces. So it belongs to an address only where a part of the address begins with
# it, where it ends a date, or where the address plainly goes on after it.
_WORDS_BEGIN = compiled_when_used(
    rf"—|(?<=[A-Za-z\d.,;:!?)\]])(?<!//)(?!(?<=\d)[年月日])(?![{_HAN}]+[./_=&-][A-Za-z\d])[{_HAN}]"
)
_SENTENCE_ENDS = re.compile(r"(?:[.,;:!?'~*·–]|\[\d\d?\]){1,20}\Z")
_MOST_IN_DOUBT = 40  # characters


class Address(NamedTuple):
    at: int
    text: str
    doubtful_end: str = ""  # what follows it with no gap, such as a full stop

    @property
    def end(self) -> int:
        return self.at + len(self.text)

    def readings(self) -> list[str]:
        """A reader who knows the site may see that it is longer, as in /wiki/Apple_Inc."""
        return [self.text + self.doubtful_end[:n] for n in range(len(self.doubtful_end) + 1)]


def addresses_in(text: str, bare: bool = False) -> Iterator[Address]:
    """With `bare`, also those that have no https://, as people often write them."""
    for found in (_WITH_OR_WITHOUT if bare else _WITH_SCHEME).finditer(text):
        whole = found[0]
        if found["target"] or found["enclosed"]:
            yield Address(found.start(), whole)
            continue
        words = _WORDS_BEGIN.search(whole)
        address = _SENTENCE_ENDS.sub("", whole[: words.start()] if words else whole)
        yield Address(found.start(), address, whole[len(address) :][:_MOST_IN_DOUBT])


def without_addresses(text: str) -> str:
    """Each is blanked, so that all else keeps its place."""
    pieces, at = list[str](), 0
    for each in addresses_in(text) if "://" in text else ():
        pieces += text[at : each.at], "\0" * len(each.text)
        at = each.end
    return "".join(pieces) + text[at:]


def without_anchor(address: str) -> str:
    """What follows # is a place on the page. But on some sites, #/ or #! names the page itself."""
    return re.sub(r"#(?![/!].).*", "", address)


def page_of(address: str) -> str:
    """The same for each way of writing one page's address."""
    rest = re.sub(r"(?i)\Ahttps?://", "", without_anchor(address)).replace("&amp;", "&")
    host, slash, path = unquote(rest).rstrip("/").partition("/")
    return host.lower() + slash + path
