"""The HTML around a conversation: the top bar, the list of conversations, and the message box."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from first_agent.events import Asked
from first_agent.session.page import document, escaped, tag
from first_agent.session.records import Opened, ends_waiting, read_log
from first_agent.support.context import current_language
from first_agent.support.errors import UsageError
from first_agent.support.text import one_line
from first_agent.web import messages as say
from first_agent.web.view import box, hidden

LISTED_AT_ONCE = 50


class Place(NamedTuple):
    """Where a tab is: what each of its links must carry, and the conversation that it shows."""

    token: str
    lang: str
    name: str

    def link(self, **fields: object) -> str:
        kept = {"token": self.token, "lang": self.lang, "c": self.name, **fields}
        return escaped("/?" + urlencode({key: value for key, value in kept.items() if value}))


def whole(place: Place, listed: str, is_list_open: bool, body: Iterable[str]) -> str:
    here = Path(__file__).parent
    other, its_name = ("en", "English") if current_language() == "zh" else ("zh", "中文")
    parts = [
        f"<style>{(here / 'chat.css').read_text(encoding='utf-8')}</style>",
        f'<nav><b>first-agent</b><a href="{place.link(c="")}">{say.NEW()}</a>',
        f'<details data-load="/list"{" open" * is_list_open}>',
        f"<summary>{say.EARLIER()}</summary><div>{listed}</div></details>",
        f'<a id="language" hreflang="{other}" href="{place.link(lang=other)}">{its_name}</a></nav>',
        '<div id="talk" aria-live="polite">',
        *body,
        f'</div><footer><p id="problem" role="alert" data-lost="{say.LOST()}"></p>',
        f'<p id="refuses" class="notice" hidden>{say.A_MESSAGE_REFUSES()}</p>',
        f'<form id="ask" action="/ask">{box(say.MESSAGE(), "", "autofocus")}',
        # Send never moves, so the second click of a double click cannot land on Stop.
        f'<button id="stop" formaction="/stop" hidden>{say.STOP()}</button>',
        f'<button id="send">{say.SEND()}</button></form></footer>',
        f'<script nonce="{place.token}">{(here / "chat.js").read_text(encoding="utf-8")}</script>',
    ]
    return document(place.name, parts, f"; script-src 'nonce-{place.token}'; connect-src 'self'")


def welcome(has_travel: bool) -> Iterator[str]:
    yield f'<form id="welcome" action="/ask">{tag("p", "", say.WELCOME())}'
    for question in say.TRAVEL_QUESTIONS if has_travel else say.ANY_QUESTIONS:
        yield f'<button name="text" value="{question()}">{question()}</button>'
    yield "</form>"


def conversations(place: Place, logs: Sequence[Path], skip: int) -> Iterator[str]:
    """`logs` has the latest first."""
    if skip:
        yield f'<a href="{place.link(skip=str(max(skip - LISTED_AT_ONCE, 0)))}">{say.NEWER()}</a>'
    for log in logs[skip : skip + LISTED_AT_ONCE]:
        current = " aria-current=page" * (log.stem == place.name)
        yield f'<form action="/delete" data-confirm="{say.REALLY_DELETE()}">{hidden(c=log.stem)}'
        yield f'<a href="{place.link(c=log.stem)}"{current}>{_title(log)}</a>'
        yield f'<button class="small">{say.DELETE()}</button></form>'
    if len(logs) > skip + LISTED_AT_ONCE:
        yield f'<a href="{place.link(skip=skip + LISTED_AT_ONCE)}">{say.MORE()}</a>'


def original_of(log: Path) -> str:
    """The name of the conversation that this one is a copy of, if it is one."""
    first = next(read_log(log), None)
    return first.copy_of if isinstance(first, Opened) else ""


def _title(log: Path) -> str:
    with suppress(UsageError, StopIteration, OSError):
        first = next(each.request for each in read_log(log) if isinstance(each, Asked))
        marks = {say.WAITS: ends_waiting(log), say.COPY_MARK: original_of(log)}
        badges = "".join(tag("b", "badge", mark()) for mark, applies in marks.items() if applies)
        time = datetime.fromtimestamp(log.stat().st_mtime)
        return f"{time:%m-%d %H:%M} {badges}{escaped(one_line(first, 80))}"
    return escaped(log.stem)
