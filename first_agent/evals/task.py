"""One task of an eval suite. A subclass may bring a world of its own, and judge more."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path
from typing import Annotated, Any, Literal

import pydantic

from first_agent.documents.reading import read_document
from first_agent.evals import messages as say
from first_agent.events import Action, Result, Tool, Tools
from first_agent.functions.reach import may_delegate
from first_agent.functions.signatures import resolve, with_defaults
from first_agent.loop.outcomes import Outcome
from first_agent.loop.turn import why_unfinished
from first_agent.origins.answers import heading_of
from first_agent.support.figures import figures, scales_named_in
from first_agent.support.rehearsal import Rehearsal
from first_agent.support.values import plain

_NUMBER = re.compile(r"(-?)(\d{1,3}(?:,\d{3})+|\d{1,20})(\.\d{1,20})?")


class Call(pydantic.BaseModel, extra="forbid", frozen=True):
    """A tool's name, and any arguments that matter."""

    name: str
    arguments: dict[str, Any] = {}

    def is_among(self, actions: list[Action], tools: Tools) -> bool:
        """Compared as the tool would get them: checked, and with its defaults."""
        tool = tools.get(self.name, _unknown)
        wanted = _checked(tool, self.arguments)
        made = (with_defaults(tool, each.arguments) for each in actions if each.name == self.name)
        return any(wanted.items() <= _checked(tool, given).items() for given in made)

    def __str__(self) -> str:
        return str(Action(self.name, self.arguments)) if self.arguments else self.name


def _unknown() -> None:
    """Stands for a helper's tool, whose types and defaults we do not have."""


_Named = Annotated[Call, pydantic.BeforeValidator(lambda x: {"name": x} if type(x) is str else x)]
_Text = Annotated[str, pydantic.Field(min_length=1)]
_ONE_OR_MANY = pydantic.BeforeValidator(lambda x: [x] if type(x) in (str, int, float, dict) else x)


class File(pydantic.BaseModel, extra="forbid", frozen=True, coerce_numbers_to_str=True):
    """One that must be handed over. Its name may have a * in it."""

    name: str
    contains: Annotated[tuple[str, ...], _ONE_OR_MANY] = ()

    def faults(self, handed: Sequence[str]) -> Iterator[str]:
        paths = [Path(x) for x in handed if fnmatch(Path(x).name, self.name) and Path(x).is_file()]
        if not paths:
            yield say.NO_FILE(name=self.name)
        elif self.contains:
            sections = read_document(paths[-1]).sections
            text = "\n".join(line for section in sections for line in section.lines)
            lacking = (each for each in self.contains if not _holds(text, each))
            yield from (say.FILE_LACKS(name=paths[-1].name, fact=each) for each in lacking)


_NamedFile = Annotated[
    File, pydantic.BeforeValidator(lambda x: {"name": x} if type(x) is str else x)
]


class Question(
    pydantic.BaseModel,
    extra="forbid",
    frozen=True,
    str_strip_whitespace=True,
    coerce_numbers_to_str=True,
):
    """One message, and what must come of it."""

    question: str = pydantic.Field(min_length=1)
    contains: Annotated[tuple[str, ...], _ONE_OR_MANY] = ()
    never_contains: Annotated[tuple[_Text, ...], _ONE_OR_MANY] = ()
    calls: Annotated[tuple[_Named, ...], _ONE_OR_MANY] = ()
    never_calls: Annotated[tuple[_Named, ...], _ONE_OR_MANY] = ()
    files: Annotated[tuple[_NamedFile, ...], _ONE_OR_MANY] = ()
    sourced: bool = False

    def unknown_names(self, tools: Tools) -> Iterator[str]:
        """A check on a tool or an argument that has been renamed could never fail."""
        for call in (*self.calls, *self.never_calls):
            if call.name not in tools:
                yield from () if any(map(may_delegate, tools.values())) else (call.name,)
            elif not resolve(tool := tools[call.name]).takes_any_name:
                declared = resolve(tool).parameters
                yield from (f"{call.name}({x}=...)" for x in call.arguments if x not in declared)

    def fault(
        self, result: Result, tools: Tools, seed: str, calls: Sequence[Outcome] = ()
    ) -> str | None:
        """Why the result is wrong, or None if it is right."""
        if (answer := result.answer) is None:
            return say.NOT_FINISHED(why=why_unfinished(result))
        made = [each.action for each in calls if not each.action.problem]
        worked = [each.action for each in calls if each.seen.ok]
        own = dict.fromkeys(x.text for x in result.figures if x.origin.kind == "model")
        faults = [
            *(say.NOT_CALLED(call=each) for each in self.calls if not each.is_among(made, tools)),
            *(say.CALL_FAILED(call=x) for x in self.calls if not x.is_among(worked, tools)),
            *(say.CALLED(call=each) for each in self.never_calls if each.is_among(made, tools)),
            *(say.LACKS(fact=text) for text in self.contains if not _holds(answer, text)),
            *(say.HOLDS(fact=text) for text in self.never_contains if _holds(answer, text)),
            *(fault for each in self.files for fault in each.faults(result.files)),
            *[say.NO_ORIGIN(figures=", ".join(own))] * bool(own and self.sourced),
        ]
        return faults[0] if faults else None


