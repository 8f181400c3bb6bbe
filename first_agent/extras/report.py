"""A report's references. Code numbers them, so that no model can make an address up."""

import re
from collections.abc import Callable, Iterator

from first_agent.events import Figure
from first_agent.extras import messages as say
from first_agent.loop.run import current_run
from first_agent.support.addresses import TARGET, addresses_in, page_of
from first_agent.support.errors import ToolError
from first_agent.support.references import REFERENCE, numbers_in
from first_agent.support.text import one_line

_CODE = re.compile(r"(?ms)(^[ ]{0,3}(?:```|~~~).*?(?:^[ ]{0,3}(?:```|~~~)|\Z)|`+[^`\n]+`+)")
_LINK = re.compile(rf"!?\[(?P<words>[^\[\]\n]*)\]\((?P<target>{TARGET})\)")
_MARKS = re.compile(rf"(?:{REFERENCE.pattern} ?)*{REFERENCE.pattern}")
_HEADINGS = "|".join([*say.REFERENCES, "Sources|Bibliography|参考文献|参考来源|资料来源"])
_LIST = re.compile(
    rf"(?mi)^(?:#+ |\*\*)?(?:\w[.、] ?)?(?:{_HEADINGS})[:：* ]*$\n*"
    rf"(?:(?:[-*] |[\[【［ ]|\d+[.、)]|<?https?:|{'|'.join(say.NOTHING_CITED)}).*\n*)+"
)
_ENTRY = re.compile(r"(?m)^- \[(\d+)\] (?:([^<`\n]*) )?[<`](.+)[>`]$")
_NAME_ENDS = re.compile(r"(?<=[A-Za-z_])")
_END_OF_SENTENCE = re.compile(r"[\n。！？]|[.!?]\s| \|")


class Report:
    """Give each note its `cite` mark, and pass what the writer made of them to `checked`."""

    def __init__(self) -> None:
        self.text = ""  # as it was last checked, without its list of references
        self._numbers: dict[str, int] = {}
        self._titles: dict[str, str] = {}

    @classmethod
    def latest(cls) -> "Report":
        """The last one that a tool gave as an answer in this conversation, to be revised."""
        run = current_run.get()
        answers = reversed(run.top.agent.state.tools_answers if run else [])
        if not (earlier := next(filter(_LIST.search, answers), "")):
            raise ToolError(say.NO_REPORT_YET())
        report = cls()
        report.text = _LIST.sub("", earlier).strip()
        for number, title, source in _ENTRY.findall(earlier):
            report._numbers[source], report._titles[source] = int(number), title
        return report

    def __contains__(self, source: str) -> bool:
        return source in self._numbers

    def cite(self, source: str) -> str:
        """The mark of an address or a file, such as [2]."""
        self._numbers.setdefault(source, max(self._numbers.values(), default=0) + 1)
        if (run := current_run.get()) and (title := run.turn.titles.get(source)):
            self._titles[source] = one_line(re.sub(r"[\[\]<>`]", " ", title), 120)
        return f"[{self._numbers[source]}]"

    def checked(self, draft: str) -> str:
        """With each false reference or link marked, and a list of the sources that it cites."""
        self.text = _outside_code(_LIST.sub("", draft).strip(), self._with_false_ones_marked)
        cites_any = REFERENCE.search(self.text) or say.NO_SUCH_SOURCE() in self.text
        for at, remark in sorted({*(self._misplaced() if cites_any else self._missing())})[::-1]:
            if not cites_any or remark not in self.text[at:].partition("\n")[0]:
                self.text = self.text[:at] + remark + self.text[at:]
        marks = REFERENCE.findall("".join(_CODE.split(self.text)[::2]))
        return self._with_list({number for mark in marks for number in numbers_in(mark)})

    def _with_list(self, cited: set[int]) -> str:
        """A numbered list would be renumbered by whatever shows it, so each line has its mark."""
        lines = []
        for source, number in self._numbers.items():
            written = f"<{source}>" if "://" in source else f"`{source}`"
            line = " ".join(filter(None, [f"- [{number}]", self._titles.get(source), written]))
            lines += [line] * (number in cited)
        listed = "\n".join(lines) or say.NOTHING_CITED()
        return f"{self.text}\n\n## {say.REFERENCES()}\n\n{listed}\n"

    def _with_false_ones_marked(self, text: str) -> str:
        def link(found: re.Match[str]) -> str:
            return found[0] if self._was_given(found["target"]) else f"{found['words']} {missing}"

        def reference(found: re.Match[str]) -> str:
            numbers, known = numbers_in(found[0]), self._numbers.values()
            is_an_index = numbers == [0] and _NAME_ENDS.match(found.string, found.start())
            is_a_range = numbers[1:] and not 0 < min(numbers) < max(10, 2 * len(known))  # [10, 20]
            if is_an_index or is_a_range:
                return found[0]
            marks = (f"[{each}]" if each in known else missing for each in numbers)
            return found[0] if set(numbers) <= set(known) else "".join(dict.fromkeys(marks))

        missing = say.NO_SUCH_SOURCE()
        text = _LINK.sub(link, text)
        written = (x for x in addresses_in(text, bare=True) if re.match(r"www\.|\w+://", x.text))
        for each in reversed([x for x in written if not self._was_given(x.text)]):
            text = text[: each.at] + missing + text[each.end :]
        return REFERENCE.sub(reference, text)

    def _was_given(self, address: str) -> bool:
        run = current_run.get()
        is_cited = page_of(address) in map(page_of, self._numbers)
        return is_cited or bool(run and run.sources().link(address))

    def _misplaced(self) -> Iterator[tuple[int, str]]:
        """A remark and its place, for each figure that stands on a source that it does not cite."""
        for figure, number in self._sourced_figures():
            marks = _MARKS.search(self.text, figure.at)
            if not marks or number in numbers_in(marks[0]):
                continue
            if not _END_OF_SENTENCE.search(self.text, figure.at, marks.start() - 1):
                yield marks.end(), say.STANDS_ELSEWHERE(figure=figure.text, number=number)

    def _missing(self) -> Iterator[tuple[int, str]]:
        """A small model may cite nothing. Each sentence then gets the marks of its figures."""
        for figure, number in self._sourced_figures():
            end = _END_OF_SENTENCE.search(f"{self.text} \n", figure.at)
            yield min(end.start() if end else figure.at, len(self.text)), f" [{number}]"

    def _sourced_figures(self) -> Iterator[tuple[Figure, int]]:
        """Those in the prose, each with the number of the source on which it stands."""
        run = current_run.get()
        others = [x.span() for each in (REFERENCE, _CODE) for x in each.finditer(self.text)]
        for figure in run.figures_in(self._with_list(set(self._numbers.values()))) if run else ():
            is_prose = figure.at < len(self.text) and not any(a <= figure.at < b for a, b in others)
            number = (
                self._numbers.get(figure.origin.source) if figure.origin.kind == "result" else 0
            )
            if number and is_prose and "://" not in figure.text:
                yield figure, number


def _outside_code(text: str, change: Callable[[str], str]) -> str:
    return "".join(each if at % 2 else change(each) for at, each in enumerate(_CODE.split(text)))
