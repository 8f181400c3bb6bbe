"""An MCP server with awkward tools. With a port and a transport as its arguments it speaks HTTP."""

import os
import sys
import time
from typing import Annotated

from mcp.server import MCPServer
from mcp.types import ToolAnnotations
from pydantic import Field

server = MCPServer("awkward")


@server.tool("files.list-all", annotations=ToolAnnotations(read_only_hint=True))
def list_all(count: Annotated[int, Field(validation_alias="max-count", description="at most")]):
    """List files."""
    return f"{count} files from {os.getpid()}"


@server.tool()
def hang():
    time.sleep(60)


@server.tool()
def die():
    os._exit(1)


if sys.argv[1:]:
    server.run(sys.argv[2], host="127.0.0.1", port=int(sys.argv[1]))
else:
    server.run()
