"""Simulated travel tools: made-up weather, no network. Edit a city and run the demo again."""

import datetime
import inspect
import re
from collections.abc import Callable, Sequence

from first_agent.events import Tool
from first_agent.functions.marks import mark
from first_agent.support.errors import ToolError
from first_agent.support.language import Text
from first_agent.support.rehearsal import simulated_in_rehearsal
from first_agent.travel import attraction, weather
from first_agent.travel import messages as say
from first_agent.travel.cities import CITIES, City
from first_agent.travel.days import FORECAST_DAYS, read_days
from first_agent.travel.marks import sights_tool, weather_tool
from first_agent.travel.report import Forecast, Report, describe

_NEEDS_SHELTER = re.compile(
    r"rain|drizzle|shower|snow|storm|fog|indoor|[雨雪雾雷]|室内", re.IGNORECASE
)
_UNWANTED = re.compile(r"(?:\bnot?\b|\bwithout\b|不)[^,;，；]*", re.IGNORECASE)


def sights_for(city: City, sky: str) -> Text:
    return city.indoors if _NEEDS_SHELTER.search(sky) else city.outdoors


def simulated_tools(
    cities: Sequence[City], says_place: bool = False, invent: Callable[[str], City] | None = None
) -> dict[str, Tool]:
    """Tools with the same signatures and wording as the real ones, for a world of `cities`."""

    def find(name: str) -> City:
        for city in cities:
            if any(spelling.lower() in name.lower() for spelling in city.name):
                return city
        if invent:
            return invent(name)
        raise ToolError(say.PLACE_NOT_FOUND(city=name))

    @weather_tool
    def get_weather(city: str, day: str = "today") -> str:
        place, today = find(city), datetime.date.today()
        days = [
            Forecast(
                today + datetime.timedelta(ahead), place.sky_on(ahead)(), *place.range_on(ahead)
            )
            for ahead in range(FORECAST_DAYS)
        ]
        report = Report(place.name() if says_place else "", place.sky(), place.temperature, days)
        asked = read_days(day)
        return describe(place.name(), report, asked) + (say.MADE_UP() if asked[1:] else "")

    @sights_tool
    def get_attraction(city: str, weather: str, wish: str = "") -> str:
        place = find(city)
        sights = sights_for(place, weather)().split("|")
        unwanted = " ".join(_UNWANTED.findall(wish)).lower()
        sights = [each for each in sights if each.removeprefix("the ").lower() not in unwanted]
        if not sights:
            raise ToolError(say.NO_SIGHTS(city=place.name()))
        *others, last = sights
        listed = say.LIST_COMMA().join(others) + say.LIST_AND() + last if others else last
        summary = (say.SIGHTS if others else say.SIGHT)(city=place.name(), sights=listed)
        facts = [say.FACTS(sight=each, price=5 * len(each)) for each in sights if wish]
        return "\n".join([summary, *facts])

    for tool in (get_weather, get_attraction):
        mark(tool, gives_up_after=None)  # they call no service, and so read no setting
    get_weather.__doc__ = inspect.getdoc(weather.get_weather)
    get_attraction.__doc__ = inspect.getdoc(attraction.get_attraction)
    return {"get_weather": get_weather, "get_attraction": get_attraction}


DEMO_WORLD = simulated_tools(CITIES)
SIMULATED_TOOLS = {name: simulated_in_rehearsal(tool) for name, tool in DEMO_WORLD.items()}
