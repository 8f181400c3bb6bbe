"""An answer as a page shows it, with its figures, its references and the files that it names."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from first_agent.events import Figure
from first_agent.markdown.figures import read_with_figures
from first_agent.markdown.spans import FILE_LINK, Node, spans
from first_agent.session import messages as say
from first_agent.session.kept import contents_of
from first_agent.session.runs import LoggedRun
from first_agent.support.addresses import addresses_in, page_of
from first_agent.support.figures import figures as numbers_written_in
from first_agent.support.pictures import picture_type, png_size
from first_agent.support.references import REFERENCE, listed_references, numbers_in

_FILE_LINK = re.compile(FILE_LINK, re.VERBOSE)
_NAMES_A_SOURCE = re.compile(r"://|\w\.[A-Za-z]{2,5}\b")


class File(NamedTuple):
    name: str
    address: str | None  # None if this page cannot give it
    is_gone: bool
    is_picture: bool
    size: tuple[int, int] | None


class Files:
    def __init__(
        self, run: LoggedRun, log: Path, address: Callable[[int, Path], str | None]
    ) -> None:
        """`address` is given a file's number in the conversation, and where it is kept."""
        self._all, self._earlier = run.all_files, len(run.earlier_files)
        self._log, self._address = log, address
        self._shown: set[int] = set()

    def named(self, target: str, is_shown: bool) -> File | None:
        """The latest whose path ends so, or else the latest of that name."""
        wanted = Path(unquote(target).replace("\\", "/")).parts
        paths = [Path(each.path).parts for each in self._all]
        alike = [at for at, parts in enumerate(paths) if parts[-1:] == wanted[-1:]]
        if not alike:
            return None
        at = max(alike, key=lambda at: (paths[at][-len(wanted) :] == wanted, at))
        self._shown |= {at} if is_shown else set()
        return self._at(at)

    def own(self) -> Iterator[tuple[File, bool]]:
        """Those of this run, each with whether the answer has shown it."""
        return ((self._at(at), at in self._shown) for at in range(self._earlier, len(self._all)))

    def _at(self, at: int) -> File:
        name = Path(self._all[at].path).name
        if not (kept := contents_of(self._all[at], self._log)):
            return File(name, None, True, False, None)
        address = self._address(at + 1, kept)
        return File(name, address, False, bool(address and picture_type(kept)), png_size(kept))


class Answer:
    def __init__(
        self,
        text: str,
        figures: Sequence[Figure] = (),
        key: str = "",
        files: Files | None = None,
        titles: Mapping[str, str] | None = None,
    ) -> None:
        """`key` makes its ids unlike those of any other answer on the page."""
        self.text, self.figures, self.key = text, figures, key
        self.titles, self._files = titles or {}, files
        listed = listed_references(text).items() if key else ()
        self._listed = {number: line for number, line in listed if _NAMES_A_SOURCE.search(line)}
        self.nodes = read_with_figures(text, figures)
        self.marks: dict[str, list[tuple[int, tuple[Node, ...]]]] = {}  # met while it is drawn

    def with_references(self, text: str, is_first: bool) -> Iterator[tuple[str, str]]:
        """Each piece of the text, and its id if it is a mark. The list's own marks open nothing."""
        done = 0
        for found in REFERENCE.finditer(text) if self._listed else ():
            numbers = numbers_in(found[0])
            if (found.start() or not is_first) and set(numbers) <= self._listed.keys():
                name = f"{self.key}-reference-{'-'.join(map(str, numbers))}"
                self.marks[name] = [(x, spans(self._listed[x].lstrip(" :："))) for x in numbers]
                yield from ((text[done : found.start()], ""), (found[0], name))
                done = found.end()
        yield text[done:], ""

    def file_in(self, written: str) -> tuple[File, str, bool] | None:
        """The file that a link names, its words, and whether to show it as a picture."""
        link = _FILE_LINK.fullmatch(written)
        if link and self._files and (file := self._files.named(link["file"], bool(link["shown"]))):
            return file, link["label"] or file.name, bool(link["shown"] and file.is_picture)
        return None

    def counts(self) -> str:
        links = [each for each in self.figures if _is_a_link(each.text)]
        numbers = [each for each in self.figures if not _is_a_link(each.text)]
        sourced = sum(each.origin.kind != "model" for each in numbers)
        stray = len({each.text for each in links if each.origin.kind == "model"})
        said = [say.SOURCED(count=sourced, total=len(numbers))] * bool(numbers)
        return " · ".join(said + [say.STRAY_LINKS(count=stray)] * bool(stray))

    def out_of_reach(self) -> list[int]:
        """The figures that are no button, such as those in a formula."""
        drawn = {each.number for each in _all(self.nodes)}
        return [number for number in range(len(self.figures)) if number not in drawn]

    def unlisted(self, sources: Sequence[str]) -> list[str]:
        listed = "\n".join(self._listed.values())
        pages = {page_of(each.text) for each in addresses_in(listed)}
        return [x for x in sources if not (page_of(x) in pages if "://" in x else x in listed)]


def around(passage: str, figure: str) -> tuple[str, str, str]:
    """The passage before the figure, the figure as the passage writes it, and the rest."""
    if not _is_a_link(figure) and (wanted := next(numbers_written_in(figure), None)):
        alike = [
            ((each.unit != wanted.unit, each.value != wanted.value), each.at, len(each.written))
            for each in numbers_written_in(passage)
            if abs(abs(each.value) - abs(wanted.value)) <= wanted.slack
        ]
        for _, at, length in sorted(alike)[:1]:
            return passage[:at], passage[at : at + length], passage[at + length :]
    return passage.partition(figure) if figure else (passage, "", "")


def _all(nodes: Sequence[Node]) -> Iterator[Node]:
    for each in nodes:
        yield each
        yield from _all(each.children)


def _is_a_link(figure: str) -> bool:
    return any(addresses_in(figure))
