import datetime
import json
import re

import pytest
import requests
import responses

from first_agent import ToolError
from first_agent.events import Cited
from first_agent.support.context import running
from first_agent.travel.days import read_days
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


def dated(count):
    return f"({in_days(count):%A} {in_days(count)})"


@pytest.mark.parametrize(
    ("day", "start"),
    [
        ("Tomorrow morning", f"Bern tomorrow {dated(1)}: high 21°C, low 11°C, Light rain. Chance"),
        (str(in_days(1)), f"Bern tomorrow {dated(1)}: high 21°C"),
        (f"{in_days(1).month}月{in_days(1).day}日", f"Bern tomorrow {dated(1)}: high 21°C"),
        (in_days(2).strftime("%A"), f"Bern the day after tomorrow {dated(2)}: high 22°C"),
        ("后天", f"Bern the day after tomorrow {dated(2)}: high 22°C"),
        ("all day", f"Bern now: 14°C, Light rain. Bern today {dated(0)}: high 20°C"),
    ],
)
def test_forecasts(web, day, start):
    web.get(WTTR, json=wttr_body())
    assert get_weather("Bern", day).startswith(start)


def sixteen_days(web, *places):
    """The high is 10°C today, and one degree more each day."""
    found = [{"name": "Bern", "longitude": 0, "latitude": 0, **each} for each in places or [{}]]

    def search(request):
        alike = [each for each in found if each["name"] == request.params["name"]]
        return 200, {}, json.dumps({"results": alike})

    daily = {
        "time": [str(in_days(n)) for n in range(16)],
        "weather_code": [0] * 16,
        "temperature_2m_max": list(range(10, 26)),
        "temperature_2m_min": [2] * 16,
        "precipitation_probability_max": [None] * 16,
    }
    web.add_callback("GET", PLACES, search)
    web.get(FORECAST, json={"current": {"temperature_2m": 5}, "daily": daily})


@pytest.mark.parametrize(
    ("day", "highs"),
    [
        (str(in_days(9)), [19]),
        ("大后天", [13]),
        (f"{in_days(7)} to {in_days(9)}", [17, 18, 19]),
        (f"{in_days(7)}/{in_days(8)}", [17, 18]),
        (f"明天到{in_days(3).month}月{in_days(3).day}日", [11, 12, 13]),
        ("next week", [17 - in_days(0).weekday() + n for n in range(7)]),
        ("下周三", [19 - in_days(0).weekday()]),
    ],
)
def test_later_days_and_spans_come_from_open_meteo(web, day, highs):
    sixteen_days(web)
    assert list(map(int, re.findall(r"high (\d+)", get_weather("Bern", day)))) == highs


def test_a_span_past_the_end_gives_what_there_is_and_says_where_it_ends(web):
    sixteen_days(web)
    text = get_weather("Bern", f"{in_days(15)} to {in_days(400)}")
    assert f"Bern {dated(15)}: high 25°C" in text and f"ends on {in_days(15)}" in text


@pytest.mark.parametrize("day", ["next month", str(in_days(17)), str(in_days(-2)), "2031-02-30"])
def test_other_days_are_refused_with_how_far_it_goes(web, day):
    with pytest.raises(ToolError, match=f"today to {in_days(15)}"):
        get_weather("Bern", day)


@pytest.mark.parametrize(
    ("city", "matched"),
    [
        ("Paris, Texas, United States", "Paris, Texas, United States"),
        ("Paris Texas", "Paris, Texas, United States"),
        ("Paris", "Paris, France"),
        ("通州，北京", "通州, 北京市"),
    ],
)
def test_the_region_picks_the_place(web, city, matched):
    web.get(WTTR, status=403)
    sixteen_days(
        web,
        {"name": "Paris", "country": "France", "population": 9},
        {"name": "Paris", "admin1": "Maine", "country": "United States", "population": 2},
        {"name": "Paris", "admin1": "Texas", "country": "United States"},
        {"name": "通州", "admin1": "江苏", "population": 9},
        {"name": "通州", "admin1": "北京市"},
    )
    assert f"(Place matched: {matched})" in get_weather(city)


