"""The weather tool: wttr.in first, Open-Meteo if that fails."""

import time
from functools import partial

from first_agent.events import Cited, Notice
from first_agent.support.context import announce
from first_agent.support.errors import ToolError
from first_agent.support.network import with_retries
from first_agent.travel import messages as say
from first_agent.travel import open_meteo, wttr
from first_agent.travel.marks import weather_tool
from first_agent.travel.report import describe, read_day
from first_agent.travel.services import PUBLIC, TRIES, PlaceNotFound, Services


@weather_tool
def get_weather(city: str, day: str = "today", *, _services: Services = PUBLIC) -> str:
    """Weather of a city. day: "today" (right now), "all day", "tomorrow", "day after tomorrow".

    中文：查城市的天气。day 可填 "today"（此刻）、"全天"、"明天"、"后天"。
    """
    name, when = wttr.clean_name(city), read_day(day)
    deadline = time.monotonic() + _services.timeout
    try:
        # Half the time, so that a wttr.in that hangs leaves some for the second source.
        late = ToolError(say.TOO_SLOW(service=wttr.SERVICE))
        report = with_retries(
            partial(wttr.fetch, name, _services), TRIES, _services.timeout / 2, late
        )
    except ToolError as error:
        first = error
    else:
        return describe(name, report, when)

    unknown = isinstance(first, PlaceNotFound)
    announce(Notice(say.FALLING_BACK(why=say.WTTR_NOT_FOUND() if unknown else first)))
    try:
        late = ToolError(say.TOO_SLOW(service=open_meteo.SERVICE))
        fetch = partial(open_meteo.fetch, name, _services)
        report = with_retries(fetch, TRIES, deadline - time.monotonic(), late)
    except ToolError as second:
        if unknown or isinstance(second, PlaceNotFound):
            raise ToolError(say.PLACE_NOT_FOUND(city=name)) from None
        raise ToolError(say.NO_WEATHER(first=first, second=second)) from None
    announce(Cited(open_meteo.HOME_PAGE))
    return describe(name, report, when) + say.OPEN_METEO_CREDIT()
