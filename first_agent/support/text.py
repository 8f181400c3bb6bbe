"""Make outside text safe to show and to store: no keys, no terminal controls, no floods."""

import functools
import json
import re
from typing import Any

# Shorter keys are stand-ins such as "ollama"; hiding those would damage ordinary words.
SHORTEST_REAL_KEY = 11
HIDDEN = "***"
_keys: set[str] = set()

_CONTROLS = re.compile(
    r"""
      \x1b\[ [0-?]{0,64} [ -/]{0,8} [@-~]            # colours and cursor moves
    | \x1b\] [^\x07\x1b\n]{0,512} (?:\x07|\x1b\\)    # window titles and links
    | [\x00-\x08\x0b-\x1f\x7f-\x9f]                  # every other control but tab and newline
    | [\u202a-\u202e\u2066-\u2069]                   # these reorder text on screen
    | [\ud800-\udfff]                                # half a character cannot be encoded
    """,
    re.VERBOSE,
)


def keep_secret(key: str | None, shortest: int = SHORTEST_REAL_KEY) -> None:
    """From now on, `redact` hides this key."""
    if key and len(key) >= shortest:
        _keys.add(key)


def is_usable_key(key: str) -> bool:
    """Anything else makes `requests` fail, with the key in its message."""
    return re.fullmatch(r"[!#-&(-~]*", key) is not None


def redact(text: str) -> str:
    for key in sorted(_keys, key=len, reverse=True):
        text = text.replace(key, HIDDEN)
        if "%" in text or "\\" in text or " " in key:
            text = _spellings(key).sub(HIDDEN, text)
    return text


@functools.lru_cache(maxsize=256)
def _spellings(key: str) -> re.Pattern[str]:
    """An error may quote a key as an address, JSON or repr spells it."""

    def spelt(char: str) -> str:
        if char.isascii() and char.isalnum():
            return char
        encoded = "".join(f"%(?:25)?{byte:02x}" for byte in char.encode("utf-8", "replace"))
        escaped = re.escape(json.dumps(char)[1:-1] if char != " " else "+")
        return rf"(?:\\?{re.escape(char)}|(?i:{encoded})|{escaped})"

    return re.compile("".join(map(spelt, key)))


def hides_start_of_key(text: str) -> int:
    """How many of its last characters may be the start of a key, or the whole of one."""
    sizes = (size for key in _keys for size in range(1, len(key) + 1) if text.endswith(key[:size]))
    return max(sizes, default=0)


def printable(text: str) -> str:
    return redact(_CONTROLS.sub("", text))


def printable_lines(text: str) -> str:
    """With every kind of line break as a newline."""
    return printable("\n".join(text.splitlines()))


def visible(text: str) -> str:
    """Spell out each character that a terminal would hide or obey, instead of removing it."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in redact(text))


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: max(limit - 1, 0)] + "…"


def one_line(text: str, limit: int) -> str:
    return clip(" ".join(printable(text).split()), limit)


def estimate_tokens(text: str) -> int:
    """Three English characters or one Chinese: a little more than most tokenizers count."""
    return len(text.encode("utf-8", "replace")) // 3 + 1


def join_surrogates(text: str) -> str:
    """JSON writes an emoji as two escapes, which can arrive apart. Put them back together."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def json_object(arguments: str) -> dict[str, Any] | None:
    try:
        given = json.loads(arguments.strip() or "{}")
    except (ValueError, RecursionError):
        return None
    return given if isinstance(given, dict) else None


def only_fence(text: str) -> str:
    """What is inside the text's one Markdown fence, if it has just one; or else the text."""
    parts = text.split("```")
    return parts[1].removeprefix("json").strip() if len(parts) == 3 else text
