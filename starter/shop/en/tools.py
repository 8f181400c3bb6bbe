"""Your tools. The model is shown each function's name, parameters and docstring."""

from first_agent import ToolError, needs_approval, read_dotenv, read_only

read_dotenv(__file__)  # your own settings, such as a map key, are now in os.environ
STOCK = {"tea": 12, "coffee": 0}


@read_only
def stock(item: str) -> int:
    """How many of an item are in stock."""
    if item not in STOCK:
        raise ToolError(f"there is no {item}. The shop has: {', '.join(STOCK)}.")
    return STOCK[item]


@needs_approval
def order(item: str, count: int) -> str:
    """Order more of an item."""
    STOCK[item] = stock(item) + count
    return f"Ordered {count} {item}."


TOOLS = [stock, order]
