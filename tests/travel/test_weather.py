import datetime
import re

import pytest
import requests
import responses

from first_agent import ToolError
from first_agent.events import Cited
from first_agent.support.context import running
from first_agent.travel.services import Services
from first_agent.travel.weather import get_weather
from helpers import forever, hangs, raw, wttr_body

WTTR = re.compile(r"https://wttr\.in/.*")
PLACES = "https://geocoding-api.open-meteo.com/v1/search"
FORECAST = "https://api.open-meteo.com/v1/forecast"
MATCHED = " (Place matched: Pudong, Shanghai, China)"


@pytest.fixture
def web():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield mock


def in_days(count):
    return datetime.date.today() + datetime.timedelta(count)


@pytest.mark.parametrize("body", [wttr_body(), {"data": wttr_body()}])
def test_today_is_the_current_reading(web, body):
    web.get(WTTR, json=body)
    assert get_weather("Shanghai") == "Shanghai now: 14°C, Light rain." + MATCHED


def test_chinese_asks_for_zh_cn(web):
    web.get(WTTR, json=wttr_body("-0"))
    with running("zh"):
        assert get_weather("上海").startswith("上海当前天气：小雨，气温0摄氏度。匹配到的地点：")
    assert web.calls[0].request.params == {"format": "j1", "lang": "zh-cn"}


@pytest.mark.parametrize(
    ("day", "start"),
    [
        ("Tomorrow morning", "Bern tomorrow: high 21°C, low 11°C, Light rain. Chance of rain 70%."),
        (str(in_days(1)), "Bern tomorrow: high 21°C"),
        (f"{in_days(1).month}月{in_days(1).day}日", "Bern tomorrow: high 21°C"),
        (in_days(2).strftime("%A"), "Bern the day after tomorrow: high 22°C"),
        ("后天", "Bern the day after tomorrow: high 22°C"),
        ("all day", "Bern now: 14°C, Light rain. Bern today: high 20°C"),
    ],
)
def test_forecasts(web, day, start):
    web.get(WTTR, json=wttr_body())
    assert get_weather("Bern", day).startswith(start)


@pytest.mark.parametrize("day", ["next week", "大后天", str(in_days(3)), str(in_days(-1)), "9"])
def test_other_days_are_refused(web, day):
    web.get(WTTR, json=wttr_body())
    with pytest.raises(ToolError, match="today, tomorrow and the day after"):
        get_weather("Bern", day)


@pytest.mark.parametrize(
    "city", ["", " ", "..", "LA", "~LA", ":help", "@a.example", "moon", "page", "a.png", "10.0.0.1"]
)
def test_names_that_wttr_would_misread_are_never_sent(web, city):
    with pytest.raises(ToolError, match="full name"):
        get_weather(city)
    assert not web.calls


def test_a_name_stays_text_in_the_url(web):
    web.get(WTTR, json=wttr_body())
    get_weather("A/B & C? #7")
    assert web.calls[0].request.url == "https://wttr.in/A%20B%20%26%20C%3F%20%237?format=j1"


@pytest.mark.parametrize(
    "fault",
    [
        {"status": 500, "body": "location not found"},
        {"status": 503, "body": "Sorry, we are running out of queries"},
        {"body": "Unknown location; please try ~1,2"},
        {"json": {"current_condition": None}},
        {"json": []},
        {"body": requests.exceptions.SSLError()},
    ],
)
def test_open_meteo_steps_in_and_is_credited(web, fault):
    web.get(WTTR, **fault)
    village = {"name": "北京", "latitude": 1, "longitude": 1}
    capital = {**village, "latitude": 40, "population": 9, "country": "中国"}
    web.get(PLACES, json={"results": [village, capital]})
    web.get(FORECAST, json={"current": {"temperature_2m": 17.7, "weather_code": 2}})
    heard = []
    with running(listener=heard.append):
        assert get_weather("北京") == (
            "北京 now: 17.7°C, Partly cloudy. (Place matched: 北京, 中国)"
            " (Weather data by Open-Meteo.com)"
        )
    assert web.calls[-1].request.params["latitude"] == "40"
    assert Cited("https://open-meteo.com/") in heard


def test_an_unknown_place_is_named_and_not_retried(web):
    wttr = web.get(WTTR, status=500, body="location not found")
    web.get(PLACES, json={})
    with pytest.raises(ToolError, match="could not find a place called Nowhere"):
        get_weather("Nowhere")
    assert wttr.call_count == 1


@pytest.mark.parametrize("fault", [hangs, forever(b" "), raw(b" " * 9_000_000)])
def test_slow_and_huge_replies_end(server, fault):
    server.weather = fault
    services = Services(server.url, server.url, server.url, timeout=0.3)
    with pytest.raises(ToolError, match="unavailable"):
        get_weather("Bern", _services=services)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_large_city_beats_a_namesake_whatever_its_accents_or_translation(web, language):
    web.get(WTTR, status=403)
    towns = [("Malaga", 900), ("Málaga", 570_000), ("Malagasy Town", 900_000)]
    found = [{"name": name, "population": n, "latitude": n, "longitude": 0} for name, n in towns]
    web.get(PLACES, json={"results": found})
    web.get(FORECAST, json={"current": {"temperature_2m": 20}})
    with running(language):
        assert "Málaga" in get_weather("Malaga")
    assert "language=en" in web.calls[1].request.url
