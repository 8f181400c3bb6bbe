"""Long worked examples, for models under 2B. Each file is a chat, turn by turn, as it is sent."""

import re
from pathlib import Path

from first_agent.events import Example, Tools
from first_agent.functions.descriptions import tool_lines
from first_agent.functions.signatures import resolve
from first_agent.support.context import current_language

_PRACTICE = Path(__file__).with_name("practice")
_ROLE = re.compile(r"^\[(?:user|assistant)\]\n", re.MULTILINE)


def long_examples(tools: Tools) -> list[Example]:
    """The tools' own stories, if those use exactly these tools. Otherwise a practice.

    Never both: a small model would follow the later kind, and use none of the other tools.
    """
    if not tools:
        return []
    if own := resolve(next(iter(tools.values()))).stories:
        stories = _read(own)
        called = {name for _, reply in stories for name in re.findall(r"Action: (\w+)\(", reply)}
        if called == tools.keys():
            return stories
    # The practice ends by naming the real tools, so that its own are not taken for them.
    *practice, (over, ready) = _read(_PRACTICE)
    return [*practice, (over.format(tools=tool_lines(tools)), ready.format(names=", ".join(tools)))]


def _read(stem: Path) -> list[Example]:
    text = stem.with_suffix(f".{current_language()}.txt").read_text(encoding="utf-8-sig")
    turns = [turn.strip() for turn in _ROLE.split(text)[1:]]
    return list(zip(turns[::2], turns[1::2], strict=True))
