"""One MCP server. The SDK is async only, so each connection has an event loop on a thread."""

import asyncio
import logging
import tempfile
import threading
from concurrent.futures import Future, wait
from contextlib import AsyncExitStack, suppress
from typing import Any

import httpx2
import mcp
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from first_agent.support.awaiting import wait_for
from first_agent.support.errors import ToolError, UsageError
from first_agent.support.network import uses_proxy
from first_agent.support.text import one_line
from first_agent.toolsets import messages as say
from first_agent.toolsets.mcp.config import Server

MAX_TOOLS = 1_000
_LEAST_SECONDS_TO_START = 10
_SECONDS_TO_END = 10
_TIMED_OUT, _CLOSED = -32001, -32000
logging.getLogger("mcp").addHandler(logging.NullHandler())  # or it prints tracebacks


class Connection:
    def __init__(self, name: str, server: Server, seconds: float) -> None:
        self._name, self._server, self._seconds = name, server, seconds
        self._listed: Future[list[Any]] = Future()
        self._stderr = tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace")  # noqa: SIM115
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._serve())
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._client: Any = None

    def open(self) -> list[Any]:
        """Start the server, and list its tools."""
        self._thread.start()
        seconds = max(self._seconds, _LEAST_SECONDS_TO_START)
        for _ in range(int(seconds * 10)):  # in short waits, which Ctrl-C ends on Windows too
            if wait([self._listed], 0.1).done:
                break
        if not self._listed.done():
            raise UsageError(say.MCP_SILENT(name=self._name, seconds=seconds, said=self._said()))
        if error := self._listed.exception():
            while inner := getattr(error, "exceptions", None):
                error = inner[0]
            if isinstance(error, FileNotFoundError):
                raise UsageError(say.MCP_NO_COMMAND(name=self._name, command=self._server.command))
            why = one_line(f"{type(error).__name__}: {error}", 200)
            raise UsageError(say.MCP_NO_START(name=self._name, why=why, said=self._said()))
        return self._listed.result()

    def call(self, tool: str, arguments: dict[str, Any]) -> Any:
        if self._task.done():
            raise ToolError(say.MCP_GONE(name=self._name, said=""))
        try:
            return wait_for(self._client.call_tool(tool, arguments), self._loop)
        except mcp.MCPError as error:
            if error.code == _TIMED_OUT:
                raise ToolError(say.STILL_RUNNING(name=tool, seconds=self._seconds)) from None
            if error.code == _CLOSED:
                raise ToolError(say.MCP_GONE(name=self._name, said=self._said())) from None
            raise

    def close(self) -> None:
        """The SDK shuts the server's input, waits 2 s, and then ends its whole process tree."""
        if self._thread.is_alive():
            with suppress(RuntimeError):  # the loop has just closed
                self._loop.call_soon_threadsafe(self._task.cancel)
            self._thread.join(_SECONDS_TO_END)
        self._stderr.close()

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(self._task)
        except BaseException as error:
            if not self._listed.done():
                self._listed.set_exception(error)
        if left := asyncio.all_tasks(self._loop):  # calls in progress must hear that it is over
            self._loop.run_until_complete(asyncio.wait(left, timeout=1))
        self._loop.close()

    async def _serve(self) -> None:
        async with AsyncExitStack() as stack:
            client = mcp.Client(await self._transport(stack), read_timeout_seconds=self._seconds)
            self._client = await stack.enter_async_context(client)
            page = await client.list_tools()
            tools = list(page.tools)
            while page.next_cursor and page.tools and len(tools) < MAX_TOOLS:
                page = await client.list_tools(cursor=page.next_cursor)
                tools += page.tools
            self._listed.set_result(tools)
            with suppress(asyncio.CancelledError):  # then leave in good order
                await asyncio.Future()

    async def _transport(self, stack: AsyncExitStack) -> Any:
        server = self._server
        if server.command:
            program = server.model_dump(include={"command", "args", "env", "cwd"})
            return mcp.stdio_client(mcp.StdioServerParameters(**program), errlog=self._stderr)

        def http_client(**_: Any) -> httpx2.AsyncClient:
            timeout = httpx2.Timeout(self._seconds, read=None)  # the SDK times each call
            return httpx2.AsyncClient(
                headers=server.headers, timeout=timeout, trust_env=uses_proxy(server.url)
            )

        if server.type == "sse":
            factory: Any = http_client
            return sse_client(server.url, httpx_client_factory=factory)
        http = await stack.enter_async_context(http_client())
        return streamable_http_client(server.url, http_client=http)

    def _said(self) -> str:
        """The end of the server's own error output."""
        self._stderr.seek(max(self._stderr.seek(0, 2) - 400, 0))
        text = one_line(self._stderr.read(), 400)
        return say.MCP_SAID(text=text) if text else ""
