"""Everything that users and models read, in English and Chinese, side by side."""

import re
from typing import NamedTuple

from first_agent.events import Language
from first_agent.support.context import current_language
from first_agent.support.patterns import compiled_when_used

HAN = compiled_when_used(r"[\u4e00-\u9fff]")
_KANA_OR_HANGUL = compiled_when_used(r"[\u3041-\u30fa\uac00-\ud7af]")
_ONLY_A_CALL = re.compile(r"\s*\w+\(.*\)\s*", re.ASCII)
_PLAIN_WORD = re.compile(r"(?<![A-Za-z])[a-z]+")
_GRAMMAR_WORD = re.compile(r"\b(?:in|is|the|for|of|to|at)\b")


class Text(NamedTuple):
    """One message. Calling it gives the version for the run in progress, with values filled in."""

    en: str
    zh: str

    @property
    def in_use(self) -> str:
        return self.zh if current_language() == "zh" else self.en

    def __call__(self, **values: object) -> str:
        return self.in_use.format(**values)


def language_of(text: str, otherwise: Language | None = None) -> Language:
    """A name in the other script does not change the language: "Is it raining in 北京?"."""
    if _ONLY_A_CALL.fullmatch(text):  # it has no words to judge by
        return "zh" if HAN.search(text) else otherwise or current_language()
    if text.isascii():  # "2", "OK" or "New York" may stand in a conversation in any language
        return otherwise if otherwise and not _is_a_sentence(text) else "en"
    if 4 * len(_KANA_OR_HANGUL.findall(text)) > len(HAN.findall(text)):
        return "en"  # whose prompt says to answer in the user's language
    if HAN.match(text.lstrip()):
        return "zh"
    english = 1.5 * len(_PLAIN_WORD.findall(text)) + 3 * len(_GRAMMAR_WORD.findall(text))
    return "zh" if len(HAN.findall(text)) > english else "en"


def _is_a_sentence(text: str) -> bool:
    words = [each for each in text.split() if re.fullmatch(r"[A-Za-z'’]+\W*", each)]
    has_grammar = any(map(str.islower, words)) or _GRAMMAR_WORD.search(text.lower())
    return len(words) > 3 or (len(words) > 1 and bool(has_grammar))
