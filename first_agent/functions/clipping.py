"""Clip a big result: keep short fields, whole rows and both ends, and say how much it was."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from first_agent.functions import messages as say
from first_agent.support.values import Excerpt

CHARACTERS = 4_000  # for a result of `run_tool` alone. In a run, the window decides.
_MARK = 70  # room for the words that say what was left out
_HEAD_SHARE = 0.7


def clipped(value: Any, limit: int) -> str:
    """Text stays text, unless it is JSON. `value` is made of text, numbers, lists and dicts."""
    if isinstance(value, str):
        if len(value) <= limit:
            return value
        with suppress(ValueError, RecursionError):
            if isinstance(data := json.loads(value), (dict, list)):
                return clipped(data, limit)
        return _text(value, limit)
    if not _has_excerpt(value) and len(whole := _json(value)) <= limit:
        return whole
    room = limit * 19 // 20
    for _ in range(4):  # escapes and nesting take room too, which only a try can tell
        if len(text := _json(_shrunk(value, room))) <= limit:
            return text
        room = room * limit // len(text) * 19 // 20
    return _text(_json(value), limit)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _size(value: Any) -> int:
    return len(_json(value)) + 2


def _has_excerpt(value: Any) -> bool:
    inside = value.values() if isinstance(value, dict) else value if type(value) is list else ()
    return isinstance(value, Excerpt) or any(map(_has_excerpt, inside))


def _shrunk(value: Any, room: int) -> Any:
    if _size(value) <= room and not _has_excerpt(value):
        return value
    if isinstance(value, str):
        return _text(value, room)
    if isinstance(value, dict):
        return _fields(value, room)
    if isinstance(value, Excerpt):
        return _rows(value, room)
    return _rows(Excerpt(value, value, len(value)), room) if isinstance(value, list) else value


def _fields(record: dict[str, Any], room: int) -> dict[str, Any]:
    """The shortest fields are served first, and the long ones share what is left."""
    sizes = {name: _size(name) + _size(value) for name, value in record.items()}
    if sum(min(size, 3 * _MARK) for size in sizes.values()) > room and len(record) > 10:
        return _table(record, sizes, room)
    kept = {}
    for served, name in enumerate(sorted(record, key=sizes.__getitem__)):
        share = room // (len(record) - served)
        kept[name] = _shrunk(record[name], max(share - _size(name), 2 * _MARK))
        room -= _size(name) + _size(kept[name])
    return {name: kept[name] for name in record}


def _table(record: dict[str, Any], sizes: dict[str, int], room: int) -> dict[str, Any]:
    """Too many fields to show each: both ends, and any that is far shorter than is usual."""
    usual = sorted(sizes.values())[len(sizes) // 2]
    short = [pair for pair in record.items() if 4 * sizes[pair[0]] < usual]
    kept = dict(_ends(short, (), len(short), room // 3, _size)[0])
    pairs, room = [pair for pair in record.items() if pair[0] not in kept], room - _size(kept)
    head, tail = _ends(pairs, pairs, len(pairs), room - _MARK, _size)
    head = head or [(pairs[0][0], _shrunk(pairs[0][1], room - 2 * _MARK))]
    gap = say.ITEMS_LEFT_OUT(count=len(pairs) - len(head) - len(tail), total=len(record))
    return {name: _shrunk(value, room) for name, value in [*kept.items(), *head, ("…", gap), *tail]}


def _rows(rows: Excerpt, room: int) -> list[Any]:
    head, tail = _ends(rows.head, rows.tail, rows.total, room - _MARK, _size)
    head = head or [_shrunk(each, room - _MARK - _size(tail)) for each in rows.head[:1]]
    if rows.total is None:
        return [*head, say.MORE_ITEMS(total=len(rows.head))]
    left_out = rows.total - len(head) - len(tail)
    gap = [say.ITEMS_LEFT_OUT(count=left_out, total=rows.total)] if left_out else []
    return [*head, *gap, *tail]


def _text(text: str, room: int) -> str:
    if len(text) <= room:
        return text
    room = max(room - _MARK, 20)
    lines = text.split("\n")
    head, tail = _ends(lines, lines, len(lines), room, lambda line: len(line) + 1)
    if head and tail and len("".join(head + tail)) > room // 2:
        gap = say.LINES_LEFT_OUT(count=len(lines) - len(head) - len(tail), total=len(lines))
        return "\n".join([*head, gap, *tail])
    start = int(room * _HEAD_SHARE)
    gap = say.CHARACTERS_LEFT_OUT(count=len(text) - room, total=len(text))
    return f"{text[:start]}{gap}{text[start - room :]}"


def _ends(
    first: Sequence[Any],
    last: Sequence[Any],
    total: int | None,
    room: int,
    size: Callable[[Any], int],
) -> tuple[list[Any], list[Any]]:
    """As many whole items as fit: some from the end of `last`, and the rest from `first`."""
    head: list[Any] = []
    tail: list[Any] = []
    used = 0
    for each in reversed(last):
        if used + size(each) > room * (1 - _HEAD_SHARE) or len(tail) + 1 == total:
            break
        used += size(each)
        tail.append(each)
    for each in first:
        if (used := used + size(each)) > room or len(head) + len(tail) == total:
            break
        head.append(each)
    return head, tail[::-1]
