"""Tools of a made-up bakery, for bakery.jsonl."""

from typing import Literal

RECIPES = {
    "rye loaf": {"minutes": 55, "oven": "OV-2"},
    "croissant": {"minutes": 18, "oven": "OV-5"},
}
DEGREES = {"OV-2": 235, "OV-5": 190}
SOLD = {"monday": 164, "tuesday": 97, "saturday": 402}


def find_recipe(product: str) -> dict[str, object]:
    """Look up a product: its baking time, and the oven that it goes in."""
    return RECIPES[product.lower().removesuffix("s")]


def oven_heat(oven: str) -> str:
    """How hot an oven is, by its code."""
    return f"{DEGREES[oven]} degrees"


def loaves_sold(day: Literal["monday", "tuesday", "saturday"]) -> int:
    """How many loaves were sold on a day of last week."""
    return SOLD[day]


def order_flour(kilos: int) -> str:
    """Order flour from the mill."""
    return f"Ordered {kilos} kg. The invoice number is 3086."
