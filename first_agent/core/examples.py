"""A worked example as chat turns, in the form that the model will meet for real."""

import re

from first_agent.events import Example

_STEP = re.compile(r"^(?:Thought|Action):.*(?:\nAction:.*)*", re.MULTILINE)


def chat_turns(history: str) -> list[Example]:
    """Each step of a joined history, as the reply to all that came before it."""
    return [(history[: step.start()].strip(), step[0]) for step in _STEP.finditer(history)]
