"""A task of a suite is not the user, so the files that it hands over do not stay in the project."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from first_agent.agent import Agent
from first_agent.events import Event, Handed

_MOST_FOLDERS = 200


@contextmanager
def leaving_no_file(agent: Agent, project: Path) -> Iterator[None]:
    """A file is removed only where we saw, before the task, that there was none."""
    before = _listing([project.resolve(), Path.cwd().resolve()])
    handed: list[Path] = []

    def hear(event: Event) -> None:
        if isinstance(event, Handed):
            handed.append(Path(event.path).resolve())

    agent.listeners.append(hear)
    try:
        yield
    finally:
        for file in handed:
            with suppress(OSError):  # a folder may hold something else by now
                for each in _new_part_of(file, before):
                    (os.unlink if each == file else os.rmdir)(each)


def _new_part_of(file: Path, before: dict[Path, set[str]]) -> list[Path]:
    """The file, and then each folder that was made for it."""
    chain = [file, *file.parents]
    for at, each in enumerate(chain[:-1]):
        if each.parent in before:
            return [] if each.name.casefold() in before[each.parent] else chain[: at + 1]
    return []


def _listing(folders: list[Path]) -> dict[Path, set[str]]:
    found: dict[Path, set[str]] = {}
    for folder in folders:
        if len(found) < _MOST_FOLDERS and folder not in found:
            with suppress(OSError):
                entries = list(os.scandir(folder))
                found[folder] = {each.name.casefold() for each in entries}
                inside = (x for x in entries if x.is_dir(follow_symlinks=False))
                folders += (Path(each.path) for each in inside if not each.name.startswith("."))
    return found
