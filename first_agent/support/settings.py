"""Settings, from the environment or else from `.env`. No other module reads the environment."""

import io
import json
import locale
import math
import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from first_agent.events import Language
from first_agent.support import messages as say
from first_agent.support.errors import UsageError
from first_agent.support.files import read_text
from first_agent.support.keys import keep_secrets, keys_in
from first_agent.support.text import (
    SHORTEST_REAL_KEY,
    is_usable_key,
    keep_secret,
    one_line,
)

NAMES = (
    *("LLM_API_KEY", "OPENAI_API_KEY", "LLM_BASE_URL", "OPENAI_BASE_URL", "LLM_MODEL_ID"),
    *("LLM_SMALL_MODEL_ID", "LLM_TEMPERATURE", "LLM_EXTRA_BODY", "LLM_TIMEOUT"),
    *("LLM_CONTEXT_TOKENS", "TOOL_TIMEOUT", "MAX_STEPS", "FIRST_AGENT_HOME"),
)
MAX_STEPS = 20
TOOL_SECONDS = 30
CONTEXT_TOKENS = 32_768  # without a limit, each turn of a long chat would cost more than the last
CLONE_ROOT = Path(__file__).resolve().parents[2]
NUMBER_RANGES = {
    "LLM_TEMPERATURE": (0, 2),
    "LLM_TIMEOUT": (0.01, 86_400),
    "TOOL_TIMEOUT": (0.01, 86_400),
    "LLM_CONTEXT_TOKENS": (500, 10_000_000),
    "MAX_STEPS": (1, 10_000),
}


@dataclass(frozen=True)
class Settings:
    """Each value is checked when it is asked for, so a fault stops only what needs it."""

    values: Mapping[str, str] = field(default_factory=dict, repr=False)
    file: Path | None = None
    from_environment: tuple[str, ...] = ()

    def changed(self, changes: Mapping[str, str]) -> "Settings":
        for name in filter(is_key, changes):
            keep_secret(changes[name].strip(" \t\r\n“”‘’\"'"))
        merged = {**self.values, **{name: value.strip() for name, value in changes.items()}}
        return replace(self, values={name: value for name, value in merged.items() if value})

    def endpoint(self) -> tuple[str, str]:
        """The model's URL and its key. They come from one pair, so a key goes only to its owner."""
        given = self.values
        pair = "LLM" if "LLM_BASE_URL" in given or "LLM_API_KEY" in given else "OPENAI"
        is_openai = pair == "OPENAI" and "OPENAI_API_KEY" in given
        url = self.url(f"{pair}_BASE_URL") or ("https://api.openai.com/v1" if is_openai else "")
        needed = {"LLM_BASE_URL": url, "LLM_MODEL_ID": given.get("LLM_MODEL_ID")}
        if missing := [name for name, value in needed.items() if not value]:
            hint = say.FILE_READ(path=self.file) if self.file else say.NO_FILE()
            if not self.file and Path(".env.txt").exists():
                hint = say.DOT_TXT()
            raise UsageError(say.MISSING(names=", ".join(missing), hint=hint))
        return url, self.key(f"{pair}_API_KEY")

    def client_arguments(self, name: str = "LLM_MODEL_ID") -> dict[str, Any]:
        url, key = self.endpoint()
        return {
            "model": self.values[name],
            "api_key": key,
            "base_url": url,
            "temperature": self.number("LLM_TEMPERATURE"),
            "extra_body": self.extra_body(),
            "timeout": self.number("LLM_TIMEOUT") or 300,
        }

    def tool_timeout(self) -> float:
        return self.number("TOOL_TIMEOUT") or TOOL_SECONDS

    def context_tokens(self) -> int | None:
        tokens = self.number("LLM_CONTEXT_TOKENS")
        return int(tokens) if tokens else None

    def max_steps(self) -> int | None:
        steps = self.number("MAX_STEPS")
        return int(steps) if steps else None

    def home(self) -> Path:
        if chosen := self.values.get("FIRST_AGENT_HOME"):
            if not chosen.isprintable():  # "C:\new" in double quotes
                raise UsageError(say.ESCAPED_PATH())
            return Path(chosen).expanduser()
        import platformdirs

        return platformdirs.user_data_path("first-agent", appauthor=False)

    def share_dotenv(self) -> None:
        """Put the variables of `.env` in the environment, where a user's own code looks."""
        for name, value in _variables_in(self.file).items():
            if name not in NAMES:
                os.environ.setdefault(name, value)

    def environment_without_keys(self) -> dict[str, str]:
        """Without ours and those of `.env`. A command such as git may need the user's others."""
        known = (*_variables_in(self.file).items(), *self.values.items())
        keys = {value for name, value in known if keys_in(name, value)}
        return {
            name: value
            for name, value in os.environ.items()
            if not (is_key(name) and name in self.values)
            and not any(len(key) >= SHORTEST_REAL_KEY and key in value for key in keys)
        }

    def key(self, name: str) -> str:
        key = self.values.get(name, "")
        if not is_usable_key(key):
            raise UsageError(say.ODD_KEY(name=name))
        return key

    def url(self, name: str) -> str:
        url = self.values.get(name, "")
        try:
            parts = urlsplit(url)
            is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_sound = False
        if url and (not is_sound or re.search(r"[\s?#“”\u200b]", url)):
            raise UsageError(say.BAD_URL(name=name))  # not quoted: a key may have been pasted here
        return url.rstrip("/")

    def number(self, name: str) -> float | None:
        least, most = NUMBER_RANGES[name]
        if name not in self.values:
            return None
        try:
            number = float(self.values[name])
        except ValueError:
            number = math.nan
        if not least <= number <= most:
            value = one_line(self.values[name], 20)
            raise UsageError(say.BAD_NUMBER(name=name, value=value, least=least, most=most))
        return number

    def extra_body(self) -> dict[str, Any]:
        try:
            body = json.loads(self.values.get("LLM_EXTRA_BODY", "{}"))
        except ValueError:
            body = None
        if not isinstance(body, dict) or body.keys() & {"model", "messages", "stream", "tools"}:
            raise UsageError(say.BAD_EXTRA_BODY())
        return body


