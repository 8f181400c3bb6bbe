"""Weather from wttr.in."""

import datetime
import re
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from first_agent.support.context import current_language
from first_agent.support.errors import ToolError
from first_agent.support.language import HAN
from first_agent.support.messages import ODD_REPLY
from first_agent.support.text import one_line
from first_agent.travel import messages as say
from first_agent.travel.report import Forecast, Report, place_name, sky_of
from first_agent.travel.services import Services, get_json

SERVICE = "wttr.in"
FORECAST_DAYS = 3
# wttr.in reads these as commands, and answers with Berlin or with the caller's own location.
_NOT_A_PLACE = re.compile(
    r"""  [ -~]{0,2} | \W* | [:@].* | line | page | files | subprocess | v2d | v2n | moon(?:@.*)?
        | .*\.(?:png|jpe?g|json) | \d+(?:\.\d+){3} | .{101,}""",
    re.VERBOSE | re.IGNORECASE,
)
_NOON = 4


def clean_name(city: str) -> str:
    """The name as it can be sent. Only the text after a slash would be looked up."""
    name = one_line(re.sub(r'[/+~"]', " ", city), 200).strip("' ")
    if _NOT_A_PLACE.fullmatch(name):
        raise ToolError(say.NOT_A_PLACE(city=one_line(city, 40)))
    return name


def fetch(city: str, services: Services) -> Report:
    query = {"format": "j1", "lang": "zh-cn"} if current_language() == "zh" else {"format": "j1"}
    url = f"{services.wttr_url}/{quote(city, safe='')}"
    return read_report(get_json(SERVICE, url, query, services.timeout))


def read_report(body: Any) -> Report:
    try:
        body = body.get("data", body)
        now = body["current_condition"][0]
        area = (body.get("nearest_area") or [{}])[0]
        place = place_name(*(_value(area, key) for key in ("areaName", "region", "country")))
        report = Report(place, _sky(now), float(now["temp_C"]), [])
    except (AttributeError, LookupError, TypeError, ValueError):
        raise ToolError(ODD_REPLY(service=SERVICE)) from None
    # A bad forecast does not spoil today's reading.
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        for day in body["weather"]:
            hours = day["hourly"]
            report.days.append(
                Forecast(
                    datetime.date.fromisoformat(day["date"]),
                    _sky(hours[min(_NOON, len(hours) - 1)]),
                    float(day["maxtempC"]),
                    float(day["mintempC"]),
                    max(int(hour.get("chanceofrain", 0)) for hour in hours),
                )
            )
    return report


def _sky(conditions: Any) -> str:
    english, by_code = _value(conditions, "weatherDesc"), sky_of(conditions.get("weatherCode"))
    if current_language() == "en":
        return english or by_code or say.UNKNOWN_SKY()
    # wttr.in leaves a sky in English if its table lacks those very words.
    chinese = (_value(conditions, key) for key in ("lang_zh-cn", "lang_zh", "lang_xx"))
    return next(filter(HAN.search, chinese), by_code or english or say.UNKNOWN_SKY())


def _value(entry: Any, key: str) -> str:
    return one_line(str((entry.get(key) or [{}])[0].get("value") or ""), 80)
