"""The weather tool: wttr.in first, and Open-Meteo if that fails or does not reach the day."""

import time
from functools import partial

from first_agent.events import Notice
from first_agent.functions.calling import cite
from first_agent.support.context import announce
from first_agent.support.errors import ToolError
from first_agent.support.messages import RUN_DOCTOR, TOO_SLOW
from first_agent.support.network import with_retries
from first_agent.support.rehearsal import simulated_in_rehearsal
from first_agent.travel import messages as say
from first_agent.travel import open_meteo, wttr
from first_agent.travel.days import date_of, read_days
from first_agent.travel.marks import weather_tool
from first_agent.travel.report import describe
from first_agent.travel.services import TRIES, PlaceNotFound, current_services


@weather_tool
@simulated_in_rehearsal
def get_weather(city: str, day: str = "today") -> str:
    """Weather of a city. day: "today" (right now), "all day", "tomorrow", "day after tomorrow",
    or within 16 days "YYYY-MM-DD" or "YYYY-MM-DD to YYYY-MM-DD".

    中文：查城市的天气。day 可填 "today"（此刻）、"全天"、"明天"、"后天"，
    或 16 天内的 "YYYY-MM-DD"、"YYYY-MM-DD to YYYY-MM-DD"。
    """
    name, days, services = wttr.clean_name(city), read_days(day), current_services()
    deadline = time.monotonic() + services.timeout
    first, partly = None, ""
    if date_of(days[-1]) < date_of(wttr.FORECAST_DAYS):
        try:
            # Half the time, so that a wttr.in that hangs leaves some for the second source.
            late = ToolError(TOO_SLOW(service=wttr.SERVICE))
            report = with_retries(
                partial(wttr.fetch, name, services), TRIES, services.timeout / 2, late
            )
            partly = describe(name, report, days)
            # Where it is still yesterday, its three days end one sooner than ours.
            if not days[1:] or date_of(days[-1]) <= report.days[-1].date:
                return partly
        except ToolError as error:
            first = error
            announce(Notice(say.FALLING_BACK(why=error)))
    try:
        late = ToolError(TOO_SLOW(service=open_meteo.SERVICE))
        fetch = partial(open_meteo.fetch, name, services)
        report = with_retries(fetch, TRIES, deadline - time.monotonic(), late)
    except ToolError as second:
        if partly:
            return partly
        if isinstance(first, PlaceNotFound):  # Open-Meteo knows too few spellings to show that
            raise ToolError(say.PLACE_NOT_FOUND(city=name)) from None
        why = say.NO_WEATHER(why=f"{first or ''} {second}".strip())
        if isinstance(second, PlaceNotFound):
            raise ToolError(why + say.NAME_IT_SO()) from None
        fix = RUN_DOCTOR(names="WTTR_BASE_URL, OPEN_METEO_BASE_URL")
        raise ToolError(why).with_fix(fix) from None
    cite(open_meteo.HOME_PAGE)
    return describe(name, report, days) + say.OPEN_METEO_CREDIT()
