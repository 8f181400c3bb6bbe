"""Tools of a made-up farm, for farm.jsonl."""

from typing import Literal

COWS = {"Daisy": {"litres": 23, "field": "F-12"}, "Bella": {"litres": 31, "field": "F-40"}}
HECTARES = {"F-12": 46, "F-40": 58}
SACKS = {"oats": 140, "barley": 75, "maize": 212}


def get_cow(name: str) -> dict[str, object]:
    """Look up a cow: her litres of milk a day, and the field that she is in."""
    return COWS[name]


def field_size(field: str) -> str:
    """The size of a field, by its code."""
    return f"{HECTARES[field]} hectares"


def sacks_left(feed: Literal["oats", "barley", "maize"]) -> int:
    """How many sacks of a feed are in the barn."""
    return SACKS[feed]


def order_feed(feed: Literal["oats", "barley", "maize"], sacks: int) -> str:
    """Order more feed."""
    return f"{sacks} sacks of {feed} ordered; delivery note 6204."
