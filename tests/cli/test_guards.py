"""A command adds its question to the agent's own rule, and takes no guard away."""

import json
import sys
from pathlib import Path

import pytest

from first_agent import LATER
from first_agent.cli import run_command
from first_agent.cli.approval import Guards
from first_agent.events import Action
from helpers import Terminal

DONE = "Action: Finish[Done.]"
DESK = """
from first_agent import Agent, needs_approval

@needs_approval
def pay(euros: int):
    with open("paid", "a") as file:
        print(euros, file=file)

def rule(action):
    return action.arguments["euros"] <= 100 or "Too much."

async def slow_rule(action):
    return rule(action)

def fixed(llm):
    return Agent(llm, [pay], approve=rule)

def awaited(llm):
    return Agent(llm, [pay], approve=slow_rule)

def by_default(llm, approve=rule):
    return Agent(llm, [pay], approve=approve)

def unused(llm, approve=None):
    return fixed(llm)

def handed(llm, approve):
    return Agent(llm, [pay], approve=lambda a: approve(a) if rule(a) is True else rule(a))
"""


@pytest.mark.parametrize("name", ["fixed", "awaited", "by_default", "unused", "handed"])
@pytest.mark.parametrize(("flags", "paid"), [(["--yes"], ["50", "60"]), ([], ["60"])])
def test_the_rule_comes_first_and_the_user_is_asked_once(server, monkeypatch, name, flags, paid):
    Path("desk.py").write_text(DESK)
    server.script(*(f"Action: pay(euros={euros})" for euros in (5000, 50, 60)), DONE)
    monkeypatch.setattr("sys.stdin", Terminal("n\ny\nn\n"))
    run_command(["run", "Pay", "--agent", f"desk.py:{name}", *flags])
    assert Path("paid").read_text().split() == paid


@pytest.mark.parametrize("said", [False, LATER])
def test_a_rule_cannot_overrule_the_user_whom_it_asked(said):
    guards = Guards(lambda action: said)
    assert guards.after(lambda action: [guards.ask(action), True][1])(Action("pay")) is said


@pytest.mark.parametrize(
    "flags", [("--agent", "own.py", "--tools", "computer"), ("--tools", "own.py,computer")]
)
def test_no_tool_takes_the_place_of_another(server, cli, flags):
    Path("own.py").write_text(
        "from first_agent import Agent\ndef read_file(path): ...\n"
        "make_agent = lambda llm: Agent(llm, [read_file])"
    )
    code, _, err = cli("run", "Read", *flags)
    assert (code, "read_file" in err, server.requests) == (2, True, [])


@pytest.mark.parametrize("jobs", [1, 3])
def test_each_task_of_a_suite_starts_afresh(cli, jobs):
    Path("shelf.py").write_text("ITEMS = []")
    Path("todo.py").write_text(
        "from first_agent import Agent\nfrom shelf import ITEMS\n"
        "def add():\n    ITEMS.append(1)\n    return f'{len(ITEMS)} item'\n"
        "make_agent = lambda llm: Agent(llm, [add])"
    )
    Path("suite.jsonl").write_text('{"question": "add()", "contains": "1 item"}\n' * 4)
    flags = "--agent", "todo.py", "--demo", "--vs", "max-steps=9", "--json", "--jobs", jobs
    scores = json.loads(cli("eval", "suite.jsonl", *flags)[1])
    assert [run["passed"] for run in scores["runs"]] == [4, 4]
    del sys.modules["shelf"]


def test_a_task_reads_the_profile_but_changes_only_its_own_copy(server, cli, home):
    home.mkdir()
    (home / "profile.md").write_text("- tea\n")
    server.script('Action: remember(preference="no fish")', DONE)
    Path("suite.jsonl").write_text('{"question": "Remember"}\n' * 2)
    cli("eval", "suite.jsonl", "--tools", "profile")
    systems = [each["messages"][0]["content"] for each in server.requests]
    assert [("- tea" in x, "no fish" in x) for x in systems] == [(1, 0), (1, 1), (1, 0)]
    assert (home / "profile.md").read_text() == "- tea\n"


@pytest.mark.parametrize(("more", "is_found"), [("", True), (', "cities": []', False)])
def test_lookups_work_in_a_task_that_names_no_cities(server, cli, more, is_found):
    server.script('Action: get_weather(city="Tromsø")', DONE)
    Path("suite.jsonl").write_text(f'{{"question": "Cold?"{more}}}', "utf-8")
    cli("eval", "suite.jsonl")
    assert ("Tromsø now: " in server.requests[-1]["messages"][-1]["content"]) == is_found


def test_an_agent_inside_a_package_imports_its_neighbours_both_ways(server, cli):
    Path("pantry").mkdir()
    Path("pantry/__init__.py").touch()
    Path("pantry/shelves.py").write_text("def jars(): ...\ndef tins(): ...")
    Path("pantry/agent.py").write_text(
        "from first_agent import Agent\nfrom .shelves import jars\n"
        "from pantry.shelves import tins\n"
        "make_agent = lambda llm: Agent(llm, [jars, tins])"
    )
    assert cli("run", "Count", "--agent", "pantry/agent.py")[0] == 0


@pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
@pytest.mark.parametrize("name", ["odd.py", "outer.py"])
def test_a_file_in_another_encoding_is_to_be_saved_as_utf8(server, cli, encoding, name):
    Path("odd.py").write_text("x = '茶叶'", encoding)
    Path("outer.py").write_text("import odd")
    assert "Save it as UTF-8" in cli("run", "Hi", "--agent", name)[2]
