"""A hundred agents streaming at once, against a loopback model that takes a second."""

import asyncio
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from benchmarks import report
from first_agent import Agent, OpenAICompatibleClient, events, stream

AGENTS = 100
_REPLY = json.dumps({"choices": [{"message": {"content": "Action: Finish[Hello.]"}}]}).encode()


class _Slow(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(1)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(_REPLY)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = AGENTS


async def _answer(agent: Agent) -> str:
    return "".join([x.text async for x in stream(agent, "Hi") if isinstance(x, events.Answering)])


async def _all(url: str) -> float:
    llm, began = OpenAICompatibleClient("slow", base_url=url), time.monotonic()
    results = await asyncio.gather(*(_answer(Agent(llm, {})) for _ in range(AGENTS)))
    assert set(results) == {"Hello."}
    return time.monotonic() - began


def measure() -> list[bool]:
    with _Server(("127.0.0.1", 0), _Slow) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        seconds = asyncio.run(_all(f"http://127.0.0.1:{server.server_port}"))
        server.shutdown()
    return [report(f"{AGENTS} streams at once", seconds, "s", 2)]
