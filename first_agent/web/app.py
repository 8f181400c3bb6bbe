"""The routes, behind one guard: this server can run a user's tools."""

import itertools
import json
import re
import secrets
from collections.abc import Iterator

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from first_agent.events import Language
from first_agent.parser import parse_action
from first_agent.session import page
from first_agent.session.conversation import before_step, forked
from first_agent.session.records import read_log
from first_agent.session.runs import NumberedRun, runs_in
from first_agent.session.store import saved_logs
from first_agent.support.context import current_language, running
from first_agent.support.errors import UsageError
from first_agent.support.language import Text
from first_agent.support.text import printable
from first_agent.web import frame, view
from first_agent.web import messages as say
from first_agent.web.conversations import Conversations

MAX_CHARACTERS = 40_000  # of a message, which must be able to hold an Observation
RUNS_ON_A_PAGE = 50
_MAX_BODY_BYTES = 8 * MAX_CHARACTERS
_HEADERS = {
    "Referrer-Policy": "same-origin",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-store",
}


class Site:
    def __init__(
        self, talks: Conversations, port: int, language: Language | None, banner: Text | None
    ) -> None:
        """With no `language`, each browser gets its own."""
        self._talks, self._banner = talks, banner
        self._chosen, self._systems = language, current_language()
        self._hosts = {f"{host}:{port}".removesuffix(":80") for host in ("127.0.0.1", "localhost")}
        self.token = secrets.token_hex(16)
        self.app = Starlette(routes=[Route("/{what:path}", self._guarded, methods=["GET", "POST"])])

    async def _guarded(self, request: Request) -> Response:
        given, host = request.query_params, request.headers.get("host")
        is_ours = host in self._hosts and request.headers.get("origin") in (None, f"http://{host}")
        has_token = secrets.compare_digest(given.get("token", "").encode(), self.token.encode())
        with running(self._language_for(request)):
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

    def _language_for(self, request: Request) -> Language:
        browsers = re.findall(r"\b(zh|en)\b", request.headers.get("accept-language", ""))
        wishes = (request.query_params.get("lang"), self._chosen, *browsers, self._systems)
        return "zh" if next(filter(None, wishes)) == "zh" else "en"

    def _get(self, path: str, given: dict[str, str]) -> Response:
        place = frame.Place(self.token, given.get("lang", ""), given.get("c", ""))
        if path == "/":
            listed = self._listed(place, given)
            try:
                body = list(self._body(place, "all" in given))
            except UsageError as error:
                body = [page.row("failed", "", str(error))]
            return HTMLResponse(frame.whole(place, listed, "skip" in given, body))
        if path == "/list":
            return HTMLResponse(self._listed(place, given))
        if path == "/update":
            return JSONResponse(self._update(place.name, _number(given, "run")))
        if path == "/step" and (inside := self._inside(place.name, given)):
            return HTMLResponse(inside)
        return Response(status_code=404)

    def _post(self, path: str, given: dict[str, str]) -> dict[str, str]:
        talks, name, text = self._talks, given.get("c", ""), given.get("text", "").strip()
        if path in ("/stop", "/delete"):
            (talks.stop if path == "/stop" else talks.delete)(name)
            return {}
        if path == "/retry":
            return {"go": talks.retry(name)}
        if path == "/decide":
            verdict = given.get("yes") == "yes" or text or False
            return {"go": talks.decide(name, given.get("ticket", ""), verdict)}
        if not text:
            raise UsageError(say.EMPTY())
        if path == "/ask":
            return {"go": talks.ask(name, text)}
        if path == "/parse":
            return {"html": view.parsed(parse_action(text, talks.tools))}
        records, step = list(read_log(talks.path(name))), _number(given, "step")
        if path == "/reply":
            return {"go": talks.fork(name, before_step(records, step), reply=text)}
        return {"go": talks.fork(name, forked(records, step, _number(given, "call"), text))}

    def _listed(self, place: frame.Place, given: dict[str, str]) -> str:
        logs = saved_logs(self._talks.home)[::-1]
        return "".join(frame.conversations(place, logs, _number(given, "skip", least=0)))

    def _body(self, place: frame.Place, is_whole: bool) -> Iterator[str]:
        if self._banner:
            yield page.tag("p", "quiet", self._banner())
        if not place.name:
            yield from frame.welcome("get_weather" in self._talks.tools)
            return
        if original := frame.original_of(self._talks.path(place.name)):
            yield f'<p><a href="{place.link(c=original)}">{say.THE_ORIGINAL()}</a></p>'
        turns = self._talks.turns(place.name)
        left_out = 0 if is_whole else max(len(turns) - RUNS_ON_A_PAGE, 0)
        if left_out:
            yield f'<p><a href="{place.link(all=1)}">{say.OLDER(count=left_out)}</a></p>'
        yield from self._drawn(place.name, turns[left_out:])

    def _drawn(self, name: str, turns: list[NumberedRun]) -> Iterator[str]:
        talks = self._talks
        yield from map(view.ended, turns[:-1])
        for last in turns[-1:]:
            if (live := talks.live.get(name)) and live.has_begun:
                yield view.running(last, live)
            else:
                ticket = None if live else talks.ticket(name)
                yield view.ended(last, ticket, talks.problems.get(name, ""))

    def _update(self, name: str, first: int) -> dict[str, object]:
        """All from run number `first` on, so a tab that comes late misses nothing."""
        html = "".join(self._drawn(name, self._talks.turns(name)[first - 1 :]))
        return {"html": html, "busy": name in self._talks.live}

    def _inside(self, name: str, given: dict[str, str]) -> str:
        """A step's prompt and forms; or, given a run, the prompt that got no reply."""
        runs = runs_in(read_log(self._talks.path(name)))
        if "run" in given:
            failed = itertools.islice(runs, _number(given, "run") - 1, _number(given, "run"))
            leads = (run.leads[-1] for run in failed if run.leads[-1].prompt)
            return "".join(part for lead in leads for part in page.sent(lead)) or say.NONE_SENT()
        number = _number(given, "step")
        steps = (pair for run in runs for pair in zip(run.leads, run.steps, strict=False))
        return "".join(view.inside(number, *x) for x in itertools.islice(steps, number - 1, number))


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


def _number(given: dict[str, str], name: str, least: int = 1) -> int:
    text = given.get(name, "")
    return max(int(text), least) if text.isdecimal() and len(text) < 9 else least
