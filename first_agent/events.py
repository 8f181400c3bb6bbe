"""The records that a run is made of. Listeners receive them as events, in order."""

from __future__ import annotations

import enum
import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Protocol

from first_agent.support.pictures import embedded
from first_agent.support.text import printable, redact
from first_agent.support.values import plain

__all__ = [
    "Action",
    "Answering",
    "Asked",
    "Cited",
    "Compacted",
    "Event",
    "Figure",
    "Handed",
    "Inner",
    "Noted",
    "Notice",
    "Observation",
    "Origin",
    "Prompted",
    "Reply",
    "Result",
    "Retracted",
    "Spent",
    "Step",
    "Streamed",
    "Usage",
]

Language = Literal["zh", "en"]
Status = Literal["finished", "max_steps", "error", "limit", "waiting", "cancelled"]
Tool = Callable[..., Any]
Tools = Mapping[str, Tool]
Message = dict[str, Any]
Example = tuple[str, str]
"""A worked example: a joined history, and the reply that should follow it."""
_NORMAL_ENDS = (
    "stop",
    "stop_sequence",
    "eos",
    "eos_token",
    "end_turn",
    "tool_calls",
    "function_call",
)


@dataclass(frozen=True)
class Usage:
    """Tokens as the server counted them; zero if it did not say."""

    prompt_tokens: int = 0
    completion_tokens: int = 0
    total_tokens: int = 0
    cached_tokens: int = 0

    def __add__(self, other: Usage) -> Usage:
        return Usage(**{name: count + vars(other)[name] for name, count in vars(self).items()})


@dataclass(frozen=True)
class Prompt:
    """Everything a model is given for one call."""

    system: str
    history: str
    examples: tuple[Example, ...] = ()
    tools: Tools = field(default_factory=dict)
    # The history before it was joined, each string beside the event that it came from.
    entries: Callable[[], list[tuple[str, Entry]]] | None = None
    persona: str = ""  # the user's own part of `system`
    by_function_calling: bool = False
    with_reasoning: bool = True  # whether there is room to send earlier reasoning back
    memo: dict[object, Any] = field(default_factory=dict)  # a model's own notes on this run


@dataclass(frozen=True)
class Reply:
    """What a model sent back. `message` is the whole message, kept for function calling only."""

    text: str
    reasoning: str = ""
    finish_reason: str = "stop"
    message: Message | None = None
    window: int | None = None  # the model's, in tokens, if the server told it
    typed: bool = False  # by a person, in the model's place

    @property
    def complete(self) -> bool:
        return self.finish_reason.lower() in _NORMAL_ENDS


@dataclass(frozen=True)
class Origin:
    """Where a value was found. "model" means in no source, and says nothing of its truth."""

    kind: Literal["user", "persona", "result", "default", "calculated", "model"]
    quote: str = ""  # the passage, or the sum. For "model", a result that merely repeats it.
    step: int | None = None
    source: str = ""  # the address or the file
    helper: str = ""  # whose step that is, unless it is the outermost agent's
    parts: dict[str, Origin] = field(default_factory=dict)  # each value in a list or a record
    elsewhere: tuple[Origin, ...] = ()  # for "model": places where only the same number stands
    edited: bool = False  # a person wrote that result, in a fork


@dataclass(frozen=True)
class Figure:
    """One occurrence of a figure or a link. `at` is its offset in the answer."""

    text: str
    at: int
    origin: Origin


@dataclass(frozen=True)
class Action:
    """One tool call. `problem` says why it cannot be run, if it cannot."""

    name: str
    arguments: dict[str, Any] = field(default_factory=dict)
    problem: str | None = None
    # The ids, amounts and short names that no request, persona, result or default gave.
    unsourced: tuple[str, ...] = field(default=(), compare=False)
    helper: tuple[str, ...] = field(default=(), compare=False)  # which one asks for approval
    origins: dict[str, Origin] = field(default_factory=dict, compare=False)  # by argument
    warning: str = field(default="", compare=False)  # what else whoever approves it must know
    diff: str = field(default="", compare=False)  # between a file and what would replace it

    def __str__(self) -> str:
        """The same in every process and after a trip through a log, so a yes can name it."""
        values = (x if type(x) in (str, int, float) else plain(x) for x in self.arguments.values())
        spelt = (redact(json.dumps(each, ensure_ascii=False)) for each in values)
        pairs = map("=".join, zip(self.arguments, spelt, strict=True))
        return f"{self.name}({', '.join(pairs)})"


