"""The routes, behind one guard: this server can run a user's tools."""

import itertools
import json
import re
import secrets
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from first_agent.events import Language
from first_agent.parser import parse_action
from first_agent.session.conversation import before_last_request, before_step, forked
from first_agent.session.drawing import part, render, share
from first_agent.session.records import read_log
from first_agent.session.runs import runs_in
from first_agent.support.context import current_language, running
from first_agent.support.errors import UsageError
from first_agent.support.language import Text
from first_agent.support.text import printable
from first_agent.support.values import plain
from first_agent.web import messages as say
from first_agent.web import view
from first_agent.web.conversations import Conversations, Talk
from first_agent.web.files import MAX_UPLOAD_BYTES, download, save_upload
from first_agent.web.listing import Listing, beginning_of, listing

MAX_CHARACTERS = 40_000  # of a message, which must be able to hold an Observation
RUNS_ON_A_PAGE = 50
_REMEMBERED = 1_000
_MAX_BODY_BYTES = 8 * MAX_CHARACTERS
_HEADERS = {
    "Referrer-Policy": "same-origin",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
Fields = dict[str, str]


class Place(NamedTuple):
    """Where a tab is: what each of its links must carry, and the conversation that it shows."""

    token: str
    lang: str
    name: str

    def link(self, path: str = "/", **fields: object) -> str:
        kept = {"token": self.token, "lang": self.lang, "c": self.name, **fields}
        return f"{path}?{urlencode({key: value for key, value in kept.items() if value})}"


class Site:
    def __init__(
        self, talks: Conversations, port: int, language: Language | None, banner: Text | None
    ) -> None:
        """With no `language`, each browser gets its own."""
        self._talks, self._project, self._banner = talks, talks.project, banner
        self._chosen, self._systems = language, current_language()
        self._hosts = {f"{host}:{port}".removesuffix(":80") for host in ("127.0.0.1", "localhost")}
        self._started: dict[int, Fields] = {}  # the reply to each recent request that started work
        self.token = secrets.token_hex(16)
        self.app = Starlette(routes=[Route("/{what:path}", self._guarded, methods=["GET", "POST"])])
        share(web=say, view=view, plain=plain)

    async def _guarded(self, request: Request) -> Response:
        given, host = request.query_params, request.headers.get("host")
        is_ours = host in self._hosts and request.headers.get("origin") in (None, f"http://{host}")
        has_token = secrets.compare_digest(given.get("token", "").encode(), self.token.encode())
        with running(self._language_for(request)):
            try:
                if not (is_ours and has_token):
                    response = Response(say.FORBIDDEN(), 403, media_type="text/plain")
                elif request.method != "POST":
                    response = self._get(request.url.path, dict(given))
                elif request.url.path == "/upload":
                    response = JSONResponse(await self._upload(request))
                else:
                    response = JSONResponse(self._once(request.url.path, await _fields(request)))
            except UsageError as error:
                response = Response(printable(str(error)), 409, media_type="text/plain")
        response.headers.update(_HEADERS)
        return response

    def _language_for(self, request: Request) -> Language:
        browsers = re.findall(r"\b(zh|en)\b", request.headers.get("accept-language", ""))
        wishes = (request.query_params.get("lang"), self._chosen, *browsers, self._systems)
        return "zh" if next(filter(None, wishes)) == "zh" else "en"

    def _get(self, path: str, given: Fields) -> Response:
        place = Place(self.token, given.get("lang", ""), given.get("c", ""))
        if path == "/":
            return HTMLResponse(self._page(place, given))
        if path == "/list":
            listed, search = self._listed(given), given.get("q", "")
            return HTMLResponse(part("sidebar.html", "contents", place, listed, search))
        if path not in ("/update", "/file", "/step"):
            return Response(status_code=404)
        talk, run = self._talks.named(place.name), _number(given, "run")
        if path == "/update":  # all from that run on, so a tab that comes late misses nothing
            return JSONResponse({"html": _drawn(place, talk, run - 1), "busy": bool(talk.live)})
        if path == "/step":
            return HTMLResponse(_inside(talk.path, given))
        files = [file for turn in talk.outline.turns[run - 1 : run] for file in turn.run.all_files]
        if not (chosen := files[_number(given, "n") - 1 :]):
            return Response(status_code=404)
        response = download(chosen[0], talk.path)
        return Response() if "check" in given else response

    def _page(self, place: Place, given: Fields) -> str:
        shown: dict[str, object] = {"talk": "", "original": "", "left_out": 0, "problem": ""}
        try:
            if place.name:
                talk = self._talks.named(place.name)
                left_out = 0 if "all" in given else max(len(talk.outline.turns) - RUNS_ON_A_PAGE, 0)
                shown |= {"talk": _drawn(place, talk, left_out), "left_out": left_out}
                shown["original"] = beginning_of(talk.path).opened.copy_of
            self._project.renew()
        except UsageError as error:
            shown["problem"] = str(error)
        about = self._project.about()
        shown |= {"place": place, "about": about, "title": about.name, "banner": self._banner}
        shown |= {
            "listing": self._listed(given),
            "skip": given.get("skip"),
            "q": given.get("q", ""),
        }
        return render("chat.html", upload_bytes=MAX_UPLOAD_BYTES, **shown)

    def _listed(self, given: Fields) -> Listing:
        talks, skip = self._talks, _number(given, "skip", least=0)
        return listing(talks.home, self._project.owner, skip, given.get("q", ""), talks.live_in)

    async def _upload(self, request: Request) -> Fields:
        if not (folder := self._project.about().folder):
            raise UsageError(say.NO_FILE_TOOLS())
        path = await save_upload(folder, request.query_params.get("name", ""), request.stream())
        return {"line": say.ATTACHED(path=path), "name": Path(path).name}

    def _once(self, path: str, given: Fields) -> Fields:
        """A request that comes again with the same `once` gets its reply again, and no more."""
        key = hash((path, *sorted(given.items())))
        reply = self._started.get(key) or self._post(path, given)
        if "once" in given and "go" in reply:
            self._started = dict([*self._started.items(), (key, reply)][-_REMEMBERED:])
        return reply

    def _post(self, path: str, given: Fields) -> Fields:
        talks, name, text = self._talks, given.get("c", ""), given.get("text", "").strip()
        if path in ("/stop", "/delete"):
            (talks.stop if path == "/stop" else talks.delete)(name)
            return {}
        if path == "/retry":
            return {"go": talks.retry(name)}
        if path == "/decide":
            verdict = given.get("yes") == "yes" or text or False
            return {"go": talks.decide(name, given.get("ticket", ""), verdict)}
        if not text and path != "/regenerate":
            raise UsageError(say.EMPTY())
        if path == "/ask":
            return {"go": talks.ask(name, text)}
        if path == "/rename":
            talks.rename(name, text)
            return {}
        if path == "/parse":
            self._project.renew()
            step = parse_action(text, self._project.about().tools)
            return {"html": part("turn.html", "parsed", step)}
        records, number = list(read_log(talks.named(name).path)), _number(given, "step")
        if path == "/edit":
            return {"go": talks.fork(name, before_last_request(records), request=text)}
        if path in ("/reply", "/regenerate"):
            return {"go": talks.fork(name, before_step(records, number), reply=text)}
        return {"go": talks.fork(name, forked(records, number, _number(given, "call"), text))}


def _drawn(place: Place, talk: Talk, first: int) -> Markup:
    outline, live = talk.outline, talk.live
    with outline.lock:
        turns = outline.turns[first:]
        is_current = not live or live.has_begun
        drawn = [
            part("turn.html", "article", place, each)
            for each in turns[: -1 if is_current else None]
        ]
        for last in turns[-1:] if is_current else ():
            remark = talk.remark() if talk.remark else ""
            drawn.append(
                part("turn.html", "article", place, last, True, live, talk.waiting, remark)
            )
    return Markup().join(drawn)


def _inside(log: Path, given: Fields) -> str:
    """A step's prompt and forms; or, given a run, the prompt that got no reply."""
    runs = runs_in(read_log(log))
    if "run" in given:
        failed = itertools.islice(runs, _number(given, "run") - 1, _number(given, "run"))
        contexts = (run.contexts[-1] for run in failed if run.contexts[-1].prompt)
        return next((part("run.html", "sent", context) for context in contexts), say.NONE_SENT())
    number = _number(given, "step")
    steps = (pair for run in runs for pair in zip(run.contexts, run.steps, strict=False))
    chosen = itertools.islice(steps, number - 1, number)
    return next((part("turn.html", "inside", number, *pair) for pair in chosen), say.NONE_SENT())


async def _fields(request: Request) -> Fields:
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


def _number(given: Fields, name: str, least: int = 1) -> int:
    text = given.get(name, "")
    return max(int(text), least) if text.isdecimal() and len(text) < 9 else least
