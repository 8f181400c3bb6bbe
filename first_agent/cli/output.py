"""Output that needs no drawing: JSON, and messages on stderr."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import asdict
from typing import Any, TextIO

from first_agent.events import Event, Notice, bare
from first_agent.support.text import printable, redact


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def hear_notices(event: Event) -> None:
    if isinstance(notice := bare(event), Notice):
        warn(notice.text)


def print_json(value: Any, out: TextIO) -> None:
    """Readable where the console is UTF-8, and escaped, so still intact, everywhere else."""
    text = json.dumps(value, default=asdict, ensure_ascii=False)
    if not text.isprintable() or (out.encoding or "").lower() != "utf-8":
        text = json.dumps(value, default=asdict)
    print(redact(text), file=out, flush=True)


@contextmanager
def reserved_stdout() -> Iterator[TextIO]:
    """The real stdout. Whatever else is printed, by a tool or its child, goes to stderr."""
    out: TextIO = sys.stdout
    encoding = out.encoding
    with ExitStack() as undo:
        if out is sys.__stdout__:
            out = undo.enter_context(open(os.dup(1), "w", encoding=encoding))
            undo.callback(os.dup2, out.fileno(), 1)
            os.dup2(2, 1)
        undo.enter_context(redirect_stdout(sys.stderr))
        yield out
