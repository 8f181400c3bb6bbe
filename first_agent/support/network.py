"""What every outside service needs: a deadline, retries, and a limit on what is read."""

import email.utils
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import TypeVar
from urllib.parse import urlsplit

import requests
import urllib3

from first_agent.events import Notice
from first_agent.support import background
from first_agent.support import messages as say
from first_agent.support.background import Overdue, stop_if_told, within
from first_agent.support.context import announce
from first_agent.support.errors import ServiceError

T = TypeVar("T")
NETWORK_ERRORS = (requests.RequestException, urllib3.exceptions.HTTPError, OSError)
MAX_BODY_BYTES = 8_000_000
FIRST_PAUSE_SECONDS = 1.0
_BEHIND_LITELLM = "llm_provider-retry-after"


class TooLarge(Exception):
    """A response passed its size limit."""


def with_retries(attempt: Callable[[], T], tries: int, seconds: float, late: ServiceError) -> T:
    """Repeat `attempt` while it fails temporarily. All tries together get `seconds`."""
    deadline = time.monotonic() + seconds
    tried = 0
    while True:
        try:
            return within(deadline - time.monotonic(), attempt)
        except Overdue:
            raise late from None
        except ServiceError as error:
            stop_if_told()  # a stop closes the connection, which is no fault of the service
            if time.monotonic() >= deadline:
                raise late from None
            pause = error.retry_after or FIRST_PAUSE_SECONDS * 2**tried
            tried += 1
            if not error.temporary or tried == tries or time.monotonic() + pause >= deadline:
                raise
            announce(Notice(say.RETRYING(error=error, pause=pause, next=tried + 1, tries=tries)))
            background.pause(pause)


def is_temporary(status: int) -> bool:
    return status in (408, 429) or status >= 500


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The pause that a server asks for, given in milliseconds, in seconds or as a date."""
    for name, unit in (("retry-after-ms", 0.001), ("Retry-After", 1.0), (_BEHIND_LITELLM, 1.0)):
        with suppress(KeyError, ValueError):
            return max(0.0, float(headers[name]) * unit)
    date = email.utils.parsedate_tz(headers.get("Retry-After", ""))
    return max(0.0, email.utils.mktime_tz(date) - time.time()) if date else None


def chunks(response: requests.Response, limit: int = MAX_BODY_BYTES) -> Iterator[bytes]:
    """The body as it arrives. (`iter_content` holds data back unless the server chunks it.)"""
    size = 0
    while chunk := response.raw.read1(65_536, decode_content=True):
        stop_if_told()
        size += len(chunk)
        if size > limit:
            raise TooLarge
        yield chunk


def new_session(url: str) -> requests.Session:
    """One session for each service: a shared one would carry one service's key to another."""
    session = requests.Session()
    session.trust_env = uses_proxy(url)
    return session


def uses_proxy(url: str) -> bool:
    """A system proxy cannot reach a server that runs on this computer."""
    is_local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    return not (url.startswith("http:") and is_local)


def why_unreachable(error: BaseException) -> str:
    """The kind of error. Its own text is not shown, as that may hold a proxy's password."""
    if isinstance(error, requests.exceptions.ProxyError) or "SOCKS" in str(error):
        return say.PROXY_FAILED()
    return type(error).__name__


def address(url: str) -> str:
    """Host and port, without any password or path: safe to put in a message."""
    return urlsplit(url).netloc.rpartition("@")[2]
