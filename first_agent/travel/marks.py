"""What the travel tools tell the long examples and the answer check about themselves.

In the stories, a small model fills in a form more reliably than it reasons. So the first Thought
has three slots, and the second repeats the last of them, which keeps the model to its plan. It
follows the majority and leans towards the last story, so those that search alternate with those
that do not, and one that needs no tool never comes late.
"""

from pathlib import Path

from first_agent.functions.marks import F, mark
from first_agent.support.rehearsal import current_rehearsal
from first_agent.travel.services import current_services

_STORIES = Path(__file__).with_name("stories")
# Chinese has no capitals, so a sight is known by its ending.
_SIGHT = r"[\u4e00-\u9fff]{2}(?:博物[馆院]|[美科纪][术技念]馆|[公物]园|[寺庙陵塔宫湖])"


def _time_limit() -> float:
    return 0 if current_rehearsal().tools else current_services().timeout


def weather_tool(tool: F) -> F:
    return mark(tool, read_only=True, is_trusted=True, stories=_STORIES, gives_up_after=_time_limit)


def sights_tool(tool: F) -> F:
    return mark(tool, read_only=True, stories=_STORIES, names=_SIGHT, gives_up_after=_time_limit)