def test_a_name_that_only_the_second_source_lacks_is_not_called_unknown(web):
    web.get(WTTR, status=403)
    sixteen_days(web)
    with pytest.raises(ToolError, match=r"unavailable.*Town, Region"):
        get_weather("Mount Fuji")


def test_a_sky_that_was_left_in_english_is_translated_by_its_code(web):
    now = {"temp_C": "9", "weatherCode": "296", "lang_zh-cn": [{"value": "Light Rain, Mist"}]}
    web.get(WTTR, json={"current_condition": [now]})
    with running("zh"):
        assert get_weather("上海") == "上海当前天气：小雨，气温9摄氏度"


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
def test_slow_and_huge_replies_end(server, fault, monkeypatch):
    server.weather = fault
    monkeypatch.setenv("TOOL_TIMEOUT", "0.3")
    with pytest.raises(ToolError, match="unavailable"):
        get_weather("Bern")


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


def serve_places(web, places):
    """`places` gives the results for each name that the service knows."""

    def search(request):
        found = [
            {"latitude": 1, "longitude": 1, **x} for x in places.get(request.params["name"], ())
        ]
        return 200, {}, json.dumps({"results": found})

    daily = {"time": [str(in_days(n - 1)) for n in range(16)], "weather_code": [0] * 16}
    daily |= dict.fromkeys(("temperature_2m_max", "temperature_2m_min"), [9] * 16)
    daily["precipitation_probability_max"] = [0] * 16
    web.add_callback("GET", PLACES, search)
    web.get(FORECAST, json={"current": {"temperature_2m": 9}, "daily": daily})


def test_a_short_region_is_left_to_the_service(web):
    italy, florida = ({"name": "Naples", "admin1": each} for each in ("Campania", "Florida"))
    serve_places(web, {"Naples": [italy, florida], "Naples, FL": [florida]})
    assert "Florida" in get_weather("Naples, FL", str(in_days(5)))


@pytest.mark.parametrize("city", ["东京, 日本", "东京"])
def test_a_namesake_is_not_given_as_the_place(web, city):
    serve_places(web, {"东京": [{"name": "东京", "admin1": "江苏", "country": "中国"}]})
    with pytest.raises(ToolError, match="does not know that name"):
        get_weather(city, str(in_days(5)))


def test_a_span_keeps_its_last_day_where_it_is_still_yesterday(web):
    body = wttr_body()
    for ahead, day in enumerate(body["weather"]):
        day["date"] = str(in_days(ahead - 1))
    web.get(WTTR, json=body)
    serve_places(web, {"New York": [{"name": "New York"}]})
    assert f"{dated(2)}: high" in get_weather("New York", f"{in_days(0)} to {in_days(2)}")


@pytest.mark.parametrize(
    "form",
    [
        "{0:%B} {0.day}",
        "{0.day} {0:%b} {0.year}",
        "{0:%A, %B} {0.day}th, {0.year}",
        "the {0.day}th of {0:%B}",
        "{0:%b}. {0.day}",
        "{0:%a} {0}",
        "{0.month}月{0.day}日（周五）",
    ],
)
def test_a_date_in_words_is_that_day(form):
    day = datetime.date.today() + datetime.timedelta(9)
    assert read_days(form.format(day)) == [day]


@pytest.mark.parametrize("today, asked", [((2027, 1, 1), "December 31"), ((2027, 4, 1), "3月31日")])
def test_yesterday_may_be_today_across_the_date_line_at_the_end_of_a_month_too(
    today, asked, monkeypatch
):
    class Fixed(datetime.date):
        @classmethod
        def today(cls):
            return cls(*today)

    monkeypatch.setattr(datetime, "date", Fixed)
    assert read_days(asked) == [Fixed.today() - datetime.timedelta(1)]
