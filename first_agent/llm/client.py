"""One HTTP call to /chat/completions, which is all that "calling a model" means."""

import json
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import requests

from first_agent.events import Message, Notice, Prompt, Reply, Spent
from first_agent.llm import local_servers as local
from first_agent.llm import messages as say
from first_agent.llm.failures import (
    Rejection,
    as_error,
    is_unsupported,
    raise_if_stopped,
    read_failure,
    rejected_field,
)
from first_agent.llm.hanging_up import HangingUp
from first_agent.llm.rewrites import Rewrite, rewrite_for
from first_agent.llm.stream import Completion, HangUp, read_completion
from first_agent.llm.thinking import Thinking
from first_agent.protocol.model import UNREADABLE_CALL, as_text, chat_messages, show, spell_out
from first_agent.support.background import pause
from first_agent.support.context import announce, running
from first_agent.support.errors import ContextOverflow, ModelError, UsageError
from first_agent.support.messages import ODD_KEY
from first_agent.support.network import (
    FIRST_PAUSE_SECONDS,
    NETWORK_ERRORS,
    TooLarge,
    address,
    chunks,
    new_session,
    why_unreachable,
    with_retries,
)
from first_agent.support.rehearsal import current_rehearsal
from first_agent.support.text import estimate_tokens, is_usable_key, keep_secret

TRIES = 4
CONNECT_SECONDS = 10
MAX_STREAM_BYTES = 200_000_000  # each token comes wrapped in some 300 bytes of JSON
_CAPS = ("max_tokens", "max_completion_tokens")
_DRAIN_SECONDS = 0.2


