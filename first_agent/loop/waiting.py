"""An action that waits for a yes. That yes is for the values that were shown, and no others."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from first_agent.events import Action, Tool
from first_agent.functions.signatures import check_arguments, resolve, with_defaults
from first_agent.support.errors import ToolError
from first_agent.support.text import HIDDEN

_ABSENT: Any = object()


@dataclass(frozen=True)
class Wait:
    ticket: str  # tells this wait from any other, even one for an equal action
    action: Action = field(compare=False)  # as it would run
    shown_as: str = field(compare=False)  # kept apart, as a program can change `action.arguments`

    def is_for(self, action: Action) -> bool:
        is_as_told = action.warning == self.action.warning and self.action.diff in ("", action.diff)
        return self._has_its_values(action) and is_as_told

    def call_to_make(self, written: Action, tool: Tool) -> Action:
        """A default may come out differently each time, as a new id does, so it is passed as seen.

        If no call gives what was shown, this is the one that the model wrote.
        """
        made_anew = {name for name, each in resolve(tool).parameters.items() if each.factory}
        names = made_anew | written.arguments.keys()
        seen = {name: value for name, value in self.action.arguments.items() if name in names}
        for call in (written, replace(written, arguments=_unhidden(seen, written.arguments))):
            with suppress(ToolError):
                values = with_defaults(tool, check_arguments(call.name, tool, call.arguments))
                if self._has_its_values(Action(call.name, values)):
                    return call
        return written

    def _has_its_values(self, action: Action) -> bool:
        seen = self.action.arguments  # a version 2 log leaves out a default of None
        values = {name: x for name, x in action.arguments.items() if x is not None or name in seen}
        return str(Action(action.name, values)) == self.shown_as


def _unhidden(seen: Any, written: Any) -> Any:
    """A log hides a key, so text with stars gives way to what the model wrote, or to a default."""
    if isinstance(seen, dict):
        given = written if isinstance(written, dict) else {}
        fields = ((name, _unhidden(x, given.get(name, _ABSENT))) for name, x in seen.items())
        return {name: value for name, value in fields if value is not _ABSENT}
    if isinstance(seen, list) and isinstance(written, list) and len(seen) == len(written):
        return list(map(_unhidden, seen, written))
    return written if isinstance(seen, (str, list)) and HIDDEN in str(seen) else seen
