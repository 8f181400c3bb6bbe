"""An agent that runs inside another's tool is its helper: seen, guarded and counted."""

import asyncio
import contextvars
import itertools
import json
import re
import shutil
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from first_agent import (
    LATER,
    Agent,
    Limits,
    ModelError,
    OpenAICompatibleClient,
    ToolResult,
    as_tool,
    events,
    needs_approval,
    read_only,
    record,
    run_async,
    stream,
)
from first_agent.cli import run_command
from first_agent.cli.screen import Screen
from helpers import SAMPLES, Scripted, Terminal

DONE, WORK, PAY = "Action: Finish[Done.]", "Action: work()", "Action: pay(euros=5)"
threaded_or_not = pytest.mark.parametrize("limits", [None, Limits(tool_seconds=30)])


def boss(work, **options):
    return Agent(Scripted(WORK, DONE), {"work": work}, **options)


def clerk(paid, *replies, **options):
    tools = {"pay": needs_approval(lambda euros: paid.append(euros)), "look": lambda: "plum jam"}
    return Agent(Scripted(*replies), tools, name="clerk", **options)


@threaded_or_not
def test_events_come_wrapped_on_the_loops_thread_and_tokens_come_bare_once(server, limits):
    def manage():
        helper = as_tool(lambda: Agent(OpenAICompatibleClient.from_env(), {}), "clerk", "")
        model = Scripted('Action: clerk(request="Go")', DONE)
        return Agent(model, [helper], name="manager").run("Go").answer

    heard, threads = [], set()
    listeners = [heard.append, lambda _: threads.add(threading.current_thread())]
    result = boss(manage, listeners=listeners, limits=limits).run("Go")
    ends = [
        (x.path, x.event.answer)
        for x in heard
        if isinstance(x, events.Inner) and isinstance(x.event, events.Result)
    ]
    assert ends == [(("manager", "clerk"), "Done."), (("manager",), "Done.")]
    assert [type(x) for x in heard if isinstance(events.bare(x), events.Spent)] == [events.Spent]
    assert [x for x in heard if isinstance(x, events.Result)] == [result] and len(result.steps) == 2
    assert (
        result.usage_by_helper == {"manager/clerk": result.usage}
        and result.usage.total_tokens == 120
    )
    assert threads == {threading.current_thread()}


def test_an_agent_that_starts_after_the_tool_has_returned_is_no_helper():
    heard, contexts = [], []

    def later():
        return contexts[0].run(clerk([], DONE).run, "Go").answer

    tools = {"work": lambda: contexts.append(contextvars.copy_context()), "later": later}
    result = Agent(Scripted(WORK, "Action: later()", DONE), tools, listeners=[heard.append]).run(
        "Go"
    )
    assert "Done." in result.learnt and not any(isinstance(x, events.Inner) for x in heard)


def in_a_pool(make):
    def work():
        with ThreadPoolExecutor() as pool:
            jobs = [pool.submit(contextvars.copy_context().run, make(x).run, x) for x in "AB"]
        return [job.result().answer for job in jobs]

    return boss(work)


def gathered(make):
    async def work():
        return [x.answer for x in await asyncio.gather(*(run_async(make(x), x) for x in "AB"))]

    return boss(work)


def in_one_reply(make):
    calls = Scripted('Action: work(x="A")\nAction: work(x="B")', DONE)
    return Agent(calls, {"work": read_only(lambda x: make(x).run(x).answer)})


@threaded_or_not
@pytest.mark.parametrize("team", [in_a_pool, gathered, in_one_reply])
def test_helpers_that_overlap_do_not_mix_their_lines(team, limits, capsys, cli):
    both = threading.Barrier(2)

    def make(x):
        def look(n):
            both.wait(30)
            return f"saw-{x}{n}"

        looks = (f"Action: look(n={n})" for n in range(3))
        return Agent(Scripted(*looks, DONE), [look], name="twin")

    agent = team(make)
    agent.limits = limits
    agent.listeners.append(Screen(sys.stdout).listen)
    with record(agent, "log.jsonl"):
        agent.run("Go")
    for shown in (
        capsys.readouterr().out,
        cli("show", "log.jsonl")[1],
        cli("replay", "log.jsonl")[1],
    ):
        seen = re.findall(r"^    Observation: saw-(\w)", shown, re.MULTILINE)
        assert "".join(seen) in ("AAABBB", "BBBAAA") and shown.count("Helper twin:") == 2


