"""Function → tool: the description, the argument checks and the schema come from the signature."""

import inspect
import typing
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from first_agent.events import Action, Tool, Tools
from first_agent.functions import messages as say
from first_agent.support.errors import ToolError
from first_agent.support.text import one_line

if TYPE_CHECKING:
    from first_agent.functions.schemas import Checker

MARKS = "_first_agent_marks"  # the one attribute that we set on a function
REQUIRED: Any = inspect.Parameter.empty
ABSENT: Any = object()  # the default of an MCP argument that is not sent if it is not given
PLAIN_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


@dataclass
class Parameter:
    name: str
    annotation: Any = Any
    default: Any = field(default_factory=lambda: REQUIRED)  # Python 3.10 drops a bare one
    by_position: bool = False
    must_pass_default: bool = False  # it came from Field(…), so Python does not know it
    factory: Callable[[], Any] | None = None  # makes a new default for each call

    @property
    def required(self) -> bool:
        return self.default is REQUIRED

    @property
    def type(self) -> Any:
        """The annotation, without what Annotated adds to it."""
        is_annotated = typing.get_origin(self.annotation) is Annotated
        return typing.get_args(self.annotation)[0] if is_annotated else self.annotation

    @property
    def wants_text(self) -> bool:
        return self.type in (str, str | None)

    @property
    def takes_null(self) -> bool:
        """If not, a null means that the default is wanted."""
        return self.default is None

    @cached_property
    def checker(self) -> "Checker":
        from first_agent.functions.schemas import Checker  # pydantic is slow to import

        return Checker(self.annotation)

    @cached_property
    def shown_type(self) -> str:
        if self.annotation in (*PLAIN_TYPES, Any):
            return "" if self.annotation is Any else str(self.annotation.__name__)
        from first_agent.functions.schemas import describe

        return describe(self.schema)

    @cached_property
    def schema(self) -> dict[str, Any]:
        if self.annotation in tuple(PLAIN_TYPES):
            return {"type": PLAIN_TYPES[self.annotation]}
        added = getattr(self.annotation, "__metadata__", ())
        notes = [each for each in added if type(each) is str]
        return self.checker.schema | ({"description": " ".join(notes)} if notes else {})

    def is_default(self, value: Any) -> bool:
        default = getattr(self.default, "value", self.default)  # an Enum is given by its value
        is_plain = isinstance(default, (str, int, float, list, dict))
        return (is_plain and value == default) or str(value) == str(default)

    def check(self, value: Any) -> Any:
        if self.annotation in (Any, type(value)) or (value is None and self.default is None):
            return value  # the usual case, which needs no pydantic
        return self.checker.check(value)

    def __str__(self) -> str:
        head = f"{self.name}: {self.shown_type}" if self.shown_type else self.name
        default = getattr(self.default, "value", self.default)  # an Enum is given by its value
        default = None if default is ABSENT else default
        return head if self.required else f"{head}{' = ' if self.shown_type else '='}{default!r}"


@dataclass(frozen=True)
class ToolRecord:
    """All that is known of a tool: its signature, and what `marks.mark` has said of it."""

    parameters: dict[str, Parameter]  # what the model may pass
    hidden: set[str]  # what `partial` has fixed, which may be a key
    takes_any_name: bool
    read_only: bool = False
    needs_approval: bool = False
    gives_up_after: Callable[[], float] | None = None  # seconds, if it keeps its own time limit
    json_schema: Any = None  # an MCP tool's, in place of a signature
    folder: Path | None = None  # the one that it reads, where the page may put an upload
    helper: Callable[[], Any] | None = None  # makes the agent that it runs
    stories: Path | None = None  # its own long examples
    names: str = ""  # a pattern for the names that only it can give
    needs_approval_if: Callable[[], bool] | None = None
    warning: Callable[[dict[str, Any]], str] | None = None  # for whoever approves these values
    diff: Callable[[dict[str, Any]], str] | None = None  # of the file that they would replace
    report_in: Callable[[dict[str, Any]], str] | None = None  # what it saves for people to read
    context: Callable[[], str] | None = None  # what its description adds, as things now stand
    is_trusted: bool = False  # no stranger can put words of their own into its result

    def asks_first(self) -> bool:
        return self.needs_approval or bool(self.needs_approval_if and self.needs_approval_if())


@dataclass(frozen=True)
class _Key:
    """Lets any callable key a cache, as one that defines == cannot be hashed."""

    identity: int
    tool: Tool = field(compare=False)


def resolve(tool: Tool) -> ToolRecord:
    return cached_record(_Key(id(tool), tool))


