"""Any callable is a tool, and the model is shown what it takes."""

import dataclasses
import datetime
import enum
import functools
import inspect
from typing import Annotated, Literal, TypedDict

import pytest
from pydantic import BaseModel, Field

from first_agent import Agent, run_tool
from first_agent.functions.descriptions import tool_lines
from first_agent.functions.signatures import Parameter
from first_agent.llm.native import definitions
from helpers import Scripted


class Size(enum.Enum):
    SMALL = "s"
    LARGE = "l"


class Topping(TypedDict, total=False):
    name: str


@dataclasses.dataclass
class Slot:
    day: datetime.date


class Box(BaseModel):
    label: str = Field(description="on the lid")
    inner: "Box | None" = None


def taking(kind, **options):
    def tool(value):
        return repr(value)

    tool.__annotations__, tool.__defaults__ = {"value": kind}, tuple(options.values()) or None
    return {"tool": tool}


@pytest.mark.parametrize(
    ("kind", "shown", "given", "received"),
    [
        (Size, '"s" | "l"', "L", Size.LARGE),
        (Literal["den"] | None, '"den" | None', "den", "den"),
        (list[Topping], 'list[{"name": str (optional)}]', [{"name": "ham"}], [{"name": "ham"}]),
        (
            "Slot",
            '{"day": str (YYYY-MM-DD)}',
            {"day": "2025-03-04"},
            Slot(datetime.date(2025, 3, 4)),
        ),
        (
            Box,
            '{"label": str (on the lid), "inner": dict[str, Any] (another Box',
            {"label": "a"},
            Box(label="a"),
        ),
        (Annotated[int, Field(description="floor", ge=0)], "int (floor; minimum 0)", "2", 2),
        (Annotated[str, "the words"], "str (the words)", "x", "x"),
    ],
)
def test_a_type_is_shown_and_received(kind, shown, given, received):
    tools = taking(kind)
    assert f"tool(value: {shown}" in tool_lines(tools)
    assert run_tool("tool", {"value": given}, tools) == repr(received)
    assert definitions(tools)[0]["function"]["parameters"]["required"] == ["value"]


@pytest.mark.parametrize(
    ("kind", "given", "told"),
    [(Box, {}, "label: Field required"), (Slot, {"day": "0"}, "YYYY"), (int, True, "must be int")],
)
def test_a_wrong_value_is_refused_with_the_cause(kind, given, told):
    text = run_tool("tool", {"value": given}, taking(kind))
    assert (text[:5], told in text) == ("Error", True)


def test_defaults_from_field_and_none():
    assert run_tool("tool", {}, taking(int, default=Field(3))) == "3"
    assert run_tool("tool", {"value": None}, taking(str, default=None)) == "None"


def quote(symbol: str, key: str, **more):
    """A price."""
    return f"{symbol} {key}"


@pytest.mark.parametrize("wrap", [lambda tool: tool, lambda tool: functools.wraps(quote)(tool)])
def test_what_partial_binds_is_hidden_and_fixed(wrap):
    tools = {"quote": wrap(functools.partial(quote, key="mine"))}
    assert tool_lines(tools) == "- quote(symbol: str): A price."
    assert run_tool("quote", {"symbol": "A"}, tools) == "A mine"
    assert "no argument called key" in run_tool("quote", {"symbol": "A", "key": "x"}, tools)


@dataclasses.dataclass
class Scale:
    secret: str = "hidden"

    def __call__(self, grams: int):
        return grams


def test_a_list_is_named_by_its_tools_and_shows_no_state():
    agent = Agent(Scripted(""), [Scale(), functools.partial(quote, key="mine")])
    assert tool_lines(agent.tools) == "- Scale(grams: int): \n- quote(symbol: str): A price."
    with pytest.raises(ValueError, match="'quote'"):
        Agent(Scripted(""), [quote, quote])


def test_parameter_has_the_valid_signature_that_python_3_10_needs_to_import_it():
    assert "default" in inspect.signature(Parameter).parameters
    assert Parameter("city").required
