"""A marked tool runs only on a real yes, and not twice by accident."""

import functools
import os

import pytest

from first_agent import Agent, needs_approval, run_tool
from first_agent.events import Action
from first_agent.functions.messages import NOBODY_TO_ASK
from helpers import Scripted


class Till:
    @needs_approval
    def __call__(self):
        return "paid"

    @needs_approval
    @staticmethod
    def pay():
        return "paid"


@pytest.mark.parametrize("tool", [Till(), Till.pay, functools.partial(Till.pay)])
def test_the_mark_is_found_through_any_wrapping(tool):
    assert NOBODY_TO_ASK.en in run_tool("pay", {}, {"pay": tool})
    assert run_tool("pay", {}, {"pay": tool}, lambda action: True) == "paid"


@pytest.mark.parametrize(("verdict", "told"), [(True, "paid"), (False, "Do not try it again.")])
def test_an_async_approve_is_awaited(verdict, told):
    async def approve(action):
        return verdict

    assert run_tool("pay", {}, {"pay": Till()}, approve).endswith(told)


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        (["refund(euros=5)", 'refund(euros="5", fast=false)'], [5]),
        (["refund(euros=5)"] * 3, [5, 5]),
        (["refund(euros=5)\nAction: refund(euros=6)\nAction: refund(euros=5)"], [5, 6]),
    ],
)
def test_a_repeat_runs_only_if_the_model_insists(replies, expected):
    paid = []

    @needs_approval
    def refund(euros: int, fast: bool = False):
        paid.append(euros)
        return f"sent {euros}"

    model = Scripted(*(f"Action: {each}" for each in replies), "Action: Finish[Done.]")
    Agent(model, [refund], approve=lambda action: True).run("Refund it.")
    assert paid == expected
    assert "succeeded, so it was not run again. It gave: sent 5 " in model.prompts[-1]
    assert "do something else" not in model.prompts[-1].split("It gave")[1].split("\n")[0]


def test_another_tool_with_the_same_arguments_is_no_repeat():
    tools = {"price": lambda item: "5 euros", "buy": needs_approval(lambda item: "bought")}
    model = Scripted("Action: price(item=1)", "Action: buy(item=1)", "Action: Finish[Done.]")
    result = Agent(model, tools, approve=lambda action: True).run("Buy it.")
    assert result.learnt == ("5 euros", "bought")


def test_approve_sees_the_call_and_only_true_lets_it_run():
    asked = []
    tools = {"pay": needs_approval(lambda euros: "paid")}
    told = run_tool("pay", {"euros": 5}, tools, lambda action: asked.append(action) or 1)
    assert (asked, told.endswith("Do not try it again.")) == ([Action("pay", {"euros": 5})], True)


def test_a_built_in_function_and_a_bound_method_can_be_marked():
    class Account:
        def close(self):
            return "closed"

    for tool in (os.getpid, Account().close):
        tools = {"tool": needs_approval(tool)}
        assert NOBODY_TO_ASK.en in run_tool("tool", {}, tools)
        assert run_tool("tool", {}, tools, lambda action: True) == str(tool())
