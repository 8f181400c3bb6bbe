"""Output that needs no drawing: JSON, and messages on stderr."""

import json
import sys
from dataclasses import asdict
from typing import Any

from first_agent.core.text import printable, redact
from first_agent.events import Event, Notice


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def hear_notices(event: Event) -> None:
    if isinstance(event, Notice):
        warn(event.text)


def print_json(value: Any) -> None:
    """Readable where the console is UTF-8, and escaped, so still intact, everywhere else."""
    text = json.dumps(value, default=asdict, ensure_ascii=False)
    if not text.isprintable() or (sys.stdout.encoding or "").lower() != "utf-8":
        text = json.dumps(value, default=asdict)
    print(redact(text))
