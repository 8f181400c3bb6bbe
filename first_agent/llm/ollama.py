"""Ollama cuts a prompt that is too long, system prompt and all, and gives no error."""

from contextlib import suppress

import requests

from first_agent.support.network import NETWORK_ERRORS

FINGERPRINT = "fp_ollama"
_SMALLEST_DEFAULT = 4_096
_SECONDS = 3


def loaded_window(session: requests.Session, url: str, model: str, auth: object) -> int | None:
    """The window of the model as it is loaded, which depends on the computer and its settings."""
    root = url.removesuffix("/chat/completions").removesuffix("/v1")
    with suppress(*NETWORK_ERRORS, ValueError, LookupError, TypeError, AttributeError):
        response = session.get(f"{root}/api/ps", auth=auth, timeout=_SECONDS)  # type: ignore[arg-type]
        for each in response.json()["models"]:
            if each["name"].lower().removesuffix(":latest") == model.lower().removesuffix(
                ":latest"
            ):
                return int(each["context_length"]) or None
    return None


def window_if_cut(estimated: int, counted: int, window: int | None) -> int | None:
    """It keeps half a window of a long prompt, and counts only that."""
    if 0 < counted < estimated / 2 and estimated > (window or _SMALLEST_DEFAULT):
        return window or 2 * counted
    return None
