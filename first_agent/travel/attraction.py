"""The attraction search, through Tavily."""

from first_agent.functions.calling import cite
from first_agent.search import tavily
from first_agent.support.errors import ToolError
from first_agent.support.rehearsal import simulated_in_rehearsal
from first_agent.support.text import one_line
from first_agent.travel import messages as say
from first_agent.travel.marks import sights_tool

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
    found = tavily.search(query, MAX_PAGES, with_summary=True)
    for page in found.pages:
        cite(page.url)
    # Prices and opening hours are in the pages. The loop clips the whole to fit the window.
    facts = (f"- {page.title}: {page.passage}" for page in found.pages)
    if not (text := "\n".join([found.summary, *facts]).strip()):
        raise ToolError(say.NO_SIGHTS(city=city))
    return text
