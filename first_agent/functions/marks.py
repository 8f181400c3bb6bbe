"""Say something of a tool that its signature cannot. `ToolRecord` lists what may be said."""

import functools
import inspect
from typing import Any, TypeVar, cast

from first_agent.events import Tool
from first_agent.functions.signatures import MARKS, cached_record

F = TypeVar("F", bound=Tool)


def read_only(tool: F) -> F:
    """Mark a tool that changes nothing, so that several calls may run at the same time.

    They then run on other threads: open a SQLite connection inside the tool, and do not share one.
    """
    return mark(tool, read_only=True)


def needs_approval(tool: F) -> F:
    """Mark a tool that runs only when the `approve` callback says yes."""
    return mark(tool, needs_approval=True)


def mark(tool: F, **facts: Any) -> F:
    # A builtin such as os.remove takes no attribute, and a method shares its function's.
    marked = functools.partial(tool) if inspect.isbuiltin(tool) else tool
    attributes = vars(getattr(marked, "__func__", marked))
    attributes[MARKS] = attributes.get(MARKS, {}) | facts  # a new dict: `wraps` shares the old
    cached_record.cache_clear()
    return cast(F, marked)
