"""`doctor`: check each setting and try each service, and give the fix for what fails."""

import importlib.util
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from first_agent.cli import messages as say
from first_agent.cli.screen import Screen
from first_agent.cli.wiring import SETTINGS
from first_agent.documents.messages import INSTALL_THE_READERS
from first_agent.llm.client import OpenAICompatibleClient
from first_agent.search import tavily
from first_agent.session.messages import CANNOT_WRITE
from first_agent.support.errors import ServiceError, UsageError
from first_agent.support.messages import FILE_READ, NO_FILE
from first_agent.support.network import address
from first_agent.support.settings import NUMBER_RANGES, Settings, is_key, load_settings
from first_agent.support.text import one_line
from first_agent.travel.attraction import get_attraction
from first_agent.travel.messages import SAMPLE_CITY
from first_agent.travel.services import services_in
from first_agent.travel.weather import get_weather


def doctor(args: Namespace) -> bool:
    screen = Screen(sys.stdout)
    settings = load_settings(SETTINGS)
    screen.line(FILE_READ(path=settings.file) if settings.file else NO_FILE())
    faults: list[Exception] = []

    def check(title: str, attempt: Callable[[], str], is_optional: bool = False) -> None:
        try:
            screen.line(f"{title}: {one_line(attempt(), 120)}", "green", say.CHECK_OK())
        except (UsageError, ServiceError) as error:
            if is_optional:  # most projects never use it, so it does not fail the command
                screen.line(f"{title}: {error}", "yellow", say.CHECK_OPTIONAL())
            else:
                screen.line(f"{title}: {error}", "red", say.CHECK_FAILED())
                faults.append(error)

    for name in SETTINGS:
        if name in settings.values:
            check(name, partial(_shown, settings, name))
    check(say.CHECK_HOME(), partial(_try_home, settings))
    check(say.CHECK_MODEL(), partial(_try_model, settings, "LLM_MODEL_ID"))
    if "LLM_SMALL_MODEL_ID" in settings.values:
        check(say.CHECK_SMALL_MODEL(), partial(_try_model, settings, "LLM_SMALL_MODEL_ID"))
    city = SAMPLE_CITY()
    check(say.CHECK_WEATHER(), lambda: _try_tool(get_weather, settings, "WTTR_BASE_URL", city))
    check(
        say.CHECK_SEARCH(),
        lambda: _try_tool(get_attraction, settings, "TAVILY_BASE_URL", city, "sunny"),
    )
    page = partial(_try_tool, tavily.extract, settings, "TAVILY_BASE_URL", "https://example.com/")
    check(say.CHECK_PAGES(), page, is_optional=True)
    check(say.CHECK_DOCUMENTS(), _try_readers, is_optional=True)
    if args.mcp:
        check("MCP", partial(_try_mcp, settings, args.mcp))
    if any(isinstance(fault, UsageError) for fault in faults):
        raise UsageError(say.FIX_SETTINGS())
    return not faults


def _shown(settings: Settings, name: str) -> str:
    """The checked value and where it came from, with nothing secret in it."""
    if is_key(name):
        value = say.MASKED(length=len(settings.key(name)))
    elif name.endswith("_URL"):
        value = address(settings.url(name))
    elif name == "LLM_EXTRA_BODY":
        value = ", ".join(settings.extra_body())
    else:
        value = settings.values[name]
        if name in NUMBER_RANGES:
            settings.number(name)
    return value + (say.FROM_ENVIRONMENT() if name in settings.from_environment else "")


def _try_home(settings: Settings) -> str:
    home = settings.home()
    try:
        home.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        raise ServiceError(
            f"{CANNOT_WRITE(path=home, why=error.strerror)} {say.SET_HOME()}"
        ) from None
    return str(home)


def _try_model(settings: Settings, name: str) -> str:
    client = OpenAICompatibleClient(**settings.client_arguments(name))
    return client.generate("Reply with the word OK.", "Be brief.")


def _try_readers() -> str:
    readers = ("pypdfium2", "anydoc", "lxml", "openpyxl", "xlrd")
    if not all(map(importlib.util.find_spec, readers)):
        raise UsageError(INSTALL_THE_READERS())
    return ", ".join(readers)


def _try_mcp(settings: Settings, path: Path) -> str:
    from first_agent.toolsets.mcp import mcp_tools

    with mcp_tools(path, settings.tool_timeout()) as tools:
        return ", ".join(tools)


def _try_tool(tool: Callable[..., str], settings: Settings, url: str, *arguments: str) -> str:
    try:
        services_in(settings)  # a bad setting is not the network's fault
        tavily.account_in(settings)
        return tool(*arguments)
    except ServiceError as error:
        raise ServiceError(f"{error} {say.CHECK_NETWORK(name=url)}") from None
