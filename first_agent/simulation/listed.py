"""The tools that a system prompt lists. The simulated model knows of no others."""

import re
from typing import NamedTuple

from first_agent.events import Action

_LINE = re.compile(r"(?m)^[^\w\n]{0,8}(?:\d+[.、)] ?`?)?(\w+)[(（](.*?)[)）](?=[`:： ]|$)(.*)")
_PARAMETER = re.compile(r"(?:^|[,，]) ?([^\W\d]\w*)(?= ?(?:[:=,，]|$))")
_SIGHTS = re.compile(r"sight|attraction|\bvisit|景点|去处", re.IGNORECASE)
_WEATHER = re.compile(r"weather|天气", re.IGNORECASE)


class Listed(NamedTuple):
    name: str
    parameters: str
    description: str

    def call(self, needed: dict[str, str], **optional: str) -> Action:
        """A value goes under its usual name if that is listed, and else under the next free one."""
        is_unsaid = self.parameters in ("...", "…")
        names = [*needed, *optional] if is_unsaid else _PARAMETER.findall(self.parameters)
        free = (each for each in names if each not in needed | optional)
        given = {name if name in names else next(free, ""): x for name, x in needed.items()}
        given |= {name: value for name, value in optional.items() if value}
        return Action(self.name, {name: value for name, value in given.items() if name in names})


def listed_in(system_prompt: str) -> dict[str, Listed]:
    return {found[0]: Listed(*found) for found in _LINE.findall(system_prompt)}


def travel_tools(tools: dict[str, Listed]) -> tuple[Listed | None, Listed | None]:
    """The one for the weather and the one for sights, each by its name or else its description."""

    def best(words: re.Pattern[str], *but: Listed | None) -> Listed | None:
        others = [each for each in tools.values() if each not in but]
        named = [each for each in others if words.search(each.name)]
        return next(iter(named + [x for x in others if words.search(x.description)]), None)

    sights = best(_SIGHTS, *(each for each in tools.values() if _WEATHER.search(each.name)))
    return best(_WEATHER, sights), sights