def load_settings(names: Sequence[str] = NAMES, read_file: bool = True) -> Settings:
    file = _find_dotenv() if read_file else None
    from_environment = {
        name: os.environ[name] for name in names if os.environ.get(name, "").strip()
    }
    hide_keys_of_the_environment()
    blank = Settings({}, file, tuple(from_environment))
    return blank.changed(_read_dotenv(file, names) if file else {}).changed(from_environment)


def _find_dotenv() -> Path | None:
    in_clone = (CLONE_ROOT / "pyproject.toml").exists()  # an installed copy has no root of its own
    places = [Path.cwd(), CLONE_ROOT] if in_clone else [Path.cwd()]
    return next((place / ".env" for place in places if (place / ".env").is_file()), None)


def _read_dotenv(file: Path, names: Sequence[str]) -> dict[str, str]:
    our_name = re.compile(rf"\b(?:{'|'.join(names)})\b")
    values = {}
    for line in parse_stream(io.StringIO(read_text(file))):
        keep_secrets({line.key or "": line.value})
        written = line.original.string
        if (
            line.key in names and "\n" not in (line.value or "").strip()
        ) or line.key == "LLM_EXTRA_BODY":
            values[str(line.key)] = line.value or ""
        elif name := our_name.search(written if line.error else line.key or ""):
            # python-dotenv would skip this line, and the setting would seem to be missing.
            number = line.original.line + written[: len(written) - len(written.lstrip())].count(
                "\n"
            )
            raise UsageError(say.BAD_LINE(path=file, line=number, name=name[0]))
    return values


def read_dotenv(file: str | os.PathLike[str]) -> None:
    """Put your own variables in `os.environ`, from the `.env` that stands beside this file."""
    dotenv = Path(file).resolve().with_name(".env")
    with suppress(UsageError):  # whatever reads the model's settings will name the fault
        Settings(file=dotenv).share_dotenv()


def all_variables() -> dict[str, str]:
    """Those of the environment, and then those of `.env`."""
    return _variables_in(_find_dotenv()) | dict(os.environ)


def _variables_in(file: Path | None) -> dict[str, str]:
    written = dotenv_values(stream=io.StringIO(read_text(file) if file else ""))
    return {name: value for name, value in written.items() if value}


def undoing_dotenv() -> Callable[[], None]:
    """Gives a function that takes out of the environment all that `.env` has put in since now.

    Then an edit of the file can take effect, whether we or the user's own code shared it.
    """
    before = set(os.environ)

    def undo() -> None:
        for name in set(os.environ) - before:
            del os.environ[name]

    return undo


def hide_keys_of_the_environment() -> None:
    """Called again and again, as a program or a tool may load its `.env` at any time."""
    keep_secrets(os.environ)


def is_key(name: str) -> bool:
    return name.endswith("_API_KEY")


def system_language() -> Language:
    """For when there is no question to take the language from."""
    named = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    return "zh" if named.lower().startswith(("zh", "chinese")) else "en"
