"""An agent's `system_prompt` as text, in whichever form it was given."""

import inspect
from pathlib import Path

from first_agent.events import Persona
from first_agent.protocol import messages as say
from first_agent.support.files import read_text


def persona_text(persona: Persona) -> str:
    given: object = persona() if callable(persona) else persona
    if inspect.isawaitable(given):
        from first_agent.support.awaiting import wait_for  # asyncio is slow to import

        given = wait_for(given)
    if isinstance(given, Path):
        return read_text(given.expanduser()).strip()
    if given and not isinstance(given, str):
        raise TypeError(say.PERSONA_NOT_TEXT(type=type(given).__name__))
    return str(given or "")
