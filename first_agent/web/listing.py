"""The conversations in the sidebar: this project's own, and then those that name no owner."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from first_agent.events import Asked
from first_agent.session.kept import given_title
from first_agent.session.owner import Owner
from first_agent.session.records import Opened, last_result, read_log, requests_and_answers
from first_agent.session.store import saved_logs
from first_agent.support.errors import UsageError
from first_agent.support.language import Text
from first_agent.web import messages as say
from first_agent.web.live import Live

LISTED_AT_ONCE = 50
_UNKNOWN = Opened("", {}, 0, review=False, simulated=False)
_ATTACHED = tuple(each.partition("{")[0] for each in say.ATTACHED)


class Beginning(NamedTuple):
    question: str
    opened: Opened


class Entry(NamedTuple):
    name: str
    title: str
    time: datetime
    badges: list[Text]
    is_running: bool


class Listing(NamedTuple):
    own: list[Entry]
    unowned: list[Entry]
    newer: int | None  # how many to skip to see them
    older: int | None


_beginnings: dict[Path, Beginning] = {}  # a log only grows, so its start never changes


def beginning_of(log: Path) -> Beginning:
    first = None
    with suppress(UsageError):
        for record in () if log in _beginnings else read_log(log):
            first = first or (record if isinstance(record, Opened) else None)
            if isinstance(record, Asked) and first:
                lines = record.request.splitlines()
                question = " ".join(each for each in lines if not each.startswith(_ATTACHED))
                _beginnings[log] = Beginning((question.strip() or record.request)[:200], first)
                break
    return _beginnings.get(log, Beginning(say.NEW() if first else log.stem, first or _UNKNOWN))


def listing(
    home: Path, owner: Owner, skip: int, search: str, live_in: Callable[[Path], Live | None]
) -> Listing:
    logs, end = saved_logs(home)[::-1], skip + LISTED_AT_ONCE
    sides = (
        (each for each in logs if owner.has(beginning_of(each).opened)),
        (each for each in logs if not beginning_of(each).opened.owner),
    )
    own, unowned = ([*islice((x for x in side if _says(x, search)), end + 1)] for side in sides)
    return Listing(
        [_entry(each, live_in(each)) for each in own[skip:end]],
        [_entry(each, live_in(each)) for each in unowned[skip:end]],
        max(skip - LISTED_AT_ONCE, 0) if skip else None,
        end if own[end:] or unowned[end:] else None,
    )


def _says(log: Path, search: str) -> bool:
    if not (wanted := search.strip().casefold()):
        return True
    return any(wanted in x.casefold() for x in chain([given_title(log)], requests_and_answers(log)))


def _entry(log: Path, live: Live | None) -> Entry:
    (question, opened), ended = beginning_of(log), last_result(log)
    is_waiting = live.question if live else ended and ended.status == "waiting"
    badges = {
        say.WAITS: is_waiting,
        say.RUNNING: live and not is_waiting,
        say.A_HELPER_FAILED: ended and ended.failures,
        say.COPY_MARK: opened.copy_of,
    }
    time = datetime.fromtimestamp(log.stat().st_mtime)
    shown = [badge for badge, applies in badges.items() if applies]
    return Entry(log.stem, given_title(log) or question, time, shown, bool(live))
