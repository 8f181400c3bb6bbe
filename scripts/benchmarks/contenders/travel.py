"""The two tools for every peer, on the libraries that ours use."""

import os

import requests
from tavily import TavilyClient

URL = os.environ["LLM_BASE_URL"]
QUESTION = "What to see in Bern?"


def get_weather(city: str) -> str:
    """Weather of a city.

    Args:
        city: its name
    """
    report = requests.get(f"{URL}/{city}?format=j1", timeout=9).json()
    return str(report["current_condition"][0]["temp_C"])


def get_attraction(city: str, weather: str) -> str:
    """Places to visit.

    Args:
        city: its name
        weather: its weather
    """
    return str(TavilyClient(api_key="none", api_base_url=URL).search(f"{city} {weather}")["answer"])
