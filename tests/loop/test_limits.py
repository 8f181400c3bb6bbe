import threading
import time

import pytest

from first_agent import (
    LATER,
    Agent,
    Limits,
    OpenAICompatibleClient,
    ScriptedLLM,
    as_tool,
    needs_approval,
)
from first_agent.loop.messages import CALL_INTERRUPTED, CALL_NOT_RUN
from helpers import Scripted, hangs

FINISH = "Action: Finish[Done.]"
COUNT = [f"Action: count(n={n})" for n in range(8)]
TOOLS = {"count": lambda n: n + 1}


def client(server, *replies):
    server.script(*replies)
    return OpenAICompatibleClient.from_env()


def test_past_its_tokens_a_run_starts_nothing_more(server):
    heard = []
    agent = Agent(
        client(server, *COUNT), TOOLS, limits=Limits(tokens=200), listeners=[heard.append]
    )
    result = agent.run("Count.")
    assert (result.status, result.learnt, len(server.requests)) == ("limit", ("1",), 2)
    assert "tokens" in result.error and heard[-1] == result
    assert CALL_NOT_RUN.en in agent.prompt_history[-1]
    assert agent.run("Again.").learnt == ("3",), "each request has its own allowance"


def test_an_answer_that_has_been_paid_for_is_given(server):
    assert Agent(client(server, FINISH), {}, limits=Limits(tokens=1)).run("Hi").answer == "Done."


def test_a_model_that_counts_no_tokens_is_held_to_an_estimate():
    assert Agent(ScriptedLLM(*COUNT), TOOLS, limits=Limits(tokens=700)).run("Go.").status == "limit"


@pytest.mark.parametrize("tool_seconds", [None, 30])
def test_a_sub_agent_spends_the_same_tokens(server, tool_seconds):
    llm = client(server, 'Action: clerk(request="Count.")', *COUNT)
    clerk = as_tool(lambda: Agent(llm, TOOLS), "clerk", "Counts.")
    result = Agent(llm, [clerk], limits=Limits(tokens=300, tool_seconds=tool_seconds)).run("Ask.")
    assert (result.status, result.usage.total_tokens, len(server.requests)) == ("limit", 360, 3)
    assert CALL_INTERRUPTED.en in result.steps[0].observations[0].text


def test_a_sub_agents_own_limit_ends_only_its_own_run(server):
    llm = client(server, 'Action: clerk(request="Count.")', COUNT[0], FINISH)
    clerk = as_tool(lambda: Agent(llm, TOOLS, limits=Limits(tokens=1)), "clerk", "Counts.")
    assert Agent(llm, [clerk]).run("Ask.").answer == "Done."


def test_seconds_end_a_wait_for_the_model(server):
    result = Agent(client(server, hangs), {}, limits=Limits(seconds=0.2)).run("Hi")
    assert (result.status, "seconds" in result.error) == ("limit", True)


def test_seconds_end_a_wait_for_a_tool_and_each_action_is_told_its_fate():
    release = threading.Event()
    llm = Scripted("Action: slow()\nAction: count(n=1)")
    result = Agent(
        llm, {"slow": lambda: release.wait(30), **TOOLS}, limits=Limits(seconds=0.5)
    ).run("Go.")
    release.set()
    first, second = (each.text for each in result.steps[0].observations)
    assert (result.status, "unknown" in first, "not run" in second) == ("limit", True, True)


def test_a_slow_tool_is_given_up_and_the_run_goes_on():
    agent = Agent(
        Scripted("Action: slow()", FINISH),
        {"slow": lambda: time.sleep(2)},
        limits=Limits(tool_seconds=0.1),
    )
    result = agent.run("Go.")
    assert (result.answer, "tool_seconds" in result.steps[0].observations[0].text) == (
        "Done.",
        True,
    )


@pytest.mark.parametrize("value", [0, -1, "9", float("nan")])
def test_a_limit_that_makes_no_sense_is_refused(value):
    with pytest.raises(ValueError, match="seconds"):
        Limits(seconds=value)


def test_a_yes_that_comes_after_the_time_is_up_starts_nothing():
    def slow_yes(action):
        time.sleep(0.4)
        return True

    paid = []
    agent = Agent(
        Scripted("Action: pay()"),
        {"pay": needs_approval(lambda: paid.append(1))},
        approve=slow_yes,
        limits=Limits(seconds=0.3),
    )
    assert (agent.run("Pay.").status, paid) == ("limit", [])
    assert CALL_INTERRUPTED.en not in "".join(agent.prompt_history)


def test_the_time_before_a_wait_still_counts_after_it():
    tools = {"nap": lambda: time.sleep(1), "pay": needs_approval(lambda: time.sleep(1))}
    llm = Scripted("Action: nap()", "Action: pay()", FINISH)
    agent = Agent(llm, tools, approve=lambda action: LATER, limits=Limits(seconds=1.9))
    assert agent.run("Pay.").status == "waiting"
    assert agent.resume(True).status == "limit"