@lru_cache(maxsize=512)
def cached_record(key: _Key) -> ToolRecord:
    """A mark on anything that the tool passes its call on to counts."""
    *_, function = every = list(layers(key.tool))
    marks: dict[str, Any] = {}
    for each in reversed(every):
        marks |= getattr(each, "__dict__", {}).get(MARKS, {})
    hidden = {name for each in every if isinstance(each, partial) for name in each.keywords}
    if schema := marks.get("json_schema"):
        declared, takes_any_name = schema.parameters, schema.takes_any_name
    else:
        written = inspect.signature(key.tool).parameters.values()
        module = inspect.getmodule(function) or typing
        namespace = getattr(function, "__globals__", None) or vars(module)
        declared = {each.name: _read(each, namespace) for each in written if _is_offered(each)}
        takes_any_name = any(each.kind is each.VAR_KEYWORD for each in written)
    offered = {name: each for name, each in declared.items() if name not in hidden}
    return ToolRecord(offered, hidden, takes_any_name, **marks)


def _is_offered(written: inspect.Parameter) -> bool:
    """A keyword-only `_name` is for the program, and the model never sees it."""
    is_private = written.kind is written.KEYWORD_ONLY and written.name.startswith("_")
    return not is_private and written.kind not in (written.VAR_POSITIONAL, written.VAR_KEYWORD)


def _read(written: inspect.Parameter, namespace: dict[str, Any]) -> Parameter:
    def holder() -> None: ...

    read = Parameter(written.name, Any, written.default, written.kind is written.POSITIONAL_ONLY)
    holder.__annotations__ = {"value": written.annotation}
    with suppress(NameError):  # this resolves `from __future__ import annotations`
        hint = typing.get_type_hints(holder, namespace, include_extras=True)["value"]
        read.annotation = Any if hint is written.empty else hint
    if _is_field(read.default):
        read.annotation, read.default = Annotated[read.annotation, read.default], REQUIRED
    for each in filter(_is_field, getattr(read.annotation, "__metadata__", ())):
        if read.required and not each.is_required():
            read.default, read.must_pass_default = each.get_default(call_default_factory=True), True
            read.factory = each.default_factory
    return read


def _is_field(value: Any) -> bool:
    return type(value).__name__ == "FieldInfo"


def layers(tool: Any) -> Iterator[Any]:
    """The tool, then each thing that it passes a call on to."""
    for _ in range(50):  # a mock has endless wrappers
        yield tool
        if isinstance(tool, partial):
            tool = tool.func
        elif inner := getattr(tool, "__func__", None) or getattr(tool, "__wrapped__", None):
            tool = inner
        elif callable(tool) and not (inspect.isroutine(tool) or inspect.isclass(tool)):
            tool = type(tool).__call__
        else:
            return


def signature_line(name: str, tool: Tool) -> str:
    return f"{name}({', '.join(map(str, resolve(tool).parameters.values()))})"


def fits_as_written(action: Action, tools: Tools) -> bool:
    """Whether the tool takes these arguments, with no text to be read as a number."""
    try:
        checked = check_arguments(action.name, find_tool(action.name, tools), action.arguments)
    except ToolError:
        return False
    return not any(
        isinstance(given, str) and isinstance(checked[name], (int, float))
        for name, given in action.arguments.items()
    )


def find_tool(name: str, tools: Tools) -> Tool:
    if name not in tools:
        import difflib

        nearest = ", ".join(difflib.get_close_matches(name[:100], tools, n=3, cutoff=0))
        advice = say.NEAREST(names=nearest) if tools else say.NO_TOOLS()
        raise ToolError(f"{say.UNKNOWN_TOOL(name=one_line(name, 60))} {advice}")
    return tools[name]


def check_arguments(name: str, tool: Tool, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments in the types that the tool declares, or a ToolError that says what to fix."""
    record = resolve(tool)
    declared = record.parameters
    checked, faults = {}, []
    for key, value in arguments.items():
        if key in declared:
            try:
                checked[key] = declared[key].check(value)
            except ValueError as error:
                kind, given = declared[key].shown_type, one_line(repr(value), 60)
                detail = (
                    f" ({one_line(str(error), 300)})" if isinstance(value, (dict, list)) else ""
                )
                faults.append(say.WRONG_TYPE(name=key, type=kind, value=given + detail))
        elif record.takes_any_name and not key.startswith("_") and key not in record.hidden:
            checked[key] = value
        else:
            faults.append(say.UNKNOWN_ARGUMENT(name=one_line(key, 60)))
    missing = [key for key, each in declared.items() if each.required and key not in arguments]
    faults += [say.MISSING_ARGUMENT(name=key) for key in missing]
    if not faults and record.json_schema and not record.hidden:
        faults += filter(None, [record.json_schema.fault(checked)])
    if faults:
        usage = say.CALL_IT_SO(call=signature_line(name, tool))
        if len(missing) > len(arguments.keys() - declared.keys()):  # not just a wrong name
            usage += say.DO_NOT_GUESS()
        raise ToolError(" ".join([*faults[:5], usage]))
    return {k: x.factory() for k, x in declared.items() if x.factory and k not in checked} | checked


def with_defaults(tool: Tool, values: Mapping[str, Any]) -> dict[str, Any]:
    declared = resolve(tool).parameters.items()
    known = {n: each.default for n, each in declared if n in values or not each.required}
    return {name: value for name, value in (known | dict(values)).items() if value is not ABSENT}