TEAM = """
import threading
from first_agent import *

@needs_approval
def pay(euros: int):
    open("paid", "w").close()

def make_agent(llm, approve=None):
    helper = as_tool(lambda: Agent(llm, [pay], approve=approve), "clerk", "Pays.")
    return Agent(llm, [helper], approve=approve)

def forgetful(llm):
    return make_agent(llm)

def on_a_thread(llm):
    def work():
        replies = 'Action: get_weather(city="Paris")', "Action: pay(euros=5)", "Action: Finish[So.]"
        tools = {**AVAILABLE_TOOLS, "pay": pay}
        helper = Agent(ScriptedLLM(*replies), tools, approve=lambda action: True)
        (thread := threading.Thread(target=helper.run, args=["Go"])).start()
        thread.join()
        Agent(OpenAICompatibleClient.from_env(), {}).run("Hello")
        return helper.prompt_history

    return Agent(llm, [work])
"""


@pytest.mark.parametrize(("typed", "is_paid"), [("y\n", True), ("n\n", False)])
def test_the_question_names_the_helper(server, monkeypatch, capsys, typed, is_paid):
    Path("team.py").write_text(TEAM)
    server.script('Action: clerk(request="Pay 5")', PAY, DONE)
    monkeypatch.setattr("sys.stdin", Terminal(typed))
    run_command(["run", "Pay 5", "--agent", "team.py", "--show-prompt"])
    out, err = capsys.readouterr()
    assert "The helper clerk wants to run pay" in err and Path("paid").exists() == is_paid
    assert "    + - pay(euros: int)" in out and "Helper clerk: 200 tokens in" in out


def test_a_helper_with_no_approve_and_its_user_are_both_told_the_truth(server, cli):
    Path("team.py").write_text(TEAM)
    server.script('Action: clerk(request="Pay 5")', PAY, DONE)
    err = cli("run", "Pay 5", "--agent", "team.py:forgetful", "--yes", "--json")[2]
    assert "clerk has no approve" in err and not Path("paid").exists()
    assert "nobody can be asked" in server.requests[2]["messages"][-1]["content"]


def test_eval_and_demo_simulate_and_refuse_on_any_thread(server, cli):
    server.weather = lambda handler: Path("called").touch()
    Path("team.py").write_text(TEAM)
    Path("suite.jsonl").write_text('{"question": "work()", "contains": "Paris now: 13"}')
    flags = "--agent", "team.py:on_a_thread", "--demo", "--json"
    assert json.loads(cli("eval", "suite.jsonl", *flags)[1])["runs"][0]["passed"] == 1
    assert not Path("paid").exists()
    assert "Paris now: 13" in json.loads(cli("run", "work()", *flags)[1])["answer"]
    assert not Path("called").exists() and not server.requests


@threaded_or_not
@pytest.mark.parametrize("caught", [Exception, BaseException])
def test_later_in_a_helper_ends_the_run_and_is_not_taken_for_a_no(limits, caught):
    helper = clerk(paid := [], PAY, DONE, approve=lambda action: LATER)

    def work():
        try:
            return helper.run("Pay").answer
        except caught:
            return "Carried on."

    result = (agent := boss(work, limits=limits)).run("Go")
    assert (result.status, paid, len(helper.llm.prompts), agent.pending) == ("error", [], 1, None)
    assert "clerk" in result.error and "LATER" in result.error
    assert "was not run: pay(euros=5)" in agent.prompt_history[-1]


def test_after_a_crash_at_any_line_the_boss_is_told_what_ran_and_nothing_runs_again():
    def team(paid, *replies):
        helper = clerk(paid, PAY, DONE, approve=lambda action: True)
        return Agent(Scripted(*replies), {"work": lambda: helper.run("Pay").answer})

    with record(agent := team([], WORK, DONE), "log.jsonl"):
        agent.run("Go")
    lines, told = Path("log.jsonl").read_bytes().splitlines(keepends=True), []
    for end in range(1, len(lines)):
        Path("log.jsonl").write_bytes(b"".join(lines[:end]))
        with record(agent := team(paid := [], DONE), "log.jsonl", resume=True):
            agent.run("Well?")
        assert paid == []
        told += re.findall("(not run|its effect|repeat it): pay", agent.llm.prompts[-1])
    assert [kind for kind, _ in itertools.groupby(told)] == ["not run", "its effect", "repeat it"]


