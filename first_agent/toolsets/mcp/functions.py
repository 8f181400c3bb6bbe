"""A server's tool as a plain function, so that the rest of the agent need not know of MCP."""

import inspect
import json
import keyword
import re
from collections.abc import Container
from typing import Annotated, Any

from first_agent.events import Tool
from first_agent.functions.approval import needs_approval, read_only
from first_agent.functions.signatures import PLAIN_TYPES, REQUIRED
from first_agent.support.errors import ToolError
from first_agent.toolsets.mcp.connection import Connection

_TYPES = {name: kind for kind, name in PLAIN_TYPES.items()}


def safe_name(name: str, taken: Container[str], prefix: str = "") -> str:
    """A name that Python, the text protocol and function calling all accept."""
    safe = re.sub(r"\W", "_", f"{prefix}_{name}" if prefix and name in taken else name, flags=re.A)
    safe = (safe if safe[:1].isalpha() else f"x{safe}")[:60]
    safe += "_" * keyword.iskeyword(safe)
    numbered = (f"{safe}_{number}" if number > 1 else safe for number in range(1, 10_000))
    return next(each for each in numbered if each not in taken)


def as_function(name: str, listed: Any, connection: Connection) -> Tool:
    schema = listed.input_schema
    real_names: dict[str, str] = {}
    parameters = []
    for real, part in (schema.get("properties") or {}).items():
        real_names[shown := safe_name(real, real_names)] = real
        part = part if isinstance(part, dict) else {}
        if "$ref" in json.dumps(part):
            part = {
                **part,
                **{key: schema[key] for key in ("$defs", "definitions") if key in schema},
            }
        default = REQUIRED if real in (schema.get("required") or ()) else part.get("default")
        kind = Annotated[_TYPES.get(str(part.get("type")), Any), part]  # type: ignore[valid-type]
        parameters.append(
            inspect.Parameter(
                shown, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind
            )
        )

    def tool(**arguments: Any) -> Any:
        needed = schema.get("required") or ()
        given = {real_names[key]: value for key, value in arguments.items()}
        given = {key: value for key, value in given.items() if value is not None or key in needed}
        result = connection.call(listed.name, given)
        text = "\n".join(map(_as_text, result.content))
        if result.is_error:
            raise ToolError(text)
        return text or result.structured_content

    tool.__name__, tool.__doc__ = name, listed.description or ""
    vars(tool)["__signature__"] = inspect.Signature(parameters)
    # A server that says nothing may change anything.
    is_harmless = getattr(listed.annotations, "read_only_hint", None) is True
    return read_only(tool) if is_harmless else needs_approval(tool)


def _as_text(part: Any) -> str:
    """Pictures, sounds and files are named, never pasted."""
    inner = getattr(part, "resource", part)
    if isinstance(text := getattr(inner, "text", None), str):
        return text
    return f"({part.type}: {getattr(inner, 'uri', None) or getattr(inner, 'mime_type', '')})"
