"""Weather from Open-Meteo, for when wttr.in fails."""

import datetime
import unicodedata
from contextlib import suppress
from typing import Any

from first_agent.support.errors import ToolError
from first_agent.support.language import HAN
from first_agent.travel import messages as say
from first_agent.travel.report import DAYS_AHEAD, Forecast, Report, place_name
from first_agent.travel.services import PlaceNotFound, Services, get_json

SERVICE = "Open-Meteo"
HOME_PAGE = "https://open-meteo.com/"
_DAILY = (
    "weather_code",
    "temperature_2m_max",
    "temperature_2m_min",
    "precipitation_probability_max",
)
_ODD_SHAPE = (AttributeError, LookupError, TypeError, ValueError)


def fetch(city: str, services: Services) -> Report:
    try:
        place = _find(city, services)
        query = {
            "latitude": place["latitude"],
            "longitude": place["longitude"],
            "timezone": "auto",
            "forecast_days": DAYS_AHEAD + 1,
            "current": "temperature_2m,weather_code",
            "daily": ",".join(_DAILY),
        }
        body = get_json(SERVICE, f"{services.forecast_url}/v1/forecast", query, services.timeout)
        name = place_name(place.get("name"), place.get("admin1"), place.get("country"))
        return _read_report(name, body)
    except _ODD_SHAPE:
        raise ToolError(say.ODD_REPLY(service=SERVICE)) from None


def _find(city: str, services: Services) -> Any:
    """The largest place of that name: the service may list villages ahead of a capital."""
    name, _, region = (part.strip() for part in city.replace("，", ",").partition(","))
    chinese = bool(
        HAN.search(name)
    )  # the language decides which names are searched, and given back
    spellings = [name.removesuffix("市"), name.removesuffix("市") + "市"] if chinese else [name]
    places: list[Any] = []
    for spelling in spellings:
        query = {"name": spelling, "count": 10, "language": "zh" if chinese else "en"}
        url = f"{services.geocoding_url}/v1/search"
        places += get_json(SERVICE, url, query, services.timeout).get("results") or []
    if not places:
        raise PlaceNotFound(SERVICE)

    def rank(place: Any) -> tuple[bool, bool, int]:
        regions = (_folded(str(place.get(key))) for key in ("admin1", "country", "country_code"))
        exact = _folded(place["name"]) in map(_folded, spellings)
        return _folded(region) in regions, exact, place.get("population") or 0

    return max(places, key=rank)


def _folded(name: str) -> str:
    """The search ignores accents, so Bogota is an exact name for Bogotá."""
    letters = unicodedata.normalize("NFD", name.lower())
    return "".join(each for each in letters if not unicodedata.combining(each))


def _read_report(place: str, body: Any) -> Report:
    now = body["current"]
    report = Report(place, _sky(now.get("weather_code")), float(now["temperature_2m"]), [])
    with suppress(*_ODD_SHAPE):  # a value may be null; today's reading stands
        columns = (body["daily"][name] for name in ("time", *_DAILY))
        for date, code, high, low, rain in zip(*columns, strict=True):
            day = datetime.date.fromisoformat(date)
            report.days.append(Forecast(day, _sky(code), float(high), float(low), rain))
    return report


def _sky(code: int | None) -> str:
    return next((sky for codes, sky in say.WMO_SKIES if code in codes), say.UNKNOWN_SKY)()
