"""Installed fonts that have every character of a chart. A missing one would be drawn as a box."""

from collections.abc import Iterator
from contextlib import suppress

from first_agent.support.errors import ToolError
from first_agent.support.text import printable
from first_agent.toolsets.tables import messages as say

_PREFERRED = (
    *("DejaVu Sans", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB"),
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "WenQuanYi Micro Hei", "SimHei"),
)


def families_for(text: str) -> list[str]:
    from matplotlib import font_manager

    missing, families = set("".join(printable(text).split())) | {"0"}, []
    for family in _installed():
        path = font_manager.findfont(font_manager.FontProperties(family=[family]))
        font = font_manager.get_font(path)
        if found := {each for each in missing if font.get_char_index(ord(each))}:
            families.append(family)
            if not (missing := missing - found):
                return families
    told = say.NO_FONT(characters="".join(sorted(missing)[:10]))
    raise ToolError(told).with_fix(say.INSTALL_A_FONT())


def _installed() -> Iterator[str]:
    """The preferred ones first. matplotlib's own list lacks any font that was installed since."""
    from matplotlib import font_manager

    known = font_manager.fontManager
    yield from (each for each in _PREFERRED if each in known.get_font_names())
    for path in set(font_manager.findSystemFonts()) - {each.fname for each in known.ttflist}:
        with suppress(OSError, RuntimeError, NotImplementedError):
            known.addfont(path)
    # "Last Resort" has every character, and draws each as a box.
    names = {
        each for each in known.get_font_names() if "lastresort" not in each.lower().replace(" ", "")
    }
    yield from sorted(names, key=lambda each: (each not in _PREFERRED, each))
