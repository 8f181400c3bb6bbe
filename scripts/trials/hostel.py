"""Tools of a made-up hostel, for hostel.jsonl."""

from typing import Literal

Floor = Literal["ground", "first", "attic"]
FREE_BEDS = {"ground": 17, "first": 29, "attic": 11}


def free_beds(floor: Floor) -> str:
    """How many beds are free on a floor tonight."""
    return f"{floor}: {FREE_BEDS[floor]} free"


def guests_tonight() -> dict[str, int]:
    """The number of guests who are staying tonight."""
    return {"guests": 73}


def set_heating(floor: Floor, level: int) -> str:
    """Set a floor's heating, from 0 (off) to 9."""
    return f"The heating on the {floor} floor is at level {level}."


def multiply(a: float, b: float) -> float:
    """Multiply two numbers."""
    return a * b
