"""The practice for a user's own tools, and the note on tools that are called one after another."""

from functools import wraps

import pytest

from first_agent import AVAILABLE_TOOLS, Agent, parse_action, run_tool
from first_agent.core.context import running
from first_agent.core.examples import examples_for
from first_agent.core.tool_list import tool_lines
from first_agent.extras.budget import OLLAMA_TOKENS, ContextBudget
from helpers import Scripted


def ticket(number: str):
    """A ticket's holder and seat code."""


def row_of(seat_code: str):
    """The row of a seat."""
    raise KeyError(seat_code)


def void(number: str):
    """Void a ticket and free its seat code."""


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("ours", [{}, AVAILABLE_TOOLS])
def test_the_practice_is_in_the_protocol_fits_and_ends_with_the_real_tools(language, ours):
    tools = {**ours, "ticket": ticket}
    with running(language):
        examples = examples_for(tools)
        assert examples[-1][0].endswith(tool_lines(tools))
    assert [parse_action(reply, {}).text for _, reply in examples] == [r for _, r in examples]
    assert ContextBudget(None, OLLAMA_TOKENS, str).fitting(examples) == examples


@pytest.mark.parametrize(
    ("tool", "note"),
    [
        (ticket, " (You already made this call. Use the result, or do something else.)"),
        (row_of, "tried this. If the arguments were right, tell the user that it failed.)"),
    ],
)
def test_a_repeat_is_told_to_use_its_result_only_if_it_has_one(tool, note):
    model = Scripted('Action: look("A")')
    Agent(model, {"look": tool}, max_steps=3).run("Look.")
    assert model.prompts[-1].endswith(note)


def test_with_no_tools_no_call_is_shown_and_with_ours_no_practice():
    assert not any(parse_action(reply).actions for _, reply in examples_for({}))
    assert "practice" not in str(examples_for(AVAILABLE_TOOLS))
    assert "practice" in str(examples_for({**AVAILABLE_TOOLS, "ticket": ticket}))


def test_a_failed_call_points_to_the_lookup_that_gives_its_argument():
    tools = {"ticket": ticket, "row_of": row_of}
    assert tool_lines(tools).endswith("(ticket gives the seat_code.)")
    assert run_tool("row_of", {"seat_code": "T1"}, tools).endswith('ticket(number="T1")')


def test_a_tool_that_changes_something_is_never_recommended():
    tools = {"void": void, "row_of": row_of}
    assert "gives" not in tool_lines(tools)
    assert "void" not in run_tool("row_of", {"seat_code": "T1"}, tools)


def test_after_that_lookup_the_failed_call_is_written_out_with_the_right_value():
    tools = {"ticket": wraps(ticket)(lambda number: {"seat_code": "C4"}), "row_of": row_of}
    model = Scripted('Action: row_of("T1")', 'Action: ticket("T1")', "Action: Finish[Done.]")
    Agent(model, tools).run("Which row is ticket T1 in?")
    assert model.prompts[-1].endswith('row_of(seat_code="C4"))')


def test_a_call_inside_a_call_is_asked_for_only_until_its_result_is_known():
    tools = {"ticket": lambda number: "C4", "row_of": row_of}
    nested, inner = 'Action: row_of(seat_code=ticket(number="T1"))', 'Action: ticket(number="T1")'
    model = Scripted(nested, inner, nested, "Action: Finish[Done.]")
    Agent(model, tools).run("Which row is ticket T1 in?")
    assert model.prompts[1].endswith(f"Write {inner}")
    assert model.prompts[3].count("Make only the inner call") == 1
    assert model.prompts[3].endswith("already gave C4. Write the value itself in its place.")