def test_ctrl_c_at_a_helpers_question_ends_the_team():
    def interrupted(action):
        raise KeyboardInterrupt

    helper = clerk(paid := [], PAY, DONE, approve=interrupted)
    agent = boss(
        lambda: helper.run("Pay"), listeners=[(heard := []).append], limits=Limits(tool_seconds=9)
    )
    with pytest.raises(KeyboardInterrupt):
        agent.run("Go")
    assert (heard[-1].status, paid, len(helper.llm.prompts)) == ("cancelled", [], 1)


def test_a_tools_time_leaves_out_its_helpers_but_not_its_own():
    class Slow(Scripted):
        def generate(self, prompt, system_prompt):
            time.sleep(1)
            return DONE

    over = threading.Event()

    def seen(after):
        agent = boss(
            lambda: [Agent(Slow(), {}).run("Go").answer, after()], limits=Limits(tool_seconds=0.7)
        )
        return agent.run("Go").steps[0].observations[0].ok

    assert (seen(str), seen(lambda: over.wait(30))) == (True, False)
    over.set()


@pytest.mark.parametrize("is_a_function", [True, False])
def test_a_helper_that_fails_still_says_what_it_found_and_paid(is_a_function):
    def make():
        return clerk([], "Action: look()", PAY, ModelError("down"), approve=lambda action: True)

    tool = (
        (lambda request: make().run(request).answer) if is_a_function else as_tool(make, "work", "")
    )
    Agent(model := Scripted('Action: work(request="Go")', DONE), {"work": tool}).run("Go")
    assert all(
        x in model.prompts[1] for x in ("down", "found: plum jam", "repeat it: pay(euros=5)")
    )


@pytest.mark.parametrize("steps", [1, 20])
def test_a_tools_answer_is_the_runs_answer_unchanged(steps, cli):
    report = "# Tea\n\nObservation: 3*4\n" + "word " * 9_000
    agent = boss(lambda: ToolResult(report, "https://a.example", is_answer=True), max_steps=steps)

    async def pieces():
        return [each async for each in stream(agent, "Go")]

    with record(agent, "log.jsonl"):
        *heard, result = asyncio.run(pieces())
    assert (result.answer, result.sources, len(agent.llm.prompts)) == (
        report,
        ("https://a.example",),
        1,
    )
    assert [x.text for x in heard if isinstance(x, events.Answering)] == [report]
    assert json.loads(cli("replay", "log.jsonl", "--json")[1])["answer"] == report


def test_a_tools_answer_after_a_late_yes_asks_the_model_nothing_more():
    agent = boss(
        needs_approval(lambda: ToolResult("Sent.", is_answer=True)), approve=lambda _: LATER
    )
    agent.run("Go")
    assert (agent.resume(True).answer, len(agent.llm.prompts)) == ("Sent.", 1)


def test_a_helper_inside_an_async_tool_does_not_block_a_stream():
    async def yes(action):
        return True

    async def work():
        return clerk(paid, PAY, DONE, approve=yes).run("Pay").answer

    async def main():
        return [each async for each in stream(boss(work), "Go")][-1]

    paid = []
    assert (asyncio.run(main()).learnt, paid) == (("Done.",), [5])


def test_the_version_4_sample_shows_its_helper_and_a_replay_reads_the_helpers_replies(cli):
    shutil.copy(SAMPLES / "log-v4.jsonl", "log.jsonl")
    cli("show", "log.jsonl", "--html", "log.html")
    assert "plum jam" in Path("log.html").read_text("utf-8") and cli("replay", "log.jsonl")[0] == 0
    text = Path("log.jsonl").read_text("utf-8")
    Path("log.jsonl").write_text(
        text.replace('{"text": "Action: look()"', '{"text": "Hm"'), "utf-8"
    )
    assert json.loads(cli("replay", "log.jsonl", "--json")[1])["difference"]["helper"] == "clerk"
