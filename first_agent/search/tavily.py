"""Tavily, which searches the web and reads its pages, with our retries, limits and advice."""

import functools
import importlib.util
import io
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, NamedTuple

import requests

from first_agent.search import messages as say
from first_agent.support.errors import ToolError, UsageError
from first_agent.support.messages import HTTP_STATUS, NO_CONNECTION, ODD_REPLY, RUN_DOCTOR, TOO_SLOW
from first_agent.support.network import (
    MAX_BODY_BYTES,
    NETWORK_ERRORS,
    TooLarge,
    chunks,
    is_temporary,
    retry_after,
    why_unreachable,
    with_retries,
)
from first_agent.support.rehearsal import current_rehearsal
from first_agent.support.settings import Settings, load_settings
from first_agent.support.text import keep_secret, one_line

SERVICE, TRIES = "Tavily", 2
SETTINGS = ("TAVILY_API_KEY", "TAVILY_BASE_URL")
MAX_QUERY = 400  # characters
_MAX_EXTRACT_SECONDS = 60


@dataclass(frozen=True)
class Account:
    url: str
    key: str = field(repr=False)  # an empty one selects keyless mode
    timeout: float


class Page(NamedTuple):
    title: str
    url: str  # empty unless it is an http(s) address
    passage: str


class Found(NamedTuple):
    pages: list[Page]
    summary: str = ""


def account_in(settings: Settings) -> Account:
    url = settings.url("TAVILY_BASE_URL") or "https://api.tavily.com"
    return Account(url, settings.key("TAVILY_API_KEY"), settings.tool_timeout())


def time_limit() -> float:
    return 0 if current_rehearsal().simulates_web else _current_account().timeout


def search(query: str, most: int, with_summary: bool = False) -> Found:
    options = {"include_answer": with_summary, "max_results": most}
    body = _asked(lambda client, seconds: client.search(query, timeout=seconds, **options))
    pages = []
    for each in _records(body, "results")[:most]:
        url = _text(each, "url", 2_000)
        url = url if url.startswith(("https://", "http://")) else ""
        pages.append(Page(_text(each, "title", 80), url, _text(each, "content", 1_300)))
    return Found(pages, _text(body, "answer", 800))


def extract(url: str) -> str:
    """The page's text. The service fetches it, so this machine never does."""
    body = _asked(
        lambda client, seconds: client.extract(
            url, timeout=min(max(seconds, 1), _MAX_EXTRACT_SECONDS)
        )
    )
    # A page that fails is still a 200.
    if text := "".join(
        str(each.get("raw_content") or "") for each in _records(body, "results")[:1]
    ).strip():
        return text
    why = "".join(_text(each, "error", 200) for each in _records(body, "failed_results")[:1])
    raise ToolError(say.PAGE_FAILED(why=why or say.NO_TEXT()))


def _records(body: dict[str, Any], name: str) -> list[dict[str, Any]]:
    listed = body.get(name)
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _text(fields: dict[str, Any], name: str, limit: int) -> str:
    return one_line(str(fields.get(name) or ""), limit)


def _current_account() -> Account:
    """As the settings stand now, so that the tools work alike in a command and in a notebook."""
    try:
        return account_in(load_settings((*SETTINGS, "TOOL_TIMEOUT")))
    except UsageError as error:
        raise ToolError(str(error)) from None


def _asked(request: Callable[[Any, float], Any]) -> dict[str, Any]:
    account, late = _current_account(), ToolError(TOO_SLOW(service=SERVICE))
    try:
        return with_retries(lambda: _attempt(request, account), TRIES, account.timeout, late)
    except ToolError as error:
        raise error.with_fix(RUN_DOCTOR(names=", ".join(SETTINGS))) from None


@functools.cache
def _client_module() -> ModuleType:
    """`import tavily` loads its async client too, which costs more than all the rest of a run.

    So its folder is opened under another name, as a package that has no __init__.
    """
    spec = importlib.util.find_spec("tavily")
    package = sys.modules["_tavily"] = ModuleType("_tavily")
    package.__path__ = [*((spec and spec.submodule_search_locations) or ())]
    return importlib.import_module("_tavily.tavily")


def _attempt(request: Callable[[Any, float], Any], account: Account) -> dict[str, Any]:
    keep_secret(account.key)
    # Never pass a session: the client writes its key into it.
    client = _client_module().TavilyClient(api_key=account.key, api_base_url=account.url)
    seen: list[requests.Response] = []

    def watch(response: requests.Response, **_: Any) -> None:
        # Tavily's exceptions keep neither status nor headers, and it reads a body of any size.
        seen.append(response)
        with response.raw:
            response.raw = io.BytesIO(b"".join(chunks(response)))

    client.session.hooks["response"].append(watch)
    try:
        with client.session:
            return dict(request(client, account.timeout))
    except Exception as error:  # they share no other base class
        raise _explained(error, seen[-1] if seen else None, bool(account.key)) from None


def _explained(error: Exception, response: requests.Response | None, has_key: bool) -> ToolError:
    if response is None or (
        response.ok and isinstance(error, NETWORK_ERRORS) and not isinstance(error, ValueError)
    ):
        message = NO_CONNECTION(service=SERVICE, error=why_unreachable(error))
        return ToolError(message, temporary=True)
    if isinstance(error, TooLarge):
        return ToolError(say.TOO_BIG(megabytes=MAX_BODY_BYTES // 10**6))
    if response.ok:
        return ToolError(ODD_REPLY(service=SERVICE))
    status = response.status_code
    pause = getattr(error, "retry_after_seconds", None) or retry_after(response.headers)
    message = HTTP_STATUS(service=SERVICE, status=status, text=one_line(str(error), 120))
    if status < 500 and status != 400 and not has_key:
        return ToolError(
            f"{message} {say.GET_A_SEARCH_KEY()}", temporary=bool(pause), retry_after=pause
        )
    if status == 401:
        return ToolError(f"{message} {say.FIX_SEARCH_KEY()}")
    if status in (403, 432, 433):
        return ToolError(f"{message} {say.SEARCH_CREDIT()}")
    if status == 429:
        wait = say.WAIT_SECONDS(seconds=pause) if pause else say.WAIT_A_WHILE()
        message += f" {say.TOO_MANY_SEARCHES()}{wait}"
    return ToolError(message, temporary=is_temporary(status), retry_after=pause)
