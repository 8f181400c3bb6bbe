"""A marked tool runs only on a real yes, and not twice by accident."""

import functools

import pytest

from first_agent import Agent, needs_approval, run_tool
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
    assert "did not allow" in run_tool("pay", {}, {"pay": tool})
    assert run_tool("pay", {}, {"pay": tool}, lambda action: True) == "paid"


@pytest.mark.parametrize(("verdict", "told"), [(True, "paid"), (False, "Do not try it again.")])
def test_an_async_approve_is_awaited(verdict, told):
    async def approve(action):
        return verdict

    assert run_tool("pay", {}, {"pay": Till()}, approve).endswith(told)


@pytest.mark.parametrize(
    ("replies", "count"),
    [
        (["refund(euros=5)", 'refund(euros="5", fast=false)'], 1),
        (["refund(euros=5)"] * 3, 2),
        (["refund(euros=5)\nAction: refund(euros=6)\nAction: refund(euros=5)"], 2),
    ],
)
def test_a_repeat_runs_only_if_the_model_insists(replies, count):
    paid = []

    @needs_approval
    def refund(euros: int, fast: bool = False):
        paid.append(euros)

    model = Scripted(*(f"Action: {each}" for each in replies), "Action: Finish[Done.]")
    Agent(model, [refund], approve=lambda action: True).run("Refund it.")
    assert len(paid) == count
    assert "already made and succeeded" in model.prompts[-1]
