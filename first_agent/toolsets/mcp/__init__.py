"""Tools from MCP servers, through the official SDK: pip install "first-agent[mcp]"."""

import importlib.util
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from first_agent.events import Tool
from first_agent.functions.marks import mark
from first_agent.support.errors import UsageError
from first_agent.support.text import one_line
from first_agent.toolsets import messages as say
from first_agent.toolsets.mcp.config import read_servers


@contextmanager
def mcp_tools(
    path: str | os.PathLike[str], timeout: float = 30, *, only: Iterable[str] | None = None
) -> Iterator[dict[str, Tool]]:
    """The tools of the servers in an MCP file, or `only` those named. They end with the block."""
    servers = read_servers(Path(path).expanduser())
    if not importlib.util.find_spec("mcp"):
        raise UsageError(say.MCP_MISSING())
    from first_agent.toolsets.mcp.connection import Connection
    from first_agent.toolsets.mcp.functions import as_function
    from first_agent.toolsets.mcp.schema import safe_name

    wanted = None if only is None else {only} if isinstance(only, str) else set(only)
    tools: dict[str, Tool] = {}
    offered: dict[str, str] = {}  # each name here, with the server's own for it
    with ExitStack() as cleanup:
        for name, server in servers.items():
            connection = Connection(name, server, timeout)
            cleanup.callback(connection.close)
            listed = {each.name: each for each in connection.open()}
            _refuse_unknown(set(server.only) - {"*"}, listed)
            for real, each in listed.items():
                if real in server.off or not {"*", real}.intersection(server.only):
                    continue
                offered[key := safe_name(real, offered, prefix=name)] = real
                if wanted is None or wanted & {key, real}:
                    tools[key] = mark(
                        as_function(key, each, connection), gives_up_after=lambda: timeout
                    )
        _refuse_unknown((wanted or set()) - set(offered.values()), offered)
        yield tools


def _refuse_unknown(wanted: set[str], offered: Iterable[str]) -> None:
    if unknown := sorted(wanted.difference(offered)):
        names = one_line(", ".join(offered), 1_000)
        raise UsageError(say.MCP_NO_SUCH_TOOL(unknown=", ".join(unknown), names=names))
