"""An agent's `system_prompt` as text, and its place in the prompt."""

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


def with_persona(prompt: str, persona: str | None, has_tools: bool) -> list[str]:
    """The paragraphs to send. The protocol begins at the first one that names Action."""
    if persona and "Action" in persona and "Finish[" in persona:  # it explains the protocol itself
        return persona.split("\n\n")
    paragraphs = prompt.split("\n\n")
    start = next((at for at, each in enumerate(paragraphs) if "Action" in each), 0)
    opening = [persona] if persona else paragraphs[:start]
    rules = paragraphs[start:]
    if not has_tools:  # a model that is shown how to call a tool will try to
        rules = [each for each in rules if "Action" not in each]
    return [*opening, *rules]
