"""Simulated servers on 127.0.0.1, for a model and for the weather."""

import json
import os
import re
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

from first_agent.events import Message
from first_agent.support.language import Text
from first_agent.travel.cities import CITIES


@dataclass
class Server:
    url: str
    key: str = field(repr=False)
    model: str
    options: Message = field(default_factory=dict)  # further fields, such as the temperature


@dataclass
class Simulated(Server):
    never_finishes: bool = False
    requests: list[Message] = field(default_factory=list)
    tokens: int = 0


@dataclass
class Weather:
    url: str = ""
    status: int = 200
    stall: float = 0  # seconds before it answers
    celsius: int = 13
    sky: str = field(default_factory=lambda: Text("Light rain", "小雨")())
    asked: list[str] = field(default_factory=list)


@contextmanager
def simulated_server() -> Iterator[Simulated]:
    with _serving(lambda *request: _respond(server, *request)) as url:
        yield (server := Simulated(f"{url}/v1", secrets.token_hex(4), "sim"))


@contextmanager
def weather_server() -> Iterator[Weather]:
    """Like a cache in front of a real one, it sends stale figures even with a bad status."""
    server, closed = Weather(), threading.Event()

    def respond(path: str, *_: object) -> tuple[int, Message]:
        server.asked.append(city := parse_qs(urlsplit(path).query).get("city", [""])[0])
        closed.wait(server.stall)
        hourly = [{"hour": hour, "celsius": 5 + hour % 9, "humidity": 70} for hour in range(48)]
        current = {"celsius": server.celsius, "sky": server.sky}
        return server.status, {"city": city, "current": current, "hourly": hourly}

    with _serving(respond) as url:
        server.url = f"{url}/weather"
        try:
            yield server
        finally:
            closed.set()


@contextmanager
def _serving(respond: Callable[[str, str | None, bytes], tuple[int, Message]]) -> Iterator[str]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, body = respond(self.path, self.headers.get("Authorization"), data)
            with suppress(OSError):  # the caller may have stopped waiting
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

        def do_GET(self) -> None:
            self.do_POST()

        def log_message(self, format: str, *args: Any) -> None:
            pass

    # requests would send even this address through a system proxy.
    os.environ["no_proxy"] = ",".join(filter(None, ["127.0.0.1", os.environ.get("no_proxy")]))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{http.server_port}"
        finally:
            http.shutdown()


def _respond(server: Simulated, path: str, auth: str | None, data: bytes) -> tuple[int, Message]:
    if path != "/v1/chat/completions":
        return 404, {"error": {"message": "No such path / 路径不存在"}}
    if auth != f"Bearer {server.key}":
        return 401, {"error": {"message": "Wrong or missing key / 密钥缺失或有误"}}
    try:
        request = json.loads(data)
        fault = _fault(request["messages"]) if request["model"] == server.model else "model?"
    except (ValueError, LookupError, TypeError):
        fault = "Send JSON with model and messages / 请发送含有 model 和 messages 的 JSON"
    if fault:
        return 400, {"error": {"message": fault}}
    server.requests.append(request)
    message = {"role": "assistant", **_reply(request, server.never_finishes)}
    sent, written = (len(json.dumps(each)) // 4 for each in (request["messages"], message))
    server.tokens += sent + written
    usage = {"prompt_tokens": sent, "completion_tokens": written, "total_tokens": sent + written}
    reason = "tool_calls" if "tool_calls" in message else "stop"
    return 200, {"choices": [{"message": message, "finish_reason": reason}], "usage": usage}


def _fault(messages: list[Message]) -> str | None:
    """Real servers are as strict as this."""
    waiting: list[str] = []
    for message in messages:
        if message["role"] not in ("system", "user", "assistant", "tool"):
            return f"Unknown role / 未知的角色: {message['role']}"
        if not (message.get("tool_calls") or isinstance(message.get("content"), str)):
            return "content must be text / content 必须是字符串"
        if message["role"] == "tool" and message.get("tool_call_id") in waiting:
            waiting.remove(message["tool_call_id"])
        elif message["role"] == "tool":
            return "No earlier assistant message has this tool_call_id / 前面的 assistant 消息里没有这个 id"
        elif waiting:
            break
        else:
            waiting = [call["id"] for call in message.get("tool_calls") or ()]
    return "Each call needs a tool message / 每次调用都要有一条 tool 消息" if waiting else None


def _reply(request: Message, never_finishes: bool) -> Message:
    said = [each["content"] for each in request["messages"] if each["role"] == "user"] or [""]
    results = [each["content"] for each in request["messages"] if each["role"] == "tool"]
    cities = [name for city in CITIES for name in city.name if name in said[-1]]
    if request.get("tools") and cities and (never_finishes or not results):
        functions = (
            {"name": "get_weather", "arguments": json.dumps({"city": x}, ensure_ascii=False)}
            for x in cities
        )
        calls = [
            {"id": f"call_{secrets.token_hex(3)}", "type": "function", "function": each}
            for each in functions
        ]
        return {"content": None, "tool_calls": calls}
    if results:
        return {"content": " ".join(results)}
    name = re.search(r"My name is (\w+)|我叫(?!什么)(\w+)", "\n".join(said))
    if not name:
        return {"content": "I do not know your name. / 我不知道你叫什么。"}
    return {"content": f"You are {name[1]}." if name[1] else f"你叫{name[2]}。"}