@dataclass(frozen=True)
class ToolResult:
    """What a tool may return in place of bare text. With `is_answer`, the run ends on `text`."""

    text: str
    sources: Sequence[str] = ()  # addresses, for `Result.sources`
    files: Sequence[str | Path] = ()  # handed to the user, in `Result.files`
    is_answer: bool = False

    def __str__(self) -> str:
        return str(self.text)


@dataclass(frozen=True)
class Observation:
    """What the model is told after a step. With no `action`, it is about the reply itself."""

    text: str
    action: Action | None = None
    ok: bool = True
    label: str = ""  # which call it answers, if the step made several
    note: str = ""  # a remark of ours, such as "you already made this call"
    edited: bool = False  # by a person, in a fork
    may_have_run: bool = False  # it timed out or was interrupted, so its effect is unknown
    fix: str = ""  # what the user can do about a failure. The model is not told.
    answer: str | None = None  # the tool's whole text, if it gave the run's answer
    sources: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    refusal: str | None = None  # if the user said no: their reason, which may be empty
    helpers: tuple[str, ...] = ()  # the names of those that worked in this call
    part: tuple[str, int, int] | None = None  # of a long text: its name, the number and the size
    sum: str = ""  # that the calculator worked out
    line: str | None = None  # as it stands in prompt_history, if a learner has reworded that

    def __str__(self) -> str:
        return f"{self.label}{self.text}{self.note}"


@dataclass(frozen=True)
class Step:
    """One reply as the parser read it: `actions`, or an `answer`, or a `problem`."""

    reply: Reply
    text: str = ""  # what goes into prompt_history
    thought: str = ""
    actions: tuple[Action, ...] = ()
    answer: str | None = None
    problem: str | None = None
    prose: str | None = None  # the reply, if it was plain text with no marker
    repairs: tuple[str, ...] = ()
    unsupported: tuple[str, ...] = ()  # what the answer review objected to
    observations: tuple[Observation, ...] = ()
    usage: Usage = Usage()
    seconds: float = 0.0
    by_code: bool = False  # a tool made this call itself, with `run_tool`


@dataclass(frozen=True)
class Result:
    """How a run ended."""

    status: Status
    answer: str | None = None
    error: str | None = None
    steps: list[Step] = field(default_factory=list)
    usage: Usage = Usage()
    usage_by_model: dict[str, Usage] = field(default_factory=dict)
    unsupported: tuple[str, ...] = ()
    learnt: tuple[str, ...] = ()  # the tool results, so an unfinished run still gives something
    sources: tuple[str, ...] = ()
    seconds: float = 0.0
    pending: Action | None = None  # if it is waiting: the action, with the values that would run
    used_no_tool: bool = False  # the agent has tools, and answered without any
    usage_by_helper: dict[str, Usage] = field(default_factory=dict)  # a part of `usage`
    origins: dict[str, Origin] = field(default_factory=dict)  # of each figure's first occurrence
    files: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    failures: tuple[str, ...] = ()  # each helper that did not finish, with the cause

    def _repr_html_(self) -> str:
        """How Jupyter draws it. Inside <pre>, a notebook takes no $ for mathematics."""
        from html import escape

        lines = []
        for step in self.steps:
            lines += [step.text, *(f"Observation: {each}" for each in step.observations)]
        outcome = self.answer or f"{self.status}: {self.error or len(self.steps)}"
        marked = f"\nunsupported: {', '.join(self.unsupported)}" if self.unsupported else ""
        marked += "".join(f"\n\n{each}" for each in self.failures)
        pictures = "".join(f'<img src="{x}" width="600">' for x in map(embedded, self.files) if x)
        trace, end = (escape(printable(text)) for text in ("\n".join(lines), outcome + marked))
        style = 'style="white-space: pre-wrap"'
        return f"<pre {style}>{trace}</pre><hr><pre {style}><b>{end}</b></pre>{pictures}"


@dataclass(frozen=True)
class Asked:
    """A run began. `text` is the request as it stands in prompt_history."""

    text: str
    request: str
    language: Language


@dataclass(frozen=True)
class Noted:
    """The program added a line of its own to prompt_history, such as a hint to try again."""

    text: str


