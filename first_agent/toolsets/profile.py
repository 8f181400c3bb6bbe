"""Preferences that last from one run to the next, in a Markdown file that the user may edit."""

import os
import re
from pathlib import Path

import filelock

from first_agent.events import Tool
from first_agent.functions.marks import F, mark
from first_agent.functions.signatures import resolve
from first_agent.loop.run import current_run
from first_agent.protocol.history import as_data
from first_agent.support.errors import ToolError, UsageError
from first_agent.support.files import read_text, replace_text
from first_agent.support.rehearsal import current_rehearsal
from first_agent.support.text import one_line
from first_agent.toolsets import messages as say

VERSION = 1
MAX_PROFILE_CHARACTERS = 4_000
MAX_PREFERENCE_CHARACTERS = 200
_VERSION_LINE = re.compile(r"<!-- first-agent profile, version (\d+) -->")
_BULLET = re.compile(r"^\s*(?:[-*+•]|\d+[.)、])\s+")


def _has_read_from_outside() -> bool:
    if not (run := current_run.get()):
        return False
    tools = {**run.top.agent.tools, **run.agent.tools}
    heard = run.top.agent.state.tools_heard | run.agent.state.tools_heard
    return not all(name in tools and resolve(tools[name]).is_trusted for name in heard)


def _changes_the_profile(tool: F) -> F:
    """A web page could tell the model to erase an allergy, or to save an order for ever."""
    return mark(
        tool,
        needs_approval_if=_has_read_from_outside,
        warning=lambda _: say.PROFILE_NEEDS_A_YES(),
        is_trusted=True,
    )


class Profile:
    """Give an agent its `tools()`, and add `for_prompt()` to a persona that is a function."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path).expanduser()

    def tools(self) -> dict[str, Tool]:
        return {"remember": self.remember, "forget": self.forget}

    def for_prompt(self) -> str:
        """Text to add to the system prompt, or nothing if the profile is empty."""
        lines = [line for line in self._lines() if line.strip() and not _is_ours(line)]
        return "\n\n" + as_data("\n".join([say.PROFILE(), *lines])) if lines else ""

    @_changes_the_profile
    def remember(self, preference: str) -> str:
        """Keep one lasting fact about the user, such as their budget, children or dislikes.

        中文：记住关于用户的一件长期不变的事，如预算、孩子或忌讳。
        """
        fact = one_line(preference, MAX_PREFERENCE_CHARACTERS + 1).lstrip("# ")
        if not 0 < len(fact) <= MAX_PREFERENCE_CHARACTERS:
            raise ToolError(say.BAD_PREFERENCE(limit=MAX_PREFERENCE_CHARACTERS))
        with self._lock():
            heading = [
                f"<!-- first-agent profile, version {VERSION} -->",
                say.PROFILE_HEADING(),
                "",
            ]
            lines = self._lines() or heading
            if fact.lower() not in (entry.lower() for entry in _entries(lines).values()):
                self._save([*lines, f"- {fact}"])
        return say.REMEMBERED(fact=fact)

    @_changes_the_profile
    def forget(self, preference: str) -> str:
        """Remove one remembered fact. Give its words, or a part that only it has.

        中文：删除记住的一件事。给出它的原文，或只有它才有的片段。
        """
        wanted = preference.strip().lower()
        with self._lock():
            lines = self._lines()
            entries = _entries(lines)
            same = [at for at, entry in entries.items() if entry.lower() == wanted][:1]
            matches = same or [at for at, entry in entries.items() if wanted in entry.lower()]
            if len(matches) != 1 or not wanted:
                raise ToolError(say.NOT_ONE_MATCH(entries="; ".join(entries.values()) or "-"))
            del lines[matches[0]]
            self._save(lines)
        return say.FORGOT(fact=entries[matches[0]])

    def _lines(self) -> list[str]:
        text = (current_rehearsal().drafts or {}).get(self._path.resolve())
        if text is None:
            text = read_text(self._path) if self._path.exists() else ""
        if (version := _VERSION_LINE.search(text)) and int(version[1]) > VERSION:
            raise UsageError(say.PROFILE_TOO_NEW(path=self._path))
        if len(text) > MAX_PROFILE_CHARACTERS:
            raise UsageError(say.PROFILE_FULL(path=self._path, limit=MAX_PROFILE_CHARACTERS))
        return text.splitlines()

    def _save(self, lines: list[str]) -> None:
        text = "\n".join(lines) + "\n"
        if len(text) > MAX_PROFILE_CHARACTERS:
            raise ToolError(say.PROFILE_FULL(path=self._path, limit=MAX_PROFILE_CHARACTERS))
        if (drafts := current_rehearsal().drafts) is None:
            replace_text(self._path, text, mode=0o600)
        else:  # a task of a suite is not the user
            drafts[self._path.resolve()] = text

    def _lock(self) -> filelock.BaseFileLock:
        return filelock.FileLock(self._path.with_suffix(".lock"), timeout=5, mode=0o600)


def _is_ours(line: str) -> bool:
    return bool(_VERSION_LINE.search(line)) or line.strip() in say.PROFILE_HEADING


def _entries(lines: list[str]) -> dict[int, str]:
    """Every line that is not a heading is an entry, with or without a bullet."""
    return {
        at: _BULLET.sub("", line).strip()
        for at, line in enumerate(lines)
        if line.strip() and not line.startswith("#") and not _is_ours(line)
    }
