"""Simulated travel tools: made-up weather, no network. Edit a city and run the demo again."""

import datetime
import inspect
import re
from collections.abc import Sequence

from first_agent.events import Tool
from first_agent.support.errors import ToolError
from first_agent.support.language import Text
from first_agent.travel import attraction, weather
from first_agent.travel import messages as say
from first_agent.travel.cities import CITIES, City
from first_agent.travel.marks import sights_tool, weather_tool
from first_agent.travel.report import Forecast, Report, describe, read_day

_NEEDS_SHELTER = re.compile(
    r"rain|drizzle|shower|snow|storm|fog|indoor|[雨雪雾雷]|室内", re.IGNORECASE
)


def sights_for(city: City, sky: str) -> Text:
    return city.indoors if _NEEDS_SHELTER.search(sky) else city.outdoors


def simulated_tools(cities: Sequence[City], says_place: bool = False) -> dict[str, Tool]:
    """Tools with the same signatures and wording as the real ones, for a world of `cities`."""

    def find(name: str) -> City:
        for city in cities:
            if any(spelling.lower() in name.lower() for spelling in city.name):
                return city
        raise ToolError(say.PLACE_NOT_FOUND(city=name))

    @weather_tool
    def get_weather(city: str, day: str = "today") -> str:
        place, today = find(city), datetime.date.today()
        days = [
            Forecast(
                today + datetime.timedelta(ahead), place.sky_on(ahead)(), *place.range_on(ahead)
            )
            for ahead in range(3)
        ]
        report = Report(place.name() if says_place else "", place.sky(), place.temperature, days)
        return describe(place.name(), report, read_day(day))

    @sights_tool
    def get_attraction(city: str, weather: str) -> str:
        place = find(city)
        *others, last = sights_for(place, weather)().split("|")
        listed = say.LIST_COMMA().join(others) + say.LIST_AND() + last if others else last
        return (say.SIGHTS if others else say.SIGHT)(city=place.name(), sights=listed)

    get_weather.__doc__ = inspect.getdoc(weather.get_weather)
    get_attraction.__doc__ = inspect.getdoc(attraction.get_attraction)
    return {"get_weather": get_weather, "get_attraction": get_attraction}


SIMULATED_TOOLS = simulated_tools(CITIES)
