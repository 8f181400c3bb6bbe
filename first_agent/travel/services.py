"""Where the weather tool goes, and the one way in which it fetches JSON."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from first_agent.support.errors import ToolError, UsageError
from first_agent.support.messages import HTTP_STATUS, NO_CONNECTION, ODD_REPLY
from first_agent.support.network import (
    NETWORK_ERRORS,
    TooLarge,
    chunks,
    is_temporary,
    new_session,
    retry_after,
    why_unreachable,
)
from first_agent.support.settings import Settings, load_settings
from first_agent.support.text import one_line
from first_agent.travel import messages as say

TRIES = 2
SETTINGS = ("WTTR_BASE_URL", "OPEN_METEO_BASE_URL")


@dataclass(frozen=True)
class Services:
    """The defaults are the public services, with no key."""

    wttr_url: str = "https://wttr.in"
    geocoding_url: str = "https://geocoding-api.open-meteo.com"
    forecast_url: str = "https://api.open-meteo.com"
    timeout: float = 30


PUBLIC = Services()


def services_in(settings: Settings) -> Services:
    open_meteo = settings.url("OPEN_METEO_BASE_URL")
    return Services(
        wttr_url=settings.url("WTTR_BASE_URL") or PUBLIC.wttr_url,
        geocoding_url=open_meteo or PUBLIC.geocoding_url,
        forecast_url=open_meteo or PUBLIC.forecast_url,
        timeout=settings.tool_timeout(),
    )


def current_services() -> Services:
    """As the settings stand now, so that the tools work alike in a command and in a notebook."""
    try:
        return services_in(load_settings((*SETTINGS, "TOOL_TIMEOUT")))
    except UsageError as error:
        raise ToolError(str(error)) from None


class PlaceNotFound(ToolError):
    """The service works, but knows no such place."""


def get_json(service: str, url: str, query: Mapping[str, Any], seconds: float) -> Any:
    try:
        with (
            new_session(url) as session,
            session.get(url, params=query, timeout=seconds, stream=True) as response,
        ):
            text = b"".join(chunks(response)).decode("utf-8", "replace")
    except TooLarge:
        raise ToolError(ODD_REPLY(service=service)) from None
    except NETWORK_ERRORS as error:
        message = NO_CONNECTION(service=service, error=why_unreachable(error))
        raise ToolError(message, temporary=True) from None

    status = response.status_code
    # wttr.in says this with a 500. Its "Unknown location" with a 200 means "out of quota".
    if text.startswith("location not found") or (status == 404 and text.startswith("Unknown loc")):
        raise PlaceNotFound(say.NOT_KNOWN_TO(service=service))
    if status != 200:
        message = HTTP_STATUS(service=service, status=status, text=one_line(text, 60))
        pause = retry_after(response.headers)
        raise ToolError(message, temporary=is_temporary(status), retry_after=pause)
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise ToolError(ODD_REPLY(service=service)) from None
