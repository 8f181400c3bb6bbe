"""Call a function with the model's arguments, however the function was written."""

import inspect
from typing import Any

from first_agent.core.signatures import parameters
from first_agent.events import Tool


def call(tool: Tool, arguments: dict[str, Any]) -> Any:
    by_position = [
        arguments.pop(name, each.default)
        for name, each in parameters(tool).items()
        if each.kind is each.POSITIONAL_ONLY
    ]
    return settled(tool(*by_position, **arguments))


def settled(result: Any) -> Any:
    """The result itself, even if the tool was written with `async def`."""
    if inspect.iscoroutine(result):
        import asyncio

        return asyncio.run(result)
    return result
