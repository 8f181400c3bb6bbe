"""Whose a conversation is. A project keeps its conversations when its folder is renamed."""

import json
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from first_agent.session.records import Opened
from first_agent.support.errors import UsageError
from first_agent.support.files import read_text, replace_text
from first_agent.support.text import json_object

_MARKER = Path(".first-agent-project", "project.json")
_AGENT = re.compile(r"--agent (.+?:\w+)(?= --| \(in |\Z)")
_FOLDER = re.compile(r"--tools (?:\w+,)*(.+?)[/\\][^/\\]+\.py\b|\(in (.+)\)\Z")


@dataclass(frozen=True)
class Owner:
    flags: str = ""  # that would give this agent from any folder; or a program's name for it
    project: str = ""  # the id of its folder, and the agent in it
    places: tuple[str, ...] = ()  # each path that the folder has had, with today's last
    code: str = ""  # a digest of its files

    def has(self, log: Opened) -> bool:
        if log.project and self.project:
            return log.project == self.project
        theirs = self._as_today(log.owner)
        if self.flags.startswith("--agent") or theirs.startswith("--agent"):
            return _AGENT.findall(theirs) == _AGENT.findall(self.flags)
        if not (named := _FOLDER.search(theirs)):  # our own agent, with none of the user's files
            return theirs.startswith("--tools")
        return theirs == self.flags or (named[1] or named[2]) in self.places[-1:]

    def may_decide(self, log: Opened) -> bool:
        """With no file of its own, an agent is no more than its tools, so they must be the same."""
        if not (self.flags and log.owner) or self.flags == self._as_today(log.owner):
            return True
        return self.flags.startswith("--agent") and self.has(log)

    def _as_today(self, flags: str) -> str:
        if not self.places:
            return flags
        any_place = "|".join(map(re.escape, sorted(self.places, key=len, reverse=True)))
        return re.sub(rf"(?<=[ ,])(?:{any_place})(?=[/\\)])", lambda _: self.places[-1], flags)


ANYONE = Owner()


def identity_of(folder: Path, may_write: bool) -> tuple[str, tuple[str, ...]]:
    """Its id, if it has one, and its places. A copy of a project is a project of its own."""
    here = str(folder)
    name, places = _marked(folder)
    if places[-1:] != [here] and places and _marked(Path(places[-1]))[0] == name:
        name, places = "", []  # the original is still where it was
    if places[-1:] != [here]:
        places = [*(each for each in places if each != here), here]
        with suppress(OSError):  # in a read-only folder, its path names it
            if may_write:
                fields = {"version": 1, "id": name or secrets.token_hex(8), "places": places}
                replace_text(folder / _MARKER.with_name(".gitignore"), "*\n")
                replace_text(folder / _MARKER, json.dumps(fields))
                name = str(fields["id"])
    return name, tuple(places)


def _marked(folder: Path) -> tuple[str, list[str]]:
    with suppress(UsageError, KeyError, TypeError):
        fields = json_object(read_text(folder / _MARKER)) or {}
        return str(fields["id"]), [*map(str, fields["places"])]
    return "", []
