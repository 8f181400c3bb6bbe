"""One MCP server. The SDK is async only, so each connection has an event loop on a thread."""

import asyncio
import json
import logging
import re
import tempfile
import threading
from concurrent.futures import Future, wait
from contextlib import AsyncExitStack, suppress
from typing import Any

import httpx2
import mcp
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from first_agent.functions.messages import STILL_RUNNING
from first_agent.support.awaiting import wait_for
from first_agent.support.errors import ToolError, ToolTimeout, UsageError
from first_agent.support.network import uses_proxy
from first_agent.support.text import one_line
from first_agent.toolsets import messages as say
from first_agent.toolsets.mcp.config import Server

MAX_TOOLS = 1_000
_LEAST_SECONDS_TO_START = 10
_SECONDS_TO_END = 10
# A server may use the SDK's own codes, so the SDK's failures are known by their words too.
_TIMED_OUT = re.compile(r"-32001 Request '.*' timed out")
_CLOSED = re.compile(r"-32000 (?:Connection closed|HTTP request failed|SSE stream ended).*")
_SESSION_LOST = "Session terminated"  # SDK 2.3 has no class for it
_ONLY_SSE = (400, 404, 405)  # what an older server answers to the first POST
logging.getLogger("mcp").addHandler(logging.NullHandler())  # the SDK's log would print tracebacks


class Connection:
    def __init__(self, name: str, server: Server, seconds: float) -> None:
        self._name, self._server, self._seconds = name, server, seconds
        self._listed: Future[list[Any]] = Future()
        self._stderr = tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace")  # noqa: SIM115
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._serve())
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._client: Any = None
        self._status = 0  # of the last POST, which the SDK's errors leave out
        self._renewals: asyncio.Queue[asyncio.Future[None]] = asyncio.Queue()
        self._renewing = asyncio.Lock()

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
            if self._status in (401, 403):
                raise UsageError(say.MCP_REFUSED(name=self._name, status=self._status))
            if isinstance(error, FileNotFoundError):
                raise UsageError(say.MCP_NO_COMMAND(name=self._name, command=self._server.command))
            why = one_line(f"{type(error).__name__}: {error}", 200)
            why = f"HTTP {self._status}" if self._status >= 400 else why
            raise UsageError(say.MCP_NO_START(name=self._name, why=why, said=self._said()))
        return self._listed.result()

    def call(self, tool: str, arguments: dict[str, Any]) -> Any:
        if self._task.done():
            raise ToolError(say.MCP_GONE(name=self._name, said=""))
        try:
            return wait_for(self._call(tool, arguments), self._loop)
        except mcp.MCPError as error:
            said = f"{error.code} {error.message}"
            if _TIMED_OUT.fullmatch(said):
                raise ToolTimeout(STILL_RUNNING(name=tool, seconds=self._seconds)) from None
            if _CLOSED.fullmatch(said) or self._task.done():
                raise ToolError(say.MCP_GONE(name=self._name, said=self._said())) from None
            if self._status in (401, 403):
                raise ToolError(say.MCP_REFUSED(name=self._name, status=self._status)) from None
            data = json.dumps(error.data, ensure_ascii=False) if error.data else ""
            text = f"{error.message} {data}"
            raise ToolError(
                say.MCP_SERVER_ERROR(name=self._name, code=error.code, text=text.strip())
            ) from None

    async def _call(self, tool: str, arguments: dict[str, Any]) -> Any:
        async with self._renewing:
            client = self._client
        try:
            return await client.call_tool(tool, arguments)
        except mcp.MCPError as error:
            if type(error).__name__ != "SessionNotFoundError" and error.message != _SESSION_LOST:
                raise
            # The server has restarted. It turned the call away, so making it again is safe.
            async with self._renewing:
                if client is self._client:
                    renewed = self._loop.create_future()
                    self._renewals.put_nowait(renewed)
                    either: list[asyncio.Future[None]] = [renewed, self._task]
                    await asyncio.wait(either, timeout=self._seconds, return_when="FIRST_COMPLETED")
                if client is self._client:
                    raise
        return await self._client.call_tool(tool, arguments)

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
        """A client must be closed by the task that opened it, so this one opens them all."""
        renewed = None
        while True:
            async with AsyncExitStack() as stack:
                self._client = await self._connect(stack)
                tools = await self._list_tools()  # else the SDK lists them after a call
                if renewed:
                    renewed.set_result(None)
                else:
                    self._listed.set_result(tools)
                try:
                    renewed = await self._renewals.get()
                except asyncio.CancelledError:  # then close the connection properly
                    return

    async def _connect(self, stack: AsyncExitStack) -> Any:
        async def over(sse: bool) -> Any:
            client = mcp.Client(
                await self._transport(stack, sse), read_timeout_seconds=self._seconds
            )
            return await stack.enter_async_context(client)

        try:
            return await over(sse=self._server.type == "sse")
        except Exception:
            if self._server.type == "sse" or self._status not in _ONLY_SSE:
                raise
        return await over(sse=True)

    async def _list_tools(self) -> list[Any]:
        """Only a missing cursor ends the list: "" is a cursor, and a page may be empty."""
        tools: list[Any] = []
        cursors: list[str | None] = [None]
        while len(tools) < MAX_TOOLS and len(cursors) < MAX_TOOLS:
            try:
                page = await self._client.list_tools(cursor=cursors[-1])
            except mcp.MCPError:
                if self._client.server_capabilities.tools is not None:
                    raise
                break  # the server has no tools
            tools += page.tools
            if page.next_cursor in cursors:
                break
            cursors.append(page.next_cursor)
        return tools

    async def _transport(self, stack: AsyncExitStack, sse: bool) -> Any:
        server = self._server
        if server.command:
            program = server.model_dump(include={"command", "args", "env", "cwd"})
            program["env"] = {"PYTHONIOENCODING": "utf-8"} | server.env  # we read its errors so
            return mcp.stdio_client(mcp.StdioServerParameters(**program), errlog=self._stderr)

        async def note_status(response: httpx2.Response) -> None:
            if sse or response.request.method == "POST":
                self._status = response.status_code

        def http_client(**_: Any) -> httpx2.AsyncClient:
            timeout = httpx2.Timeout(self._seconds, read=None)  # the SDK times each call
            return httpx2.AsyncClient(
                headers=server.headers,
                timeout=timeout,
                trust_env=uses_proxy(server.url),
                event_hooks={"response": [note_status]},
            )

        if sse:
            factory: Any = http_client
            return sse_client(server.url, httpx_client_factory=factory)
        http = await stack.enter_async_context(http_client())
        return streamable_http_client(server.url, http_client=http)

    def _said(self) -> str:
        """The end of the server's own error output."""
        self._stderr.seek(max(self._stderr.seek(0, 2) - 400, 0))
        text = one_line(self._stderr.read(), 400)
        return say.MCP_SAID(text=text) if text else ""
