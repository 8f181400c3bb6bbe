"""Call a function with the model's arguments, and wait for its value, however it was written."""

import copy
import inspect
from collections.abc import AsyncIterator, Iterator
from typing import Any

from first_agent.events import Tool
from first_agent.functions.results import MAX_RESULT_CHARACTERS
from first_agent.functions.signatures import parameters
from first_agent.support.background import stop_if_cancelled


def call(tool: Tool, arguments: dict[str, Any]) -> Any:
    declared = parameters(tool).values()
    given = {each.name: copy.deepcopy(each.default) for each in declared if each.must_pass_default}
    given |= arguments
    in_order = [given.pop(each.name, each.default) for each in declared if each.by_position]
    stop_if_cancelled()  # which may have happened while a person was deciding
    return settled(tool(*in_order, **given))


def settled(result: Any) -> Any:
    """The value itself: a coroutine is awaited, and a generator read as far as can be shown."""
    if isinstance(result, AsyncIterator):
        result = _first_async_items(result)
    if inspect.isawaitable(result):
        from first_agent.support.awaiting import wait_for  # asyncio is slow to import

        result = wait_for(result)
    if not isinstance(result, Iterator):
        return result
    items, size = [], 0
    for item in result:
        items.append(item)
        if (size := size + len(str(item)) + 1) > MAX_RESULT_CHARACTERS:
            break
    return items


async def _first_async_items(source: AsyncIterator[Any]) -> list[Any]:
    items, size = [], 0
    async for item in source:
        items.append(item)
        if (size := size + len(str(item)) + 1) > MAX_RESULT_CHARACTERS:
            break
    return items
