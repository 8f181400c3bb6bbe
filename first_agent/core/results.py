"""What a tool returned or raised, as the text that the model reads."""

import json
from typing import Any

from first_agent.core import messages as say
from first_agent.core.history import as_data

MAX_RESULT_CHARACTERS = 4_000


class Failure(str):
    """The text of a call that failed. To the model it is text like any other."""


def failure(cause: str) -> Failure:
    return Failure(_fit(say.ERROR(cause=cause)))


def result_text(result: Any) -> str:
    return _fit(_as_text(result))


def _as_text(result: Any) -> str:
    if isinstance(result, (dict, list)):
        return json.dumps(result, ensure_ascii=False, default=str)
    return ("" if result is None else str(result)).strip() or say.NO_OUTPUT()


def _fit(text: str) -> str:
    # Cleaned before it is cut, and with room to spare, so that no key is cut in half and kept.
    safe = as_data(text[: 2 * MAX_RESULT_CHARACTERS])
    if max(len(safe), len(text) // 2) <= MAX_RESULT_CHARACTERS:
        return safe
    return safe[:MAX_RESULT_CHARACTERS] + say.CLIPPED(limit=MAX_RESULT_CHARACTERS)