@dataclass(frozen=True)
class Prompted:
    """A model call is about to be made; `text` spells out all of its messages."""

    text: str


@dataclass(frozen=True)
class Streamed:
    """A piece of a reply arrived."""

    text: str
    reasoning: bool = False


@dataclass(frozen=True)
class Answering:
    """A piece of the answer, and nothing else. Only `stream` gives these."""

    text: str


@dataclass(frozen=True)
class Retracted:
    """The pieces of the answer so far no longer stand. Any new one starts from its beginning."""


@dataclass(frozen=True)
class Started:
    """A tool is about to run. Only logs hear of it."""

    action: Action
    approved: bool = False
    own_addresses: tuple[str, ...] = ()  # in its arguments, and given by no source


@dataclass(frozen=True)
class ParameterNote:
    name: str
    type: str
    required: bool
    default: str | None = None  # its repr, unless it is None


@dataclass(frozen=True)
class Joined:
    """A helper is about to begin. This is what a replay needs of it. Only logs hear of it."""

    tools: dict[str, list[ParameterNote]]
    max_steps: int
    persona: str = ""


@dataclass(frozen=True)
class Paused:
    """A run is about to wait. This is what its other events do not tell. Only logs hear of it."""

    wait: str  # tells this wait from any other
    tokens: int  # with estimates, and those of helpers
    window: int | None  # the model's, as far as it has been found out
    room: int | None  # for the history
    wants_json: bool
    form: dict[str, Any] | None = None  # the JSON Schema that a typed answer must fit


@dataclass(frozen=True)
class Spent:
    """A model call used tokens. `server` is the fingerprint that the server gave."""

    model: str
    usage: Usage
    server: str = ""
    helper: tuple[str, ...] = ()  # the path of the helper that made the call, if one did


@dataclass(frozen=True)
class Cited:
    """A tool named a web page as its source."""

    url: str
    title: str = ""


@dataclass(frozen=True)
class Handed:
    """A tool handed a file to the user. `digest` names its contents at that moment."""

    path: str
    digest: str = ""


@dataclass(frozen=True)
class Inner:
    """An event of a helper. `path` names it, after any helpers that it works for."""

    path: tuple[str, ...]
    event: Event | Note
    runs: tuple[str, ...] = ()  # an id for each name, as helpers that overlap may share a name
    calls: tuple[int, ...] = ()  # for each name, which action of its boss's step it works in

    @property
    def for_the_first(self) -> Event | Note:
        """The event as the first helper of the path heard it."""
        rest = Inner(self.path[1:], self.event, self.runs[1:], self.calls[1:])
        return rest if rest.path else self.event


@dataclass(frozen=True)
class Notice:
    """Something that the user should know and the model need not, such as a retry."""

    text: str
    draft: str = ""  # the unfinished answer with which `text` ends, if it does


@dataclass(frozen=True)
class Compacted:
    """prompt_history was replaced by a shorter one."""

    history: tuple[str, ...]


Entry = Asked | Noted | Step | Observation
"""The events that each add one string to prompt_history."""
Event = Entry | Prompted | Streamed | Spent | Cited | Handed | Notice | Compacted | Result | Inner
Note = Started | Paused | Joined | Compacted | Inner
"""What the logs are told directly."""


def bare(event: object) -> object:
    """The event itself, whether it is the agent's own or a helper's."""
    return event.event if isinstance(event, Inner) else event


Listener = Callable[[Event], object]


class Model(Protocol):
    def generate(self, prompt: str, system_prompt: str) -> str: ...


class Later(enum.Enum):
    LATER = "later"


LATER = Later.LATER
"""From `approve`: the run ends as "waiting", and `Agent.resume` gives the verdict."""
Verdict = bool | str | Later
Approve = Callable[[Action], Verdict | Awaitable[Verdict]]
"""True lets the action run. Anything else refuses it, and a string gives the model the reason."""
Review = Callable[[str, Sequence[str], Sequence[Observation]], Mapping[str, str]]
"""(answer, prompt_history, this run's Observations) → {doubtful part: what to tell the model}."""
Persona = str | Path | Callable[[], str | Awaitable[str]] | None
"""A function is called before each step, so the prompt can show state that changes."""
Examples = Callable[[Tools], Sequence[Example]]
Budget = Callable[[list[str], bool], list[str]]
"""(prompt_history, whether the server found it too long) → the history to keep."""
