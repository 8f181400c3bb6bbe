"""What local servers do with no error: Ollama cuts a long prompt, and llama.cpp drops the tools."""

from contextlib import suppress
from typing import Any

from first_agent.support.network import NETWORK_ERRORS, new_session

OLLAMA, LLAMA_CPP = "fp_ollama", "llama.cpp"  # a reply's fingerprint, and its Server header
_SMALLEST_DEFAULT = 4_096
_SECONDS = 3
_FAULTS = (*NETWORK_ERRORS, ValueError, LookupError, TypeError, AttributeError)


def loaded_window(url: str, model: str, auth: Any) -> int | None:
    """Ollama's window for the model, which depends on the computer and its settings."""
    wanted = model.lower().removesuffix(":latest")
    with suppress(*_FAULTS):
        for each in _get(url, "api/ps", auth)["models"]:
            if each["name"].lower().removesuffix(":latest") == wanted:
                return int(each["context_length"]) or None
    return None


def drops_tools(url: str, auth: Any) -> bool:
    """Whether llama.cpp has found no place for tools in the model's template."""
    with suppress(*_FAULTS):
        return _get(url, "props", auth)["chat_template_caps"]["supports_tools"] is False
    return False


def _get(url: str, page: str, auth: Any) -> Any:
    root = url.removesuffix("/chat/completions").removesuffix("/v1")
    with new_session(url) as session:
        return session.get(f"{root}/{page}", auth=auth, timeout=_SECONDS).json()


def window_if_cut(estimated: int, counted: int, window: int | None) -> int | None:
    """Ollama keeps half a window of a long prompt, and counts only that."""
    if 0 < counted < estimated / 2 and estimated > (window or _SMALLEST_DEFAULT):
        return window or 2 * counted
    return None
