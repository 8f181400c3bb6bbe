"""Failures that we expect. Each message names the cause and the fix, and holds no key."""

import logging
import os
import sysconfig
import traceback
from pathlib import Path

from first_agent.support.text import redact

_logger = logging.getLogger("first_agent")
_logger.addHandler(logging.NullHandler())  # silent until the program sets logging up


class ServiceError(Exception):
    """Something outside failed. If `temporary`, the same request may work later."""

    def __init__(
        self, message: str, *, temporary: bool = False, retry_after: float | None = None
    ) -> None:
        super().__init__(message)
        self.temporary = temporary
        self.retry_after = retry_after


class ModelError(ServiceError):
    """The model could not be asked. This ends the run."""


class ContextOverflow(ModelError):
    """The server says that the prompt is too long. `window` is its size in tokens, if it tells."""

    def __init__(self, message: str, window: int | None = None) -> None:
        super().__init__(message)
        self.window = window


class ToolError(ServiceError):
    """A tool could not do what was asked. The model is told, and the run goes on."""

    fix = ""  # for the user, who can mend what the model cannot

    def with_fix(self, fix: str) -> "ToolError":
        self.fix = fix
        return self


class Refused(ToolError):
    """The user said no. `reason` is in their own words, and may be empty."""

    reason = ""


class ToolTimeout(ToolError):
    """We stopped waiting for a tool, which may have had its effect all the same."""


class UsageError(ValueError):
    """A setting, an argument or a file that the user gave cannot be used."""


def own_line(error: BaseException) -> tuple[str, int | None] | None:
    """The last line of the user's own code that ran, short of any library and of our plumbing."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [each for each in frames if is_users_code(each.filename)]
    return (own[-1].filename, own[-1].lineno) if own else None


def is_users_code(file: str) -> bool:
    libraries = ("<", *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
    package = Path(__file__).parents[1]
    ours = (f"{each}{os.sep}" for each in package.iterdir() if each.is_dir())
    return not file.startswith((*libraries, *ours))


def log_traceback(what: str, error: BaseException) -> None:
    """For a bug in a user's code that the run survives. As text, so that keys can be hidden."""
    _logger.error("%s\n%s", what, redact("".join(traceback.format_exception(error))))
