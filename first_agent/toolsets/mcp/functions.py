"""A server's tool as a plain function, so that the rest of the agent need not know of MCP."""

import json
import re
from contextlib import suppress
from typing import Any

from first_agent.events import Tool
from first_agent.functions.marks import mark
from first_agent.support.errors import ToolError
from first_agent.support.text import json_object
from first_agent.toolsets import messages as say
from first_agent.toolsets.mcp.connection import Connection
from first_agent.toolsets.mcp.schema import Arguments

_BASE64 = re.compile(r"(?:data:\S{1,80};base64,)?(?=.*[a-z])(?=.*[A-Z])[A-Za-z\d+/]{500,}={0,2}")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


def as_function(name: str, listed: Any, connection: Connection) -> Tool:
    arguments = Arguments(listed.input_schema)

    def tool(**given: Any) -> str:
        result = connection.call(listed.name, arguments.as_sent(given))
        parts = list(map(_as_text, result.content))
        if (data := result.structured_content) is not None and not _is_repeated(data, parts):
            shown = _without_media(data)
            parts.append(json.dumps(shown, ensure_ascii=False))  # the text may be only a summary
        if result.is_error:
            raise ToolError("\n".join(parts) or say.MCP_NO_REASON())
        return "\n".join(parts)

    tool.__name__, tool.__doc__ = name, listed.description or ""
    # A server that says nothing may change anything.
    is_harmless = getattr(listed.annotations, "read_only_hint", None) is True
    return mark(tool, json_schema=arguments, read_only=is_harmless, needs_approval=not is_harmless)


def _is_repeated(data: Any, parts: list[str]) -> bool:
    """An SDK may wrap the value as {"result": …}, and write each item of a list as a part."""
    values: list[Any] = list(parts)
    for at, part in enumerate(parts):
        with suppress(ValueError, RecursionError):
            values[at] = json.loads(part)
    inner = next(iter(data.values())) if isinstance(data, dict) and len(data) == 1 else data
    return any(
        each in shown for each in (data, inner) for shown in (values, parts, [values, parts])
    )


def _without_media(data: Any) -> Any:
    """A server may repeat a picture here, in base64."""
    if isinstance(data, list):
        return list(map(_without_media, data))
    if isinstance(data, dict):
        return {name: _without_media(each) for name, each in data.items()}
    is_encoded = isinstance(data, str) and _BASE64.fullmatch(data)
    return say.ENCODED_DATA(count=len(data)) if is_encoded else data


def _as_text(part: Any) -> str:
    """Pictures, sounds and files are named, never pasted."""
    inner = getattr(part, "resource", part)
    if isinstance(text := getattr(inner, "text", None), str):
        return _unescaped(text)
    return f"({part.type}: {getattr(inner, 'uri', None) or getattr(inner, 'mime_type', '')})"


def _unescaped(text: str) -> str:
    """JSON that spells 北京 as \\u5317\\u4eac costs six times the tokens, and is often misread."""
    if "\\u" not in text or json_object(f'{{"all": {text}}}') is None:
        return text
    # Only the strings are written again, so that every number keeps its digits.
    return _STRING.sub(lambda each: json.dumps(json.loads(each[0]), ensure_ascii=False), text)
