import json
from pathlib import Path

import pytest
import requests
import responses

from first_agent import ToolError
from first_agent.events import Cited
from first_agent.support.context import running
from first_agent.travel.attraction import get_attraction
from helpers import SEARCH_BODY, forever

URL = "https://api.tavily.com/search"
KEY = "tvly-0123456789abc"


@responses.activate
def test_keyless_search_gives_the_answer_and_cites_pages():
    responses.post(URL, json=SEARCH_BODY)
    heard = []
    with running(listener=heard.append):
        found = get_attraction("Bern" * 50, "rain" * 500, "with a toddler " * 50)
    assert found == "Go to the Silk Museum.\n- Guide: Silk Museum"
    request = responses.calls[0].request
    assert request.headers["X-Tavily-Access-Mode"] == "keyless"
    assert len(json.loads(request.body)["query"]) <= 400
    assert "with a toddler" in json.loads(request.body)["query"]
    assert heard == [Cited("https://guide.example/1")]


@responses.activate
def test_without_an_answer_the_results_are_used():
    responses.post(URL, json={**SEARCH_BODY, "answer": None})
    assert get_attraction("Bern", "rain") == "- Guide: Silk Museum"


@responses.activate
@pytest.mark.parametrize(
    ("reply", "told", "tries"),
    [
        ({"status": 401, "json": {"detail": {"error": KEY}}}, "TAVILY_API_KEY", 1),
        ({"status": 432, "json": {}}, "credit", 1),
        ({"status": 429, "json": {}}, "429", 2),
        ({"status": 429, "json": {}, "headers": {"Retry-After": "999"}}, "429", 1),
        ({"status": 502, "body": "x"}, "502", 2),
        ({"body": requests.ConnectionError()}, "Could not reach", 2),
        ({"body": "<html>"}, "nothing usable", 1),
        ({"json": []}, "nothing usable", 1),
        ({"json": {"answer": None, "results": None}}, "could not find", 1),
    ],
)
def test_each_fault_is_explained(reply, told, tries):
    Path(".env").write_text(f"TAVILY_API_KEY={KEY}")
    responses.post(URL, **reply)
    with pytest.raises(ToolError, match=told) as failure:
        get_attraction("Bern", "rain")
    assert len(responses.calls) == tries
    assert KEY not in str(failure.value)


@responses.activate
def test_the_keyless_limit_points_to_a_key():
    responses.post(URL, status=429, json={"error": {"code": "limit", "message": "Enough"}})
    with pytest.raises(ToolError, match="setting TAVILY_API_KEY"):
        get_attraction("Bern", "rain")


def test_a_trickling_search_ends(server, monkeypatch):
    monkeypatch.setenv("TOOL_TIMEOUT", "0.3")
    server.search = forever(b" ")
    with pytest.raises(ToolError, match="TOOL_TIMEOUT"):
        get_attraction("Bern", "rain")
