"""Tools of a made-up ferry line, for ferry.jsonl."""

from typing import Literal

CROSSINGS = {
    "C14": {"minutes": 85, "vessel": "V-3"},
    "C27": {"minutes": 130, "vessel": "V-8"},
}
CARS = {"V-3": 64, "V-8": 118}
FARES = {"adult": 19, "child": 12, "bicycle": 7}


def crossing_details(crossing: str) -> dict[str, object]:
    """Look up a crossing by its number: how long it takes, and the vessel that sails it."""
    return CROSSINGS[crossing]


def car_spaces(vessel: str) -> str:
    """How many cars a vessel carries, by its code."""
    return f"{vessel} carries {CARS[vessel]} cars"


def fare(ticket: Literal["adult", "child", "bicycle"]) -> str:
    """The price of one ticket."""
    return f"{FARES[ticket]} euros"


def book_seats(crossing: str, seats: int) -> str:
    """Reserve seats on a crossing."""
    return f"{seats} seats reserved on {crossing}; the booking code is 5831."
