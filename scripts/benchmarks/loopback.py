"""A simulated model, wttr.in and Tavily on 127.0.0.1, which play one three-step trip."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

ANSWER = "It is 14°C in Bern. Visit the Silk Museum."
_CALLS = (
    ("get_weather", {"city": "Bern"}),
    ("get_attraction", {"city": "Bern", "weather": "Rain"}),
)
_WEATHER = {"current_condition": [{"temp_C": "14", "weatherDesc": [{"value": "Rain"}]}]}
_SEARCH = {"answer": "Visit the Silk Museum.", "results": []}
_USAGE = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}


def _message(step: int, tools: list[str]) -> dict[str, Any]:
    name, arguments = _CALLS[step] if step < 2 else ("final_answer", {"answer": ANSWER})
    if name in tools:
        function = {"name": name, "arguments": json.dumps(arguments)}
        return {"tool_calls": [{"id": f"call{step}", "type": "function", "function": function}]}
    if tools:
        return {"content": ANSWER}
    pairs = ", ".join(f'{key}="{value}"' for key, value in arguments.items())
    action = f"{name}({pairs})" if step < 2 else f"Finish[{ANSWER}]"
    return {"content": f"Thought: On to the next step.\nAction: {action}"}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "Loopback"

    def do_GET(self) -> None:
        self._send(json.dumps(_WEATHER))

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/search":
            return self._send(json.dumps(_SEARCH))
        tools = [tool["function"]["name"] for tool in request.get("tools", ())]
        message = {"role": "assistant", **_message(self.server.calls, tools)}
        self.server.calls += 1
        if request.get("stream"):
            text = message["content"]
            deltas = [{"delta": {"content": text[at : at + 4]}} for at in range(0, len(text), 4)]
            events = [{"choices": [each], "usage": _USAGE} for each in deltas]
            lines = (f"data: {data}\n\n" for data in (*map(json.dumps, events), "[DONE]"))
            return self._send("".join(lines), "text/event-stream")
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        envelope = {"id": "1", "object": "chat.completion", "created": 1, "model": "loopback"}
        return self._send(json.dumps({**envelope, "choices": [choice], "usage": _USAGE}))

    def _send(self, text: str, kind: str = "application/json") -> None:
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Loopback(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls = 0
        threading.Thread(target=self.serve_forever, daemon=True).start()
