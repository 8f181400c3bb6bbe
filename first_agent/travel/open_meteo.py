"""Weather from Open-Meteo, for later days and for when wttr.in fails."""

import datetime
import unicodedata
from contextlib import suppress
from typing import Any

from first_agent.support.errors import ToolError
from first_agent.support.language import HAN
from first_agent.support.messages import ODD_REPLY
from first_agent.travel import messages as say
from first_agent.travel.days import FORECAST_DAYS
from first_agent.travel.report import Forecast, Report, place_name, sky_of
from first_agent.travel.services import PlaceNotFound, Services, get_json

SERVICE = "Open-Meteo"
HOME_PAGE = "https://open-meteo.com/"
_DAILY = (
    "weather_code",
    "temperature_2m_max",
    "temperature_2m_min",
    "precipitation_probability_max",
)
_COUNTRY_CODES = {"USA": "US", "UK": "GB"}
_ODD_SHAPE = (AttributeError, LookupError, TypeError, ValueError)


def fetch(city: str, services: Services) -> Report:
    try:
        place = _find(city, services)
        query = {
            "latitude": place["latitude"],
            "longitude": place["longitude"],
            "timezone": "auto",
            "forecast_days": FORECAST_DAYS,
            "current": "temperature_2m,weather_code",
            "daily": ",".join(_DAILY),
        }
        body = get_json(SERVICE, f"{services.forecast_url}/v1/forecast", query, services.timeout)
        name = place_name(place.get("name"), place.get("admin1"), place.get("country"))
        return _read_report(name, body)
    except _ODD_SHAPE:
        raise ToolError(ODD_REPLY(service=SERVICE)) from None


def _find(city: str, services: Services) -> Any:
    """The service matches one name alone, so "Kyoto Japan" is tried as Kyoto in Japan too."""
    name, *rest = (part.strip() for part in city.replace("，", ",").split(","))
    regions, words = list(filter(None, rest)), name.split()
    cuts = range(len(words) - 1, max(len(words) - 4, 0), -1)
    split = ((" ".join(words[:cut]), [" ".join(words[cut:]), *regions]) for cut in cuts)
    for town, areas in ((name, regions), *split):
        if place := _inside(town, areas, services):
            return place
    raise PlaceNotFound(say.NOT_KNOWN_TO(service=SERVICE))


def _inside(name: str, regions: list[str], services: Services) -> Any:
    """The best match in the nearest region that was named. A namesake elsewhere is no match."""
    places = _search(name, regions, services)
    if not regions:
        # The service has one Chinese name for a place, so 东京 finds a hamlet and not Tokyo.
        return next((x for x in places if x.get("population") or not HAN.search(name)), None)
    if near := [each for each in places if _is_in(each, regions[0])]:
        return near[0]
    # Only the service knows the short names of regions, as in "Naples, FL".
    filtered = _search(name, regions, services, f", {regions[0]}") if places else []
    return filtered[0] if filtered else None


def _search(name: str, regions: list[str], services: Services, area: str = "") -> list[Any]:
    """The best match first. The service itself may list villages ahead of a capital."""
    is_chinese = HAN.search(name)  # the language decides which names are searched, and given back
    endings = ("", "市", "区") if regions else ("", "市")
    spellings = [name.removesuffix("市") + each for each in endings] if is_chinese else [name]
    places: list[Any] = []
    for spelling in spellings:
        count, language = 100 if regions else 10, "zh" if is_chinese else "en"
        query = {"name": spelling + area, "count": count, "language": language}
        url = f"{services.geocoding_url}/v1/search"
        places += get_json(SERVICE, url, query, services.timeout).get("results") or []

    def rank(place: Any) -> tuple[int, bool, int]:
        is_exact = _folded(place["name"]) in map(_folded, spellings)
        return sum(_is_in(place, each) for each in regions), is_exact, place.get("population") or 0

    return sorted(places, key=rank, reverse=True)


def _is_in(place: Any, region: str) -> bool:
    """北京 and 北京市 are one region."""
    keys = ("admin1", "admin2", "admin3", "country", "country_code")
    around = (_folded(str(place[key])).rstrip("省市区县") for key in keys if key in place)
    return _folded(_COUNTRY_CODES.get(region.upper(), region)).rstrip("省市区县") in around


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
    return sky_of(code) or say.UNKNOWN_SKY()
