"""The routes, behind one guard: this server can run a user's tools."""

import asyncio
import itertools
import json
import secrets
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from first_agent.events import Asked, Language
from first_agent.parser import parse_action
from first_agent.session.conversation import before_step, forked
from first_agent.session.page import row, tag
from first_agent.session.records import Record, read_log
from first_agent.session.runs import LoggedRun, runs_in
from first_agent.session.store import saved_logs
from first_agent.support.context import running
from first_agent.support.errors import UsageError
from first_agent.support.text import one_line, printable
from first_agent.web import messages as say
from first_agent.web import view
from first_agent.web.conversations import Conversations

MAX_CHARACTERS = 40_000  # of a message, which must be able to hold an Observation
MAX_LISTED, RUNS_ON_A_PAGE = 50, 50
_MAX_BODY_BYTES = 8 * MAX_CHARACTERS
_SECONDS_BETWEEN_UPDATES = 0.05
_HEADERS = {
    "Referrer-Policy": "same-origin",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-store",
}


class Site:
    def __init__(self, talks: Conversations, port: int, language: Language, banner: str) -> None:
        self._talks, self._language, self._banner = talks, language, banner
        self._hosts = {f"{host}:{port}".removesuffix(":80") for host in ("127.0.0.1", "localhost")}
        self._tools = talks.make_agent().tools  # so a bad setting is reported before we listen
        self.token = secrets.token_hex(16)
        self.app = Starlette(routes=[Route("/{what:path}", self._guarded, methods=["GET", "POST"])])

    async def _guarded(self, request: Request) -> Response:
        given, host = request.query_params, request.headers.get("host")
        is_ours = host in self._hosts and request.headers.get("origin") in (None, f"http://{host}")
        has_token = secrets.compare_digest(given.get("token", "").encode(), self.token.encode())
        with running(self._language):
            try:
                if not (is_ours and has_token):
                    response = Response(say.FORBIDDEN(), 403, media_type="text/plain")
                elif request.method == "POST":
                    response = JSONResponse(self._post(request.url.path, await _fields(request)))
                else:
                    response = self._get(request.url.path, dict(given))
            except UsageError as error:
                response = Response(printable(str(error)), 409, media_type="text/plain")
        response.headers.update(_HEADERS)
        return response

    def _get(self, path: str, given: dict[str, str]) -> Response:
        name = given.get("c", "")
        if path == "/events":
            return StreamingResponse(
                self._updates(name, _number(given, "run")), media_type="text/event-stream"
            )
        if path == "/step":
            number = _number(given, "step")
            runs = runs_in(read_log(self._talks.path(name)))
            steps = (pair for run in runs for pair in zip(run.leads, run.steps, strict=False))
            for lead, step in itertools.islice(steps, number - 1, number):
                return HTMLResponse(view.inside(number, lead, step))
        if path != "/":
            return Response(status_code=404)
        listed = (
            (log.stem, _about(log)) for log in saved_logs(self._talks.home)[::-1][:MAX_LISTED]
        )
        try:
            body = list(self._body(name, "all" in given))
        except UsageError as error:
            body = [row("failed", "", str(error))]
        return HTMLResponse(
            view.page(self.token, name, listed, [tag("p", "quiet", self._banner), *body])
        )

    def _post(self, path: str, given: dict[str, str]) -> dict[str, str]:
        talks, name, text = self._talks, given.get("c", ""), given.get("text", "").strip()
        if path == "/stop":
            talks.stop(name)
            return {}
        if path == "/decide":
            verdict = given.get("yes") == "yes" or text or False
            return {"go": talks.decide(name, given.get("ticket", ""), verdict)}
        if not text:
            raise UsageError(say.EMPTY())
        if path == "/ask":
            return {"go": talks.ask(name, text)}
        step = _number(given, "step")
        if path == "/parse":
            return {"html": view.parsed(step, parse_action(text, self._tools))}
        records = list(read_log(talks.path(name)))
        if path == "/reply":
            return {"go": talks.fork(before_step(records, step), reply=text)}
        return {"go": talks.fork(forked(records, step, _number(given, "call"), text))}

    def _body(self, name: str, is_whole: bool) -> Iterator[str]:
        if not name:
            yield from view.welcome("get_weather" in self._tools)
            return
        live = self._talks.live.get(name)
        runs = list(_numbered(live.records if live else self._talks.outline(name)))
        busy = f' data-busy="{len(runs)}"' if live else ""
        if len(runs) > RUNS_ON_A_PAGE and not is_whole:
            runs, count = runs[-RUNS_ON_A_PAGE:], len(runs) - RUNS_ON_A_PAGE
            yield f'<a href="{view.link(self.token, c=name, all=1)}">{say.OLDER(count=count)}</a>'
        yield from (view.run(*each) for each in runs[:-1])
        yield f'<div id="last" aria-live="polite"{busy}>{self._last(name, runs)}</div>'

    def _last(self, name: str, runs: list[tuple[LoggedRun, int]]) -> str:
        if live := self._talks.live.get(name):
            return view.run(*runs[-1], answer=live.answer) if runs else ""
        problem = self._talks.problems.get(name)
        drawn = view.run(*runs[-1], self._talks.ticket(name)) if runs else ""
        return drawn + (row("failed", "", problem) if problem else "")

    async def _updates(self, name: str, first: int) -> AsyncIterator[str]:
        """Each gives all from run number `first` on, so a tab that comes late misses nothing."""
        runs: list[tuple[LoggedRun, int]] = []
        drawn = -1
        while True:
            live = self._talks.live.get(name)
            changed = live.changed if live else None
            with running(self._language):
                if not live or len(live.records) != drawn:
                    runs = list(_numbered(live.records if live else self._talks.outline(name)))
                    drawn = len(live.records) if live else -1
                before = "".join(view.run(*each) for each in runs[first - 1 : -1])
                update = {"html": before + self._last(name, runs), "busy": bool(live)}
            yield f"data: {json.dumps(update)}\n\n"
            if not changed:
                return
            await changed.wait()
            await asyncio.sleep(_SECONDS_BETWEEN_UPDATES)


def _numbered(records: Iterable[Record]) -> Iterator[tuple[LoggedRun, int]]:
    """Each run, with the number of steps before it."""
    steps = 0
    for run in runs_in(records):
        yield run, steps
        steps += len(run.steps)


def _about(log: Path) -> str:
    """With its time, since a copy begins with the same question."""
    with suppress(UsageError, StopIteration, OSError):
        first = next(each.request for each in read_log(log) if isinstance(each, Asked))
        return f"{datetime.fromtimestamp(log.stat().st_mtime):%m-%d %H:%M} {one_line(first, 80)}"
    return log.stem


async def _fields(request: Request) -> dict[str, str]:
    body = b""
    async for chunk in request.stream():  # read to its end, or the browser would see no reply
        body = (body + chunk)[: _MAX_BODY_BYTES + 1]
    try:
        fields = {name: str(value) for name, value in json.loads(body).items()}
    except (ValueError, AttributeError, RecursionError):
        fields = {}
    if len(body) > _MAX_BODY_BYTES or len(fields.get("text", "")) > MAX_CHARACTERS:
        raise UsageError(say.TOO_LONG(most=MAX_CHARACTERS))
    return fields


def _number(given: dict[str, str], name: str) -> int:
    text = given.get(name, "")
    return max(int(text), 1) if text.isdecimal() and len(text) < 9 else 1
