"""Scripted models, and a loopback server. Every body here is made up, in the services' shapes."""

import datetime
import io
import json
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests" / "samples"
USAGE = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
DONE = b"data: [DONE]\n\n"


class Scripted:
    """Gives each reply in turn, repeating the last. An exception is raised."""

    def __init__(self, *replies):
        self.replies, self.prompts, self.systems = replies, [], []

    def generate(self, prompt, system_prompt):
        reply = self.replies[min(len(self.prompts), len(self.replies) - 1)]
        self.prompts.append(prompt)
        self.systems.append(system_prompt)
        if isinstance(reply, BaseException):
            raise reply
        return reply


class Terminal(io.StringIO):
    def isatty(self):
        return True


def python(*words, **options):
    command = [sys.executable, *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


def event(payload):
    return b"data: " + json.dumps(payload, ensure_ascii=False).encode() + b"\n\n"


def delta(finish_reason=None, **fields):
    return event({"choices": [{"delta": fields, "finish_reason": finish_reason}]})


def raw(body, status=200, headers=None):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()

    def reply(handler):
        handler.send_response(status)
        for name, value in {"Content-Length": len(data), **(headers or {})}.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        handler.wfile.write(data)

    return reply


def says(text, finish_reason="stop", **fields):
    pieces = [delta(content=text[at : at + 7]) for at in range(0, len(text), 7)]
    ending = [delta(finish_reason), event({"choices": [], "usage": USAGE}), DONE]
    return raw(b"".join([delta(**fields), *pieces, *ending]))


def calls(*made, **fields):
    """A function-calling reply. Each call is a name and its arguments."""
    tool_calls = [
        {"index": at, "id": f"id{at}", "function": {"name": name, "arguments": json.dumps(given)}}
        for at, (name, given) in enumerate(made)
    ]
    return says("", "tool_calls", tool_calls=tool_calls, **fields)


def fails(status, message, headers=None, **fields):
    return raw({"error": {"message": message, **fields}}, status, headers)


def hangs(handler):
    handler.server.closing.wait()


def forever(piece, pause=0.02):
    def reply(handler):
        handler.send_response(200)
        handler.end_headers()
        while not handler.server.closing.wait(pause):
            handler.wfile.write(piece)

    return reply


def wttr_body(temperature="14"):
    sky = {"weatherDesc": [{"value": "Light rain "}], "lang_zh-cn": [{"value": "小雨"}]}
    today = datetime.date.today()
    area = {"areaName": "Pudong", "region": "Shanghai", "country": "China"}
    return {
        "current_condition": [{**sky, "temp_C": temperature}],
        "nearest_area": [{key: [{"value": value}] for key, value in area.items()}],
        "weather": [
            {
                "date": str(today + datetime.timedelta(ahead)),
                "maxtempC": str(20 + ahead),
                "mintempC": str(10 + ahead),
                "hourly": [{**sky, "chanceofrain": str(10 * hour)} for hour in range(8)],
            }
            for ahead in range(3)
        ],
    }


SEARCH_BODY = {
    "answer": "Go to the Silk Museum.",
    "results": [{"title": "Guide", "url": "https://guide.example/1", "content": "Silk Museum"}],
}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):
            super().handle()

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server = self.server
        if not self.path.endswith("/chat/completions"):
            self.body = body
            return (server.search if self.path in ("/search", "/extract") else server.weather)(self)
        server.requests.append(json.loads(body))
        server.headers.append(self.headers)
        server.ports.add(self.client_address[1])
        server.replies[min(len(server.requests), len(server.replies)) - 1](self)

    do_GET = do_POST

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    block_on_close = False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.closing = threading.Event()
        self.weather, self.search = raw(wttr_body()), raw(SEARCH_BODY)
        self.script("Action: Finish[Done.]")
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def script(self, *replies):
        self.replies = [says(each) if isinstance(each, str) else each for each in replies]
        self.requests, self.headers, self.ports = [], [], set()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
