"""The attraction search, through Tavily."""

import io
from typing import Any

import requests

from first_agent.events import Cited
from first_agent.support.context import announce
from first_agent.support.errors import ToolError
from first_agent.support.network import (
    NETWORK_ERRORS,
    chunks,
    is_temporary,
    retry_after,
    why_unreachable,
    with_retries,
)
from first_agent.support.rehearsal import simulated_in_rehearsal
from first_agent.support.text import keep_secret, one_line
from first_agent.travel import messages as say
from first_agent.travel.marks import sights_tool
from first_agent.travel.services import TRIES, Services, current_services

SERVICE = "Tavily"
MAX_PAGES = 3


@sights_tool
@simulated_in_rehearsal
def get_attraction(city: str, weather: str, wish: str = "") -> str:
    """Places to visit in a city that suit the weather. Take the weather from get_weather.
    wish: what else the user asked for, if anything.

    中文：查一个城市里适合这种天气的去处。weather 取自 get_weather 的结果。
    wish 是用户的其他要求，可不填。
    """
    city = one_line(city, 100)
    if not city:
        raise ToolError(say.NOT_A_PLACE(city=city))
    query = say.SEARCH_QUERY(city=city, weather=one_line(weather, 80))
    if wish := one_line(wish, 150):  # Tavily takes 400 characters in all
        query = say.WITH_WISH(query=query, wish=wish)
    services = current_services()
    late = ToolError(say.TOO_SLOW(service=SERVICE))
    try:
        found = with_retries(lambda: _search(query, services), TRIES, services.timeout, late)
    except ToolError as error:
        raise error.with_fix(say.RUN_DOCTOR(names="TAVILY_API_KEY, TAVILY_BASE_URL")) from None

    results = found.get("results")
    pages = (
        [page for page in results if isinstance(page, dict)] if isinstance(results, list) else []
    )
    pages = pages[:MAX_PAGES]
    for url in (str(page.get("url")) for page in pages):
        if url.startswith(("https://", "http://")):
            announce(Cited(one_line(url, 500)))
    # Prices and opening hours are in the pages. The loop clips the whole to fit the window.
    facts = (f"- {_text(page, 'title', 80)}: {_text(page, 'content', 1_300)}" for page in pages)
    if not (text := "\n".join([_text(found, "answer", 800), *facts]).strip()):
        raise ToolError(say.NO_SIGHTS(city=city))
    return text


def _text(fields: dict[str, Any], name: str, limit: int) -> str:
    return one_line(str(fields.get(name) or ""), limit)


def _search(query: str, services: Services) -> dict[str, Any]:
    import tavily  # slow to import, and not needed until a search is made

    keep_secret(services.tavily_key)
    # An empty key selects keyless mode. Never pass a session: the client writes its key into it.
    client = tavily.TavilyClient(api_key=services.tavily_key, api_base_url=services.tavily_url)
    seen: list[requests.Response] = []

    def watch(response: requests.Response, **_: Any) -> None:
        # Tavily's exceptions keep neither status nor headers, and it reads a body of any size.
        seen.append(response)
        with response.raw:
            response.raw = io.BytesIO(b"".join(chunks(response)))

    client.session.hooks["response"].append(watch)
    try:
        with client.session:
            return dict(
                client.search(
                    query, include_answer=True, max_results=MAX_PAGES, timeout=services.timeout
                )
            )
    except Exception as error:  # they share no other base class
        raise _explained(error, seen[-1] if seen else None, services) from None


def _explained(
    error: Exception, response: requests.Response | None, services: Services
) -> ToolError:
    if response is None or (
        response.ok and isinstance(error, NETWORK_ERRORS) and not isinstance(error, ValueError)
    ):
        message = say.NO_CONNECTION(service=SERVICE, error=why_unreachable(error))
        return ToolError(message, temporary=True)
    if response.ok:
        return ToolError(say.ODD_REPLY(service=SERVICE))
    status = response.status_code
    pause = getattr(error, "retry_after_seconds", None) or retry_after(response.headers)
    message = say.HTTP_STATUS(service=SERVICE, status=status, text=one_line(str(error), 120))
    if status < 500 and status != 400 and not services.tavily_key:
        return ToolError(
            f"{message} {say.GET_A_SEARCH_KEY()}", temporary=bool(pause), retry_after=pause
        )
    if status == 401:
        return ToolError(f"{message} {say.FIX_SEARCH_KEY()}")
    if status in (403, 432, 433):
        return ToolError(f"{message} {say.SEARCH_CREDIT()}")
    return ToolError(message, temporary=is_temporary(status), retry_after=pause)
