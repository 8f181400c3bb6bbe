"""Read an MCP file, as Claude, Cursor, VS Code or Cherry Studio writes it."""

import io
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import pydantic
from dotenv import dotenv_values
from pydantic import AliasChoices, AliasPath, Field

from first_agent.functions.schemas import faults
from first_agent.support.errors import UsageError
from first_agent.support.files import read_text
from first_agent.support.keys import keep_secrets
from first_agent.support.settings import all_variables
from first_agent.toolsets import messages as say

_STRING = r'("(?:[^"\\\n]|\\.)*"?)'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*[}}\]])")
_VARIABLE = re.compile(r"\$\{(?:env:)?(?P<name>[^${}]{1,200}?)(?::-(?P<default>[^{}]*))?\}")
_Text = Annotated[str, pydantic.BeforeValidator(lambda x: str(x).lower() if type(x) is bool else x)]


class Server(pydantic.BaseModel, coerce_numbers_to_str=True):
    command: str = ""
    args: list[_Text] = []
    env: dict[str, _Text] = {}
    env_file: str = Field("", alias="envFile")
    cwd: str | None = None
    url: str = Field("", validation_alias=AliasChoices("url", "baseUrl", "serverUrl", "httpUrl"))
    headers: dict[str, _Text] = {}
    type: str = ""
    only: list[str] = Field(["*"], validation_alias=AliasChoices("tools", "includeTools"))
    off: list[str] = Field([], validation_alias=AliasChoices("disabledTools", "excludeTools"))


class _Entry(pydantic.BaseModel, extra="allow"):
    """Only the switches, since a server that is off may be wrong in any other way."""

    disabled: bool | None = None
    is_active: bool | None = Field(None, validation_alias=AliasChoices("isActive", "enabled"))


class _File(pydantic.BaseModel):
    servers: dict[str, _Entry] = Field(
        validation_alias=AliasChoices("mcpServers", "servers", AliasPath("mcp", "servers")),
        min_length=1,
    )


def read_servers(path: Path) -> dict[str, Server]:
    """Those that are switched on, with their variables filled in."""
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), read_text(path))
    try:
        entries = _File.model_validate_json(_LAST_COMMA.sub(r"\1", text)).servers
    except pydantic.ValidationError as error:
        raise UsageError(say.BAD_MCP_FILE(path=path, why=faults(error))) from None
    return {
        name: _server(path, name, entry.model_extra or {})
        for name, entry in entries.items()
        if not entry.disabled and entry.is_active is not False
        if (entry.model_extra or {}).get("type") != "inMemory"  # a part of Cherry Studio itself
    }


def _server(path: Path, name: str, entry: dict[str, Any]) -> Server:
    try:
        server = Server.model_validate({k: v for k, v in entry.items() if v not in (None, "")})
    except pydantic.ValidationError as error:
        raise UsageError(say.BAD_MCP_FILE(path=path, why=f"{name}: {faults(error)}")) from None
    if bool(server.command) == bool(server.url):
        raise UsageError(say.BAD_MCP_FILE(path=path, why=say.COMMAND_OR_URL(name=name)))

    def filled(text: str) -> str:
        return _VARIABLE.sub(lambda found: _value(found, _variables(path), path, name), text)

    for field in ("command", "url", "env_file", "cwd"):
        setattr(server, field, (text := getattr(server, field)) and filled(text))
    server.args = list(map(filled, server.args))
    server.env = {key: filled(value) for key, value in server.env.items()}
    server.headers = {key: filled(value) for key, value in server.headers.items()}
    if server.env_file:
        written = io.StringIO(read_text(_workspace(path) / server.env_file))
        server.env = {k: v for k, v in dotenv_values(stream=written).items() if v} | server.env
    keep_secrets(server.env | server.headers | {"url": server.url, "args": " ".join(server.args)})
    server.cwd = server.cwd and os.path.expanduser(server.cwd)
    if server.cwd and not Path(server.cwd).is_dir():
        raise UsageError(say.MCP_NO_FOLDER(name=name, cwd=server.cwd))
    return server


def _workspace(path: Path) -> Path:
    folder = path.absolute().parent
    return folder.parent if folder.name in (".vscode", ".cursor") else folder


def _variables(path: Path) -> dict[str, str]:
    workspace = _workspace(path)
    return all_variables() | {
        "workspaceFolder": str(workspace),
        "workspaceFolderBasename": workspace.name,
        "userHome": str(Path.home()),
        **dict.fromkeys(("pathSeparator", "/"), os.sep),
    }


def _value(found: re.Match[str], known: Mapping[str, str], path: Path, server: str) -> str:
    name = found["name"]
    if (value := known.get(name) or found["default"]) is None:
        message = say.MCP_INPUT if name.startswith("input:") else say.MCP_UNSET
        raise UsageError(message(path=path, server=server, name=name))
    keep_secrets({name: value})
    return value
