"""Read a chat completion, whether it comes as server-sent events or as one JSON document."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from first_agent.events import Message, Reply, Streamed, Usage
from first_agent.llm.rambling import plays_both_parts
from first_agent.protocol.model import MAX_REPLY_CHARACTERS
from first_agent.support.context import announce
from first_agent.support.network import MAX_BODY_BYTES, TooLarge
from first_agent.support.text import join_surrogates, redact

MAX_REASONING_CHARACTERS = 2_000_000
# A reply that is about to end anyway is let finish, as its count of tokens comes last.
_PATIENT_CHARACTERS, _PATIENT_SECONDS = 1_000, 2.0
_MAX_LINES_IN_EVENT = 200
HangUp = Callable[[str], str | None]


@dataclass
class Completion:
    """A reply as it builds up. It is whole once it has a `finish_reason`."""

    pieces: dict[str, list[str]] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)
    calls: dict[object, Message] = field(default_factory=dict)
    reasoning_details: list[Any] = field(default_factory=list)
    finish_reason: str | None = None
    usage: Usage = field(default_factory=Usage)
    server: str = ""  # its fingerprint
    software: str = ""  # its Server header
    error: Any = None
    began: bool = False  # whether anything looked like a completion at all

    def text_of(self, name: str) -> str:
        return redact(join_surrogates("".join(self.pieces.get(name, ()))))

    def reply(self, with_message: bool = False) -> Reply:
        reasoning = self.text_of("reasoning_content") or self.text_of("reasoning")
        message = self._message() if with_message or self.calls else None
        return Reply(self.text_of("content"), reasoning, str(self.finish_reason or "cut"), message)

    def _message(self) -> Message:
        """Providers demand their reasoning back, under the name that they gave it."""
        message: Message = {"role": "assistant", "content": self.text_of("content")}
        message |= {name: self.text_of(name) for name in self.pieces}
        if self.reasoning_details:
            message["reasoning_details"] = self.reasoning_details
        if self.calls:
            message["tool_calls"] = list(self.calls.values())
        return message

    def add(self, chunk: Any) -> None:
        if not isinstance(chunk, dict):
            self.error = chunk or None
            return
        if isinstance(chunk.get("usage"), dict):
            self.usage = _usage(chunk["usage"])  # a running total: keep the last
        self.server = str(chunk.get("system_fingerprint") or self.server)
        if chunk.get("error") or ("message" in chunk and "choices" not in chunk):
            self.error = chunk
        for choice in (chunk.get("choices") or [])[:1]:
            self.began = True
            self.finish_reason = choice.get("finish_reason") or self.finish_reason
            self._add_delta(choice.get("delta") or choice.get("message") or {})

    def _add_delta(self, delta: Message) -> None:
        for name in ("reasoning_content", "reasoning", "content"):
            text = delta.get(name)
            if isinstance(text, list):  # Mistral sends a list of typed parts
                text = "".join(part.get("text", "") for part in text)
            if text:
                self._count(name, text)
                self.pieces.setdefault(name, []).append(text)
                announce(Streamed(text, reasoning=name != "content"))
            elif text == "":  # DeepSeek wants even empty reasoning back
                self.pieces.setdefault(name, [])
        if refusal := delta.get("refusal"):
            self._count("content", refusal)
            self.pieces.setdefault("refusal", []).append(refusal)
        for detail in delta.get("reasoning_details") or []:
            self._add_detail(detail)
        for piece in delta.get("tool_calls") or []:
            self._add_call(piece)

    def _add_detail(self, piece: Message) -> None:
        """The pieces of one block go back as one, or its signature would not match."""
        last = self.reasoning_details[-1] if self.reasoning_details else {}
        field = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(
            piece.get("type", "")
        )
        same = all(piece.get(key) == last.get(key) for key in ("type", "index"))
        if field and same and not (last.get("signature") and piece.get(field)):
            whole = (last.get(field) or "") + (piece.get(field) or "")
            last.update({key: value for key, value in piece.items() if value}, **{field: whole})
        else:
            self.reasoning_details.append(piece)

    def _add_call(self, piece: Message) -> None:
        function = piece.get("function") or {}
        key = piece.get("index")
        if key is None:  # Gemini gives no index: a name starts a new call
            key = len(self.calls) - (0 if function.get("name") else 1)
        earlier_id = self.calls.get(key, {}).get("id")
        if function.get("name") and earlier_id and piece.get("id") not in (None, "", earlier_id):
            self.calls = {(old, len(self.calls)): call for old, call in self.calls.items()}
        blank = {"id": "", "type": "function", "function": {"name": "", "arguments": ""}}
        call = self.calls.setdefault(key, blank)
        call["id"] = piece.get("id") or call["id"]
        call["function"]["name"] = str(function.get("name") or call["function"]["name"])
        arguments = function.get("arguments") or ""
        arguments = arguments if isinstance(arguments, str) else json.dumps(arguments)
        self._count("content", arguments + " ")
        call["function"]["arguments"] += arguments
        if piece.get("extra_content"):
            call["extra_content"] = piece["extra_content"]

    def _count(self, name: str, text: str) -> None:
        self.sizes[name] = self.sizes.get(name, 0) + len(text)
        limit = MAX_REPLY_CHARACTERS if name == "content" else MAX_REASONING_CHARACTERS
        if self.sizes[name] > limit:
            raise TooLarge


def read_completion(body: Iterable[bytes], into: Completion, hang_up: HangUp) -> bool:
    """Fill `into`. True if the server finished; False if `hang_up` gave a finish reason first."""
    lines = _lines(body)
    data: list[str] = []
    check_at, began = 0, 0.0
    for line in lines:
        if line.startswith(("{", "[")) and not into.began:
            into.add(json.loads("\n".join([line, *lines]), strict=False))
            into.finish_reason = into.finish_reason or ("stop" if into.began else None)
            return True
        if not line.startswith("data:"):
            continue
        data.append(line[5:].strip())
        if data == ["[DONE]"]:
            into.finish_reason = into.finish_reason or "stop"
            return True
        try:
            chunk = json.loads("\n".join(data) or "{}")
        except ValueError:  # an event may take several lines
            if len(data) > _MAX_LINES_IN_EVENT:
                break
            continue
        data.clear()
        into.add(chunk)
        if into.error:
            return False
        if (size := into.sizes.get("content", 0)) > check_at and not into.finish_reason:
            began = began or time.monotonic()
            is_late = size > _PATIENT_CHARACTERS or time.monotonic() - began > _PATIENT_SECONDS
            if is_late or plays_both_parts(into.text_of("content")):
                check_at = size + size // 8  # growing steps keep the checks linear in all
                if reason := hang_up(into.text_of("content")):
                    into.finish_reason = reason
                    return False
    return True


def _lines(body: Iterable[bytes]) -> Iterator[str]:
    """Split the bytes, then decode: text splitting would also break at U+2028 and at 0x85."""
    unfinished = bytearray()
    for chunk in body:
        for piece in chunk.splitlines(keepends=True):
            unfinished += piece
            if piece.endswith((b"\n", b"\r")):
                yield unfinished.decode("utf-8-sig", "replace").strip()
                unfinished.clear()
        if len(unfinished) > MAX_BODY_BYTES:
            raise TooLarge
    yield unfinished.decode("utf-8-sig", "replace").strip()


def _usage(usage: Message) -> Usage:
    def count(*values: Any) -> int:
        return next((value for value in values if isinstance(value, int)), 0)

    prompt, completion = count(usage.get("prompt_tokens")), count(usage.get("completion_tokens"))
    details = usage.get("prompt_tokens_details") or {}
    cached = count(
        details.get("cached_tokens"),
        usage.get("prompt_cache_hit_tokens"),
        usage.get("cached_tokens"),
    )
    return Usage(prompt, completion, count(usage.get("total_tokens"), prompt + completion), cached)
