"""Tools from MCP servers, through the official SDK: pip install "first-agent[mcp]"."""

import importlib.util
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from first_agent.events import Tool
from first_agent.support.errors import UsageError
from first_agent.toolsets import messages as say
from first_agent.toolsets.mcp.config import read_servers


@contextmanager
def mcp_tools(path: str | os.PathLike[str], timeout: float = 30) -> Iterator[dict[str, Tool]]:
    """The tools of every server in an `mcpServers` file. The servers end with the block."""
    servers = read_servers(Path(path).expanduser())
    if not importlib.util.find_spec("mcp"):
        raise UsageError(say.MCP_MISSING())
    from first_agent.toolsets.mcp.connection import Connection
    from first_agent.toolsets.mcp.functions import as_function, safe_name

    tools: dict[str, Tool] = {}
    with ExitStack() as cleanup:
        for name, server in servers.items():
            connection = Connection(name, server, timeout)
            cleanup.callback(connection.close)
            for listed in connection.open():
                key = safe_name(listed.name, tools, prefix=name)
                tools[key] = as_function(key, listed, connection)
        yield tools
