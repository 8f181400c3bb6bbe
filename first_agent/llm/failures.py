"""What an error from a model server means: retry, fix a setting, top up, or send less."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from first_agent.llm import messages as say
from first_agent.support.errors import ContextOverflow, ModelError
from first_agent.support.network import is_temporary, retry_after
from first_agent.support.text import one_line

# Providers agree on neither status nor code, so these read the whole body.
# Not compiled here: few runs need them, and every run would pay at start-up.
_OVERFLOW = (
    r"(?i)context[_ ](?:length|size|window)|range of input length|model token limit|max_seq_len"
    r"|maximum (?:allowed|model|prompt) length"
    r"|input token count|prompt is too long|\"code\": \"?1261\b"
)
_NO_CREDIT = (
    r"(?i)insufficient[_ ](?:quota|balance|credit)|balance is insufficient|arrearage|余额不足|欠费"
    r"|balance is too low|(?:today's|daily) (?:\w+ )?(?:quota|limit)|per.?day"
    r"|exceeded_current_quota|\"code\": \"?1113\b"
)
_ONLY_A_RATE_LIMIT = r"(?i)allocated quota|aliyun|alibabacloud|token-limit"
_BAD_KEY = r"(?i)api[_ ]key not valid|(?:invalid|incorrect)[_ ]api[_ ]key|no connected db"
_MODERATED = (
    r"(?i)data_?inspection_?failed|content[_ ](?:filter|policy|management|exists risk)|moderation"
    r"|\"code\": \"?1301\b"
)
_NO_TOOLS = r"(?i)\btools?\b|tool[_ ]choice|function.call"
_UNSUPPORTED = r"(?i)support|requires|unknown|unrecogni|not (?:allowed|permitted)"
_RETRY_DELAY = re.compile(r"\"retryDelay\": \"(\d+(?:\.\d+)?)s")
_PART_OF_A_KEY = re.compile(r"\S*\*{3,}\S*")


class Rejection(NamedTuple):
    status: int
    message: str
    body: str
    param: str
    pause: float | None
    attempt: str | None = None  # what the model wrote, if the server could not take that

    @property
    def is_unreadable_call(self) -> bool:
        """llama.cpp's way to say it. The rest of such a message is the model's own words."""
        return bool(
            re.match(r"Failed to parse (?:input|tool call)|.{0,80}expected peg-", self.message)
        )


def read_failure(status: int, body: Any, headers: Mapping[str, str]) -> Rejection:
    """Bodies come as {"error": {…}}, {"error": "…"}, a list of those, flat, or not as JSON."""
    error = body[0] if isinstance(body, list) and body else body
    if isinstance(error, dict):
        error = error.get("error") or error.get("errors") or error
    fields = error if isinstance(error, dict) else {"message": error}
    if status == 200 and re.fullmatch(r"[45]\d\d", str(fields.get("code"))):
        status = int(fields["code"])
    whole = json.dumps(error, ensure_ascii=False)
    delay = _RETRY_DELAY.search(whole)
    message = str(fields.get("message") or fields.get("detail") or error)
    if isinstance(metadata := fields.get("metadata"), dict) and metadata.get("raw"):
        message += f": {metadata['raw']}"  # OpenRouter's own message says next to nothing
    message = one_line(message, 400)
    pause = float(delay[1]) if delay else retry_after(headers)
    param = str(fields.get("param") or "")
    attempt = str(fields.get("failed_generation") or "") if "tool_use_failed" in whole else None
    return Rejection(status, _PART_OF_A_KEY.sub("***", message), whole, param, pause, attempt)


def raise_if_stopped(finish_reason: str, refusal: str) -> None:
    """Asking the model again mends a reply that was too long, but none of these."""
    if refusal:
        raise ModelError(say.DECLINED(words=one_line(refusal, 500)))
    if finish_reason.lower().partition(":")[0] in (
        "content_filter",
        "sensitive",
        "safety",
        "refusal",
    ):
        raise ModelError(say.FIX_MODERATED())
    if finish_reason == "model_context_window_exceeded":
        raise ContextOverflow(say.FIX_CONTEXT())
    if re.search("abort|error|insufficient", finish_reason):
        raise ModelError(say.SERVER_STOPPED(reason=one_line(finish_reason, 40)), temporary=True)


def rejected_field(failure: Rejection, optional: Iterable[str]) -> str | None:
    """The optional request field that the server complains of, if it names one."""
    if failure.status not in (400, 422) or re.search(_OVERFLOW, failure.body):
        return None
    named = failure.param or failure.body
    return next((name for name in optional if re.search(rf"\b{re.escape(name)}\b", named)), None)


def is_unsupported(failure: Rejection) -> bool:
    return bool(re.search(_UNSUPPORTED, failure.body))


def as_error(
    failure: Rejection, sent_tools: bool, midway: bool = False, has_tried_none: bool = False
) -> ModelError:
    status, body = failure.status, failure.body
    said = say.SERVER_SAID(status=status, message=failure.message.rstrip(".。"))
    if status == 401 or re.search(_BAD_KEY, body):
        return ModelError(f"{said} {say.FIX_KEY()}")
    if missing := status == 404 and re.match(
        r"model ['\"]([\w.:/-]+)['\"] not found", failure.message
    ):
        return ModelError(f"{said} {say.FIX_PULL(model=missing[1])}")
    if "model_not_found" in body:  # a relay says so with a 503
        return ModelError(f"{said} {say.FIX_URL_OR_MODEL()}")
    if "requires more system memory" in body:
        return ModelError(f"{said} {say.FIX_MEMORY()}")
    if status == 429 and "Request too large" in body:
        return ContextOverflow(f"{said} {say.FIX_TOO_LARGE()}")
    if window := re.search(r'"n_ctx": (\d{3,9})\b', body):
        return ContextOverflow(f"{said} {say.FIX_WINDOW()}", int(window[1]))
    # OpenRouter's 402 with a pause, and DashScope's 429 "insufficient_quota", are rate limits.
    may_pass = (
        failure.pause if status == 402 else status == 429 and re.search(_ONLY_A_RATE_LIMIT, body)
    )
    if (status == 402 or re.search(_NO_CREDIT, body)) and not may_pass:
        return ModelError(f"{said} {say.FIX_CREDIT()}")
    if status == 413 or (status != 429 and re.search(_OVERFLOW, body)):
        return ContextOverflow(f"{said} {say.FIX_CONTEXT()}")
    if status < 500 and status != 429 and re.search(_MODERATED, body):
        return ModelError(f"{said} {say.FIX_MODERATED()}")
    if sent_tools and "reasoning_effort" in body:
        return ModelError(f"{said} {say.FIX_PROTOCOL() if has_tried_none else say.FIX_REASONING()}")
    if sent_tools and re.search(_NO_TOOLS, body) and is_unsupported(failure):
        return ModelError(f"{said} {say.FIX_PROTOCOL()}")
    if is_temporary(status) or may_pass or (status == 200 and midway):
        wait = say.FIX_WAIT_FOR(pause=failure.pause) if failure.pause else say.FIX_WAIT()
        return ModelError(f"{said} {wait}", temporary=True, retry_after=failure.pause)
    return ModelError(f"{said} {say.FIX_FORBIDDEN() if status == 403 else say.FIX_URL_OR_MODEL()}")
