"""The conversations in the sidebar: this agent's own, and then those that name no owner."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from first_agent.events import Asked
from first_agent.session.records import Opened, ends_waiting, read_log
from first_agent.session.store import saved_logs
from first_agent.support.errors import UsageError

LISTED_AT_ONCE = 50


class Beginning(NamedTuple):
    title: str
    owner: str = ""
    copy_of: str = ""


class Entry(NamedTuple):
    name: str
    title: str
    time: datetime
    is_waiting: bool
    copy_of: str


class Listing(NamedTuple):
    own: list[Entry]
    unowned: list[Entry]
    newer: int | None  # how many to skip to see them
    older: int | None


_beginnings: dict[Path, Beginning] = {}  # a log only grows, so its start never changes


def beginning_of(log: Path) -> Beginning:
    if log not in _beginnings:
        first = None
        with suppress(UsageError):
            for record in read_log(log):
                first = first or (record if isinstance(record, Opened) else None)
                if isinstance(record, Asked) and first:
                    _beginnings[log] = Beginning(record.request[:200], first.owner, first.copy_of)
                    break
    return _beginnings.get(log, Beginning(log.stem))


def listing(home: Path, owner: str, skip: int) -> Listing:
    logs = saved_logs(home)[::-1]
    own, unowned = ([x for x in logs if beginning_of(x).owner == whose] for whose in (owner, ""))
    end = skip + LISTED_AT_ONCE
    return Listing(
        list(map(_entry, own[skip:end])),
        list(map(_entry, unowned[skip:end])),
        max(skip - LISTED_AT_ONCE, 0) if skip else None,
        end if own[end:] or unowned[end:] else None,
    )


def _entry(log: Path) -> Entry:
    title, _, copy_of = beginning_of(log)
    time = datetime.fromtimestamp(log.stat().st_mtime)
    return Entry(log.stem, title, time, ends_waiting(log), copy_of)
