"""Read the `mcpServers` file that other MCP clients use too."""

from pathlib import Path

import pydantic

from first_agent.functions.schemas import faults
from first_agent.support.errors import UsageError
from first_agent.support.files import read_text
from first_agent.support.text import SECRET_NAME, keep_secret
from first_agent.toolsets import messages as say


class Server(pydantic.BaseModel, coerce_numbers_to_str=True):
    command: str = ""
    args: list[str] = []
    env: dict[str, str] = {}
    cwd: str | None = None
    url: str = ""
    headers: dict[str, str] = {}
    type: str = ""
    disabled: bool = False


class _File(pydantic.BaseModel):
    servers: dict[str, Server] = pydantic.Field(alias="mcpServers", min_length=1)


def read_servers(path: Path) -> dict[str, Server]:
    try:
        servers = _File.model_validate_json(read_text(path)).servers
    except pydantic.ValidationError as error:
        raise UsageError(say.BAD_MCP_FILE(path=path, why=faults(error))) from None
    for name, server in servers.items():
        if bool(server.command) == bool(server.url):
            raise UsageError(say.BAD_MCP_FILE(path=path, why=say.COMMAND_OR_URL(name=name)))
        for key, value in {**server.env, **server.headers}.items():
            if SECRET_NAME.search(key):
                keep_secret(value.removeprefix("Bearer "))
    return {name: server for name, server in servers.items() if not server.disabled}
