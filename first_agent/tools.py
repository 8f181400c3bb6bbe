"""The tools that a model may call. To add one: a typed function, a docstring, an entry here."""

from first_agent.events import Tool
from first_agent.travel.attraction import get_attraction
from first_agent.travel.weather import get_weather

AVAILABLE_TOOLS: dict[str, Tool] = {
    "get_weather": get_weather,
    "get_attraction": get_attraction,
}
