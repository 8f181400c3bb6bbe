"""A run that could answer does, and one that cannot says what would help."""

import asyncio
import itertools
import threading
from pathlib import Path

import pytest

from first_agent import Agent, Limits, OpenAICompatibleClient, needs_approval, read_only, run_async
from helpers import Scripted, fails, says

DONE = "Action: Finish[Done.]"


@pytest.mark.parametrize(
    "text",
    [
        "思路：先排序。\n\n答案：B\n\n解析：中间是 B。",
        "Question: 1+1?\n\nAnswer: 2",
        "# 纪要\n\n" + "- 行动：加热(水)\n- 观察：变蓝。\n" * 60 + "结束。",
        "Agents write:\nAction: Finish[x]",
    ],
    ids=range(4),
)
def test_with_no_tools_the_first_reply_is_the_whole_answer(server, text):
    server.script(text)
    assert Agent(OpenAICompatibleClient.from_env(), []).run("Write.").answer == text
    assert len(server.requests) == 1


def test_with_no_tools_a_step_is_still_a_step_and_an_error_is_no_answer():
    assert Agent(Scripted("**Thought:** so\nAction: Finish[B]"), []).run("Go.").answer == "B"
    assert Agent(Scripted("502 Bad Gateway\nAnswer: retry"), []).run("Go.").status == "error"


@pytest.mark.parametrize(
    ("text", "stands"),
    [
        ("It is 1,2", False),
        ("It is 12.", False),
        ("Go to the", False),
        ("好的。", True),
        ('"Go!"', True),
    ],
)
def test_an_open_finish_stands_only_if_it_ends_as_a_sentence(text, stands):
    answer = Agent(Scripted(f"Action: Finish[{text}", DONE)).run("Go.").answer
    assert answer == (text if stands else "Done.")


def test_a_persona_may_be_async_or_a_file_but_is_never_sent_as_its_repr():
    async def persona():
        return "Never refund."

    Path("persona.txt").write_text("Never refund.\n", "utf-8-sig")
    for given in (persona, Path("persona.txt")):
        asyncio.run(run_async(Agent(llm := Scripted(DONE), {}, system_prompt=given), "Hi"))
        assert llm.systems[0].startswith("Never refund.\n\nNever guess")
    with pytest.raises(TypeError, match="not list"):
        Agent(llm, {}, system_prompt=["Never refund."]).run("Hi")


def test_the_same_call_is_not_idle_while_it_gives_something_new():
    llm, mails = Scripted(*["Action: next_mail()"] * 12, DONE), itertools.count()
    assert Agent(llm, {"next_mail": lambda: next(mails)}).run("Read.").answer == "Done."


@pytest.mark.parametrize("steps", [2, None])
def test_replies_that_are_cut_name_the_limit(server, steps):
    server.script(says("Action: Finish[First we", "length"))
    assert "max_tokens" in Agent(OpenAICompatibleClient.from_env(), [], steps).run("Go.").error


def test_a_failing_service_leads_the_last_message(server):
    server.weather = fails(503, "down")
    error = Agent(Scripted('Action: get_weather(city="Bern")')).run("Bern?").error
    assert "503" in error and "first-agent doctor" in error and "larger" not in error


def test_a_loop_that_returns_early_is_not_taken_for_the_step_limit():
    class Early(Agent):
        def loop(self, run):
            return

    result = Early(Scripted(DONE)).run("Go.")
    assert (result.status, "returned after step 0" in result.error) == ("error", True)


@pytest.mark.parametrize(("mark", "times"), [(needs_approval, 2), (lambda x: x, 2), (read_only, 4)])
def test_a_call_that_timed_out_runs_again_only_after_another_has_succeeded(mark, times):
    ran, over, pay = [], threading.Event(), "Action: pay()"
    tools = {"pay": mark(lambda: [ran.append(1), over.wait(60)]), "look": lambda: "unpaid"}
    llm = Scripted(pay, pay, "Action: look()", pay, pay, DONE)
    Agent(llm, tools, approve=lambda _: True, limits=Limits(tool_seconds=0.3)).run("Pay.")
    over.set()
    assert len(ran) == times


def test_a_repeat_is_noticed_across_a_lookup_but_not_across_a_change():
    def notes(between):
        tools = {"count": lambda: 3, "peek": read_only(lambda: 1), "add": lambda: "Added."}
        calls = (f"Action: {name}()" for name in ("count", between, "count"))
        return Agent(Scripted(*calls, "Action: Finish[3]"), tools).run("Go").steps[2].observations

    assert (bool(notes("peek")[0].note), bool(notes("add")[0].note)) == (True, False)


def test_a_tool_that_keeps_failing_is_named_as_the_cause():
    agent = Agent(Scripted(*["Action: broken()"] * 9), {"broken": lambda: 1 / 0})
    assert "ZeroDivisionError" in agent.run("Go").error