class OpenAICompatibleClient:
    """A model behind any OpenAI-compatible server. `timeout` covers a call with its retries."""

    def __init__(
        self,
        model: str,
        api_key: str | None = None,
        base_url: str = "http://127.0.0.1:11434/v1",
        *,
        temperature: float | None = None,
        extra_body: Mapping[str, Any] | None = None,
        timeout: float = 300,
        stream: bool = True,
    ) -> None:
        self._key = (api_key or "").strip()
        keep_secret(self._key)
        if not is_usable_key(self._key):
            raise UsageError(ODD_KEY(name="api_key"))
        self.model = model
        self._url = base_url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._timeout = timeout
        self._stream = stream
        self._session = new_session(base_url)
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HangingUp())
        # Whatever the server rejects is removed from here, and so stays out of later calls.
        self._optional: dict[str, Any] = {"stream_options": {"include_usage": True}}
        if temperature is not None:
            self._optional["temperature"] = temperature
        self._optional |= extra_body or {}
        self._was_given_no_reasoning = self._optional.get("reasoning_effort") == "none"
        self._rewrites: list[Rewrite] = []  # of the messages, for a server that refused them
        self._thinking = Thinking()
        self._ollama_window: int | None = None
        self._takes_tools = self._has_renamed_the_cap = False

    @classmethod
    def from_env(cls, **options: Any) -> "OpenAICompatibleClient":
        """The model that the commands would use: from the environment, or else from `.env`."""
        from first_agent.support.settings import load_settings, system_language

        with running(system_language()):
            settings = load_settings()
            settings.share_dotenv()  # as a command does, for the user's own tools
            return cls(**settings.client_arguments() | options)

    def generate(self, prompt: str, system_prompt: str) -> str:
        return as_text(self.complete, prompt, system_prompt)

    def complete(self, prompt: Prompt) -> Reply:
        """Like `generate`, with worked examples going in and the finish reason coming out."""
        if simulated := current_rehearsal().model:  # under --demo, a helper may have its own client
            return Reply(simulated.generate(prompt.history, prompt.system))
        if prompt.by_function_calling:
            from first_agent.llm import native

            reply = self._call(native.request(prompt), with_message=True)
            return native.with_real_names(reply, prompt.tools)
        request = {"messages": chat_messages(prompt)}
        return self._call(request, may_be_prose=prompt.entries is not None and not prompt.tools)

    def _call(
        self, request: Message, with_message: bool = False, may_be_prose: bool = False
    ) -> Reply:
        sent = self._show(request)
        late = ModelError(say.MODEL_TIMEOUT(seconds=self._timeout))
        hang_up = partial(self._thinking.reason_to_hang_up, may_be_prose or with_message)
        completion = with_retries(
            lambda: self._attempt(request, hang_up), TRIES, self._timeout, late
        )
        if completion.server == local.OLLAMA:
            self._watch_ollama(estimate_tokens(sent), completion.usage.prompt_tokens)
        if local.LLAMA_CPP in completion.software and "tools" in request and not self._takes_tools:
            if not completion.calls and local.drops_tools(self._url, self._authorize):
                raise ModelError(say.TOOLS_DROPPED())
            self._takes_tools = True
        reply = self._thinking.checked(completion.reply(with_message))
        return replace(reply, window=self._ollama_window)

    def _show(self, request: Message) -> str:
        show(sent := spell_out(self._rewritten(request["messages"]), request.get("tools", ())))
        return sent

    def _rewritten(self, messages: Sequence[Message]) -> Sequence[Message]:
        for rewrite in self._rewrites:
            messages = rewrite(messages)
        return messages

    def _watch_ollama(self, estimated: int, counted: int) -> None:
        window = self._ollama_window
        if not window or counted > window:
            window = local.loaded_window(self._url, self.model, self._authorize)
        cut_at = local.window_if_cut(estimated, counted, window)
        self._ollama_window = window or cut_at
        if cut_at:
            raise ContextOverflow(say.OLLAMA_CUT(window=cut_at), self._ollama_window)

    def _attempt(self, request: Message, hang_up: HangUp) -> Completion:
        is_loading = False
        while True:
            body = {**self._optional, "model": self.model, "stream": self._stream, **request}
            body["messages"] = self._rewritten(body["messages"])
            if not self._stream:
                body.pop("stream_options", None)
            outcome = self._post(body, hang_up)
            if isinstance(outcome, Completion):
                return outcome
            if outcome.attempt is not None:  # a bad reply, which the parser can read or refuse
                return Completion({"content": [outcome.attempt]}, finish_reason="stop")
            if outcome.is_unreadable_call:
                return Completion(finish_reason=UNREADABLE_CALL)
            if outcome.status == 503 and outcome.message.lower().startswith("loading model"):
                if not is_loading:
                    announce(Notice(say.LOADING()))
                is_loading = True
                pause(FIRST_PAUSE_SECONDS)  # for as long as the timeout allows
            elif not self._give_way(outcome, body, request):
                raise as_error(
                    outcome, "tools" in body, has_tried_none=self._was_given_no_reasoning
                )

    def _post(self, body: Message, hang_up: HangUp) -> Completion | Rejection:
        try:
            response = self._session.post(
                self._url,
                json=body,
                auth=self._authorize,
                stream=True,
                timeout=(CONNECT_SECONDS, self._timeout),
            )
            if response.status_code == 200:
                return self._read(response, hang_up)
            with response:
                text = b"".join(chunks(response)).decode("utf-8", "replace")
        except (*NETWORK_ERRORS, TooLarge) as error:
            cause = why_unreachable(error)
            message = say.UNREACHABLE(host=address(self._url), error=cause)
            certain = isinstance(error, (requests.exceptions.SSLError, ValueError))
            raise ModelError(message, temporary=not certain) from None
        if self._key and response.status_code == 401:  # even a key too short for `redact`
            text = text.replace(self._key, "***")
        details: Any = text
        with suppress(ValueError):
            details = json.loads(text)
        return read_failure(response.status_code, details, response.headers)

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        # Given as `auth`, because a header would be overridden by the user's ~/.netrc.
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def _read(self, response: requests.Response, hang_up: HangUp) -> Completion | Rejection:
        completion, ended = Completion(software=response.headers.get("Server", "")), False
        try:
            body = chunks(response, MAX_STREAM_BYTES)
            ended = read_completion(body, completion, hang_up)
        except TooLarge:
            completion.finish_reason = "too long"
        except NETWORK_ERRORS:
            completion.began = True  # cut off, unless the finish reason had already come
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
            completion.began, completion.finish_reason = True, None
        finally:
            _release(response, reuse=ended)
        announce(Spent(self.model, completion.usage, completion.server))

        if completion.error:
            failure = read_failure(200, completion.error, response.headers)
            if completion.began and failure.attempt is None and not failure.is_unreadable_call:
                raise as_error(failure, sent_tools=False, midway=True)
            return failure
        if completion.finish_reason:
            raise_if_stopped(str(completion.finish_reason), completion.text_of("refusal"))
            return completion
        if completion.began or "event-stream" in response.headers.get("Content-Type", ""):
            raise ModelError(say.STREAM_CUT(), temporary=True)
        raise ModelError(say.NOT_A_COMPLETION(host=address(self._url)))

    def _give_way(self, failure: Rejection, body: Message, request: Message) -> bool:
        """Change the request to suit a server that named what it dislikes. False if it did not."""
        if rewrite := rewrite_for(failure, body["messages"]):
            self._rewrites = list(dict.fromkeys([*self._rewrites, rewrite]))
            self._show(request)
        elif cap := rejected_field(failure, [name for name in _CAPS if name in body]):
            return self._rename_the_cap(cap, failure)
        elif field := rejected_field(failure, [name for name in self._optional if name in body]):
            self._optional.pop(field, None)  # another thread may have got there first
            announce(Notice(say.FIELD_DROPPED(field=field)))
        elif not self._stream and rejected_field(failure, ("enable_thinking", "enable thinking")):
            self._stream = True
            announce(Notice(say.MUST_STREAM()))
        else:
            return False
        return True

    def _rename_the_cap(self, cap: str, failure: Rejection) -> bool:
        """The user's limit on a reply is never dropped. Servers know it by one of two names."""
        other = _CAPS[cap == _CAPS[0]]
        if cap in self._optional:  # else another thread has got there first
            is_the_name = other in failure.body or is_unsupported(failure)
            if self._has_renamed_the_cap or not is_the_name:
                return False
            self._optional[other], self._has_renamed_the_cap = self._optional.pop(cap), True
        return True


def _release(response: requests.Response, reuse: bool) -> None:
    """A connection is reused only if read to its end, which a server may be slow to send."""

    def drain() -> None:
        with response:
            if reuse:
                response.raw.drain_conn()

    thread = threading.Thread(target=drain, daemon=True)
    thread.start()
    thread.join(_DRAIN_SECONDS)
