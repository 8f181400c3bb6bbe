"""Tell a key from an ordinary value, by its name and by its shape."""

import functools
import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from first_agent.support.patterns import compiled_when_used
from first_agent.support.text import HIDDEN, SHORTEST_REAL_KEY, keep_secret

_SECRET_WORD = re.compile(
    r"""  (?: (?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL)S? | AUTHORIZATION
            | (?<![A-Z])PASS | _PWD | (?<![A-Z])[AS]K ) (?![A-Z])
        | AUTH\Z""",
    re.VERBOSE,
)
_KEY_OF_A_TABLE = re.compile(r"(?i)(?!.*(?:API|SECRET|ACCESS|PASS|TOKEN)).*_KEYS?")
_COLUMN_NAME = re.compile(r"[A-Za-z]{1,14}|\d{1,4}|[^ -~]")
_NAMES_AN_ID = re.compile(r"(?i)(?:\b|_)(?:ID|SHA\d*|HASH|COMMIT|MD5)\Z")
_PASSWORD_IN_ADDRESS = re.compile(r"://[^\s/:@]{0,200}:(?P<key>[^\s/\"']{1,200})@")
# name=value, "name": "value", environ["name"] = "value", --name value, or two neighbours in a list
# of arguments. In a notebook, each quote has a backslash before it.
_PAIR = compiled_when_used(
    r"""(?: (?<![\w-]) (?P<name>[A-Za-z_][\w-]{0,60}) (?:\\?["']\]?)? [ ]{0,9}[:=]
          | --(?P<flag>[\w-]{1,60}) (?:[ =]|",\s{0,40}) )
        (?= [ ]{0,9} (?P<quote>\\?["'])? (?:Bearer[ ]|Basic[ ])?
            (?P<key> (?: [^\s"'&,;()<>\[\]{}\\] | \\(?!["n]) ){6,4000} ) (?![\w(\[]) )""",
    re.VERBOSE,
)
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,9}-----(?P<key>[^-]{20,})")
# The services that our users sign up for begin their keys so, which tells one that has no name.
_MARKED_KEYS = [rf"{x}(?<![A-Za-z\d]{x})[-_A-Za-z\d]{{20,400}}" for x in ("sk-", "tvly-", "ms-")]


@functools.lru_cache(maxsize=1_024)
def names_a_secret(name: str) -> bool:
    """A word of the name ends in KEY or the like, as in AMAP_APIKEY but not SEARCH_KEYWORDS."""
    return bool(_SECRET_WORD.search(re.sub("(?<=[a-z])(?=[A-Z])", "_", name).upper()))


@functools.lru_cache(maxsize=1_024)
def keys_in(name: str, value: str) -> tuple[str, ...]:
    """The whole of a variable's value, or the keys that stand inside it, as in an address."""
    value = value.strip().removeprefix("Bearer ")
    is_a_column = _KEY_OF_A_TABLE.fullmatch(name) and _is_column_names(value)
    if (names_a_secret(name) and not is_a_column) or _is_unnamed_key(name, value):
        return (value,)
    passwords = [found["key"] for found in _PASSWORD_IN_ADDRESS.finditer(value)]
    # A short password may be an ordinary word, so it is known by what stands around it.
    short = [f":{each}@" for each in passwords if len(each) < SHORTEST_REAL_KEY]
    return (*(value[a:b] for a, b in _places_of_keys(value)), *map(unquote, passwords), *short)


def keep_secrets(variables: Mapping[str, str | None]) -> None:
    for name, value in list(variables.items()):
        for key in keys_in(name, value or ""):
            is_marked_off = key.startswith(":") and key.endswith("@")
            keep_secret(key, 0 if is_marked_off else SHORTEST_REAL_KEY)


def without_keys(text: str) -> str:
    """For a file, which may hold keys that no variable has told us of."""
    pieces, at = [], 0
    for start, end in sorted(_places_of_keys(text)):
        pieces += [text[at:start], HIDDEN] * (start >= at)
        at = max(at, end)
    return "".join(pieces) + text[at:]


def _places_of_keys(text: str) -> Iterator[tuple[int, int]]:
    for pattern in (_PASSWORD_IN_ADDRESS, _PRIVATE_KEY):
        yield from (found.span("key") for found in pattern.finditer(text))
    for marked in _MARKED_KEYS:  # one at a time, as a fixed beginning is far quicker to find
        yield from (x.span() for x in re.finditer(marked, text) if _is_generated(x[0], 16))
    may_have_pairs = any(mark in text for mark in ("=", ": ", '":', "--"))  # a big table has none
    for found in _PAIR.finditer(text) if may_have_pairs else ():
        name, value = found["name"] or found["flag"], found["key"]
        if "PASS" in name.upper() and names_a_secret(name):  # a person chose it, in any shape
            is_key = bool(found["quote"] or re.search(r"\d", value))
        elif names_a_secret(name):  # the "key" of a record is an id, which is shorter
            is_key = _is_generated(value, 16 if name.lower().endswith("key") else 12)
            is_key |= name.isupper() and bool(found["quote"]) and bool(keys_in(name, value))
        else:
            is_key = name.isupper() and _is_unnamed_key(name, value)
        if is_key and not value.startswith("$"):
            yield found.span("key")


def _is_unnamed_key(name: str, value: str) -> bool:
    return _is_generated(value, 20) and not _NAMES_AN_ID.search(name)


def _is_column_names(value: str) -> bool:
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+|[^ -~]|[^_, ]", value)
    return (
        len(words) <= 12
        and all(map(_COLUMN_NAME.fullmatch, words))
        and not _is_generated(value, 12)
    )


def _is_generated(value: str, least: int) -> bool:
    """Letters and digits are mixed in a long run, as no word, path or model's name mixes them."""
    if not re.fullmatch(r"[A-Za-z\d][\w.+/=-]*", value, re.ASCII):
        return False
    runs = [value] if re.fullmatch(r"(?:\w+-)?[\da-f]{8}(?:-[\da-f]{4,12}){4}", value) else []
    runs += re.findall(rf"[A-Za-z\d]{{{least},}}", value)
    return any(re.search(r"\d-?[A-Za-z]|(?:[a-z][A-Z].{0,2}){4}", each) for each in runs)
