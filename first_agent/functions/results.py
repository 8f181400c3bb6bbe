"""What a tool returned or raised, as the text that the model reads."""

from typing import Any

from first_agent.events import Notice
from first_agent.functions import messages as say
from first_agent.functions.clipping import CHARACTERS, clipped
from first_agent.protocol.history import as_data
from first_agent.support.context import announce
from first_agent.support.errors import ToolError, log_traceback, own_line
from first_agent.support.text import printable_lines
from first_agent.support.values import Excerpt, as_short_text, plain


def failure(cause: str, size: int | None = None) -> str:
    return _fit(printable_lines(say.ERROR(cause=cause)), size)


def error_text(name: str, error: BaseException, size: int | None) -> str:
    """For a bug, the model is told the error, and the user the line of their code that has it."""
    if isinstance(error, ToolError):
        return failure(str(error), size)
    log_traceback(f"The tool {name} raised an exception.", error)
    if line := own_line(error):
        announce(Notice(say.RAISED_AT(name=name, file=line[0], line=line[1])))
    advice = say.WRONG_THREAD() if "same thread" in str(error) else ""  # SQLite's words
    cause = say.TOOL_RAISED(name=name, error=f"{type(error).__name__}: {error}")
    return failure(cause + advice, size)


def result_text(result: Any, size: int | None) -> str:
    if isinstance(result, (bytes, bytearray, memoryview)) and as_short_text(result) is None:
        announce(Notice(say.HAND_OVER_A_FILE()))
        return say.ONLY_BYTES(count=len(result))
    try:
        value = plain(result)
    except RecursionError:  # it holds itself
        value = str(result)
    if not isinstance(value, (dict, list, Excerpt)):
        value = printable_lines("" if value is None else str(value))
        value = value.rstrip().lstrip("\n ") or say.NO_OUTPUT()  # a tab may be an empty cell
    return _fit(value, size)


def _fit(value: Any, size: int | None) -> str:
    text = clipped(value, size or CHARACTERS)
    if size and (used := len(text.encode("utf-8", "replace"))) > size:  # as with Chinese
        text = clipped(value, size * len(text) // used)
    return as_data(text)
