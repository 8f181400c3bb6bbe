"""The log format: JSON Lines, one event on each line. docs/sessions.md describes it."""

import bisect
import functools
import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from first_agent import events
from first_agent.origins.answers import figures_of
from first_agent.origins.search import Sources
from first_agent.session import messages as say
from first_agent.support.errors import UsageError
from first_agent.support.messages import CANNOT_READ
from first_agent.support.text import json_object, redact
from first_agent.support.values import plain

VERSION = 5
_LONGEST_RESULT = 1_000_000  # bytes of a line that holds a waiting action
_A_RESULT = b'{"type": "result"'
_OLD_REFUSAL = re.compile(
    r"(?:Error: The user did not allow this, so it was not run\. "
    r"|错误：用户没有同意，所以没有执行。)"
    r"(?:(?:Reason: |原因：)(?P<reason>.*))?",
    re.DOTALL,
)


@dataclass(frozen=True)
class Opened:
    """A process began to write. It notes what a replay needs, so that no tool need be loaded."""

    time: str
    tools: dict[str, list[events.ParameterNote]]
    max_steps: int
    review: bool
    simulated: bool
    version: int = VERSION
    copy_of: str = ""  # the conversation that a fork was made from
    owner: str = ""  # the agent or the tools that a command was given
    project: str = ""  # the same whatever the flags are, and wherever its folder is
    code: str = ""  # a digest of the project's files, if the page had loaded them


@dataclass(frozen=True)
class _PromptChange:
    """A prompt as the start of the one before plus the rest, which keeps the log linear in size."""

    keep: int
    add: str


Record = events.Event | events.Note | Opened
# These names are part of the stored format.
_TYPES: dict[str, type] = {
    "opened": Opened,
    "request": events.Asked,
    "note": events.Noted,
    "prompt": _PromptChange,
    "usage": events.Spent,
    "step": events.Step,
    "started": events.Started,
    "paused": events.Paused,
    "observation": events.Observation,
    "source": events.Cited,
    "file": events.Handed,
    "joined": events.Joined,
    "notice": events.Notice,
    "compacted": events.Compacted,
    "result": events.Result,
}
_HELPER = ("path", "runs", "calls")  # a helper's line has these too, under "inner"
_NAMES = {kind: name for name, kind in _TYPES.items()}


def shared_start(before: str, after: str) -> int:
    """How many characters the two begin with alike."""
    lengths = range(1, len(before) + 1)
    return bisect.bisect(lengths, False, key=lambda length: not after.startswith(before[:length]))


class Encoder:
    def __init__(self) -> None:
        self._prompts: dict[tuple[str, ...], str] = {}  # the last of the agent and of each helper

    def follow(self, path: Path) -> None:
        """Go on from the log's last prompt, or each opening would store a whole prompt again."""
        for record in read_log(path):
            if isinstance(record, events.Prompted):
                self._prompts[()] = record.text

    def line(self, record: Record) -> bytes:
        stored: Any = events.bare(record)
        helper = {key: getattr(record, key) for key in _HELPER} if stored is not record else {}
        if isinstance(stored, events.Prompted):
            text, path = redact(stored.text), helper.get("path", ())
            keep = shared_start(self._prompts.get(path, ""), text)
            stored, self._prompts[path] = _PromptChange(keep, text[keep:]), text
        elif isinstance(stored, events.Result):
            stored = replace(stored, steps=[], learnt=())  # each already has a line of its own
            if action := stored.pending:
                stored = replace(stored, pending=replace(action, arguments=plain(action.arguments)))
        fields = ({"inner": helper} if helper else {}) | {"type": _NAMES[type(stored)]}
        line = json.dumps(fields | asdict(stored), ensure_ascii=False)
        return redact(line).encode("utf-8", "backslashreplace") + b"\n"


def read_log(path: Path) -> Iterator[Record]:
    """A line torn by a crash is skipped. It can only be the last that its process wrote."""
    prompts: dict[tuple[str, ...], str] = {}
    torn, version, began = 0, VERSION, False
    try:
        with path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if not line.strip():
                    continue
                record = _decode(line, path)
                if record is None:
                    torn = torn or number
                    began = began or (number == 1 and _is_torn_opening(line))
                    continue
                if torn and not isinstance(record, Opened):
                    raise UsageError(say.LOG_DAMAGED(path=path, line=torn))
                torn = 0
                if isinstance(change := events.bare(record), _PromptChange):
                    whose = record.path if record is not change else ()
                    prompts[whose] = prompts.get(whose, "")[: change.keep] + change.add
                    prompt = events.Prompted(prompts[whose])
                    record = replace(record, event=prompt) if whose else prompt
                yield _as_version_5(record) if version < 5 else record
                version = record.version if isinstance(record, Opened) else version
                if version == 1 and isinstance(record, events.Step):
                    yield from map(events.Started, record.actions)  # any of them may have started
    except OSError as error:
        raise UsageError(CANNOT_READ(path=path, why=error.strerror)) from None
    if torn == 1 and not began:
        raise UsageError(say.NOT_A_LOG(path=path))


def _as_version_5(record: Any) -> Any:
    """Before it, only its words said that a call was refused, and a figure had one origin."""
    own: Any = events.bare(record)
    if isinstance(own, events.Observation) and not own.ok:
        found = _OLD_REFUSAL.match(own.text)
        own = replace(own, refusal=found["reason"] or "") if found else own
    elif isinstance(own, events.Result) and own.answer and own.origins:
        places = ((x.text, x.at) for x in figures_of(own.answer, Sources([])))
        known = (events.Figure(x, at, own.origins[x]) for x, at in places if x in own.origins)
        own = replace(own, figures=tuple(known))
    return replace(record, event=own) if isinstance(record, events.Inner) else own


def last_result(path: Path) -> events.Result | None:
    """If the log ends with one. It is read from the end, so that a list of many logs is quick."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - _LONGEST_RESULT, 0))
        last = file.read().rstrip().rpartition(b"\n")[2]
    result: events.Result | None = _decode(last, path) if last.startswith(_A_RESULT) else None
    return result


def requests_and_answers(path: Path) -> Iterator[str]:
    """Only these lines are decoded, so that a search of many logs is quick."""
    with path.open("rb") as file:
        for line in file:
            if line.startswith((b'{"type": "request"', _A_RESULT)):
                fields = json_object(line.decode("utf-8", "replace")) or {}
                yield str(fields.get("request") or fields.get("answer") or "")


def _is_torn_opening(line: bytes) -> bool:
    opening = b'{"type": "opened", "time": "'
    return opening.startswith(line.rstrip(b"\r\n")[: len(opening)])


def _decode(line: bytes, path: Path) -> Any:
    try:
        fields = json.loads(line)
        version = fields.get("version", VERSION)
        if version <= VERSION:
            record = _adapter(fields["type"]).validate_python(fields)
            if "inner" not in fields:
                return record
            names, runs, calls = (tuple(fields["inner"][key]) for key in _HELPER)
            is_whole = len(names) == len(runs) == len(calls) > 0
            return events.Inner(names, record, runs, calls) if is_whole else None
    except (ValueError, KeyError, TypeError, AttributeError):
        return None
    raise UsageError(say.LOG_TOO_NEW(path=path, version=version))


@functools.cache
def _adapter(name: str) -> Any:
    import pydantic

    return pydantic.TypeAdapter(_TYPES[name])