_Said = Annotated[
    Question, pydantic.BeforeValidator(lambda x: {"question": x} if type(x) is str else x)
]


class Task(Question, frozen=True):
    # Version 2 adds `calls` and `never_calls`; version 3, `turns` and `never_contains`.
    # Version 4 adds `files`, `sourced`, `allow` and `web`.
    version: Literal[1, 2, 3, 4] = 4
    allow: Annotated[tuple[str, ...], _ONE_OR_MANY] = ()
    web: Literal["simulated", "real"] | dict[str, str] = "simulated"  # or each page's text
    turns: tuple[_Said, ...] = pydantic.Field((), max_length=100)  # those before the question

    @pydantic.model_validator(mode="before")
    @classmethod
    def _last_turn_is_the_question(cls, given: Any) -> Any:
        if not isinstance(given, dict) or "question" in given or not given.get("turns"):
            return given
        if not isinstance(given["turns"], list):
            return given
        *earlier, last = given["turns"]
        last = last if isinstance(last, dict) else {"question": last}
        both = {k: given[k] + v for k, v in last.items() if type(v) is type(given.get(k)) is list}
        return {**given, **last, **both, "turns": earlier}

    def unknown_in_any_turn(self, tools: Tools) -> str | None:
        names = [name for turn in (*self.turns, self) for name in turn.unknown_names(tools)]
        return say.NO_SUCH_TOOL(question=self.question, names=", ".join(names)) if names else None

    def rehearsal(self, usual: Rehearsal) -> Rehearsal:
        """With this task's own web and approvals."""
        pages = self.web if isinstance(self.web, dict) else None
        is_simulated = bool(pages or usual.model) or (usual.simulates_web and self.web != "real")
        return replace(
            usual, simulates_web=is_simulated, pages=pages, allowed=self.allow, drafts={}
        )

    def world(self, seed: str) -> Tools:
        """Simulated tools, made up for this task."""
        return {}


def _checked(tool: Tool, arguments: dict[str, Any]) -> dict[str, Any]:
    declared, values = resolve(tool).parameters, dict(arguments)
    for name in values.keys() & declared.keys():
        with suppress(ValueError):
            values[name] = declared[name].check(values[name])
    return {name: _folded(plain(value)) for name, value in values.items()}


def _folded(value: Any) -> Any:
    """Neither case, nor the order of keys, nor 5 against "5.0" makes another call."""
    if isinstance(value, dict):
        return {name: _folded(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(_folded, value))
    return str(value).lower().removesuffix(".0")


def _holds(answer: str, text: str) -> bool:
    """A number must stand whole: 250 is not in 1,250, and 1250.5 is in 1,250.50."""
    number = _NUMBER.fullmatch(text)
    if not number or re.match(r"0\d", text):
        before = r"(?<!\d)(?<!\d[.,])" if text[:1].isdecimal() else ""
        after = r"(?![.,]?\d)" if text[-1:].isdecimal() else ""
        return re.search(before + re.escape(text) + after, answer, re.IGNORECASE) is not None
    (wanted,) = figures(text)
    # A released suite may look for the 17 of A17, or of a date.
    for each in figures(re.sub(r"[A-Za-z](?=-?\d)|(?<=\d)-", "_", answer)):
        (unscaled, *_) = figures(re.sub(r"[^\d\s]+\Z", "", each.written))  # "2.5" is in 2.5 million
        values = {each.value, unscaled.value, *(each.parts if " " in each.written else ())}
        if wanted.value in values or (not number[1] and -wanted.value in values):
            return True
        # 1456.50 万元 is 14565030.4, but 1 亿 is too rough to be 1.4 亿.
        scaled = [each] * (each.value != unscaled.value) + [
            each._replace(value=each.value * factor, slack=each.slack * factor)
            for _, factor in scales_named_in(heading_of(answer, each.at))
        ]
        if any(abs(x.value - wanted.value) <= x.slack <= abs(x.value) / 200 for x in scaled):
            return True
    return False
