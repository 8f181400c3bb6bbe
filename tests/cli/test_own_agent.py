"""--agent, and a trip of several days."""

import datetime
import io
import json
import sys
from pathlib import Path

import pytest

from first_agent import Agent, Profile, ScriptedLLM, events, notes_tools
from first_agent.cli import run_command
from first_agent.cli.approval import Approval
from first_agent.cli.screen import Screen
from helpers import Scripted, Terminal

DONE = "Action: Finish[Done.]"
CELLAR = """
from first_agent import Agent, Limits, needs_approval

class Loud(Agent):
    def observe(self, observation):
        self.remember(f"Observation: {observation}!!", observation)

def bottles() -> int:
    return 41

@needs_approval
def pour():
    open("poured", "w").close()

def make_agent(llm):
    with open("made", "a") as file:
        file.write("x")
    return Loud(llm, [bottles, pour], 2, system_prompt="You keep a cellar.", approve=lambda a: True)

def other(llm):
    return Agent(llm, {}, system_prompt="Another.")
"""


@pytest.fixture(autouse=True)
def cellar():
    Path("cellar.py").write_text(CELLAR)
    yield
    sys.modules.pop("tools", None)


def system(server):
    return server.requests[-1]["messages"][0]["content"]


def test_its_tools_persona_subclass_and_limit_stand(server, cli, monkeypatch):
    monkeypatch.setenv("MAX_STEPS", "9")
    server.script("Action: bottles()")
    assert cli("run", "Count", "--agent", "cellar.py")[0] == 1
    assert "You keep a cellar." in system(server) and "get_weather" not in system(server)
    assert len(server.requests) == 2 and "!!" in server.requests[1]["messages"][-1]["content"]


def test_flags_add_and_win(server, cli):
    Path("persona.txt").write_text("Be brief.")
    server.script("Action: bottles()")
    flags = ("--tools", "travel", "--system", "persona.txt", "--max-steps", 3)
    cli("run", "Count", "--agent", "cellar.py", *flags)
    assert all(part in system(server) for part in ("Be brief.", "- bottles(", "- get_weather("))
    assert len(server.requests) == 3 and "cellar" not in system(server)
    cli("run", "Hello", "--agent", "cellar.py:other", "--max-steps", 1)
    assert system(server).startswith("Another.")


def test_one_agent_for_each_conversation_and_the_command_decides_on_approval(server, cli):
    server.script("Action: pour()")
    cli("chat", "--agent", "cellar.py", typed="Pour\nPour\n/clear\nPour\n")
    Path("suite.jsonl").write_text('{"question": "Pour"}\n' * 3)
    cli("eval", "suite.jsonl", "--agent", "cellar.py")
    assert (Path("made").read_text(), Path("poured").exists()) == ("x" * 5, False)


def test_a_fork_uses_it(server, cli):
    server.script("Action: bottles()", DONE)
    cli("run", "Count", "--agent", "cellar.py")
    assert cli("replay", "last", "--agent", "cellar.py", "--step", 1, "--observation", "7")[0] == 0
    assert "cellar" in system(server)


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("x = 1", "no function make_agent"),
        ("def make_agent(llm):\n    return 1 / 0", "mine.py, line 2: ZeroDivisionError"),
        ("\ndef make_agent(): ...", "mine.py, line 2: TypeError"),
        ("def make_agent(llm): ...", "not NoneType"),
        ("import tools", "tools.py, line 3: SyntaxError"),
        (None, "no file"),
    ],
)
def test_a_bad_file_gets_its_cause(server, cli, code, told):
    Path("tools.py").write_text("\n\ndef (")
    if code:
        Path("mine.py").write_text(code)
    status, _, err = cli("run", "Hello", "--agent", "mine.py")
    assert status == 2 and told in err


def test_a_tools_list_is_followed(server, cli):
    Path("mine.py").write_text(
        "from math import hypot as far\ndef a(): ...\ndef b(): ...\nTOOLS = [b]"
    )
    cli("run", "Hello", "--tools", "mine.py")
    assert "- b(" in system(server) and "- a(" not in system(server)


def test_a_persona_function_is_read_before_each_step_and_is_a_source():
    cart = []

    def add(item_id: str):
        cart.append(item_id)

    llm = ScriptedLLM('Action: add(item_id="K9")', DONE)
    result = Agent(llm, [add], system_prompt=lambda: f"On offer: K9. Cart: {cart}").run("Add it")
    assert ["['K9']" in each for each in llm.system_prompts] == [False, True]
    assert result.steps[0].actions[0].unsourced == ()


def test_the_profile_and_notes_work_in_a_program():
    Path("a.md").write_text("We saw puffins.")
    profile = Profile("data/me.md")
    llm = ScriptedLLM(
        'Action: remember(preference="no fish")', 'Action: search_notes("puffins")', DONE
    )
    tools = profile.tools() | notes_tools(".")
    result = Agent(llm, tools, system_prompt=lambda: "Help." + profile.for_prompt()).run("Go")
    assert "no fish" in llm.system_prompts[1] and "[a.md:1]" in result.learnt[1]


@pytest.mark.parametrize(
    ("preference", "asked", "shunned", "kept"),
    [
        ("not the Louvre", "Plan three days in Paris next week, and save it", "Louvre", "Orsay"),
        ("不去卢浮宫", "帮我安排下周巴黎三天的行程，并保存", "卢浮宫", "奥赛"),
    ],
)
def test_three_days_next_week_are_planned_and_saved(
    cli, monkeypatch, capsys, preference, asked, shunned, kept
):
    flags = ["--demo", "--tools", "travel,profile,computer"]
    cli("run", f'remember(preference="{preference}")', *flags)
    monkeypatch.setattr("sys.stdin", Terminal("y\n"))
    assert run_command(["run", asked, "--json", *flags]) == 0
    out, err = capsys.readouterr()
    plan, today = Path("plan.md").read_text("utf-8"), datetime.date.today()
    days = [str(today + datetime.timedelta(7 - today.weekday() + n)) for n in range(3)]
    assert all(part in plan for part in (*days, kept)) and shunned not in plan
    assert "\n  | ## " in err and json.loads(out)["unsupported"] == []


def test_a_line_of_a_value_cannot_pass_as_another_argument(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", Terminal("n\n"))
    Approval(False)(events.Action("write", {"text": "a\x1b[2K\npath = b"}))
    assert "\n  | a\\x1b[2K\n  | path = b\n" in capsys.readouterr().err


def test_a_terminal_draws_the_answer_once_and_loses_no_text(monkeypatch):
    class Tty(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("COLUMNS", "30")
    table = f"| a | b |\n|---|---|\n| {'湖' * 30} | 4 |"
    answer = f"## Plan\n<b>one</b>\n[two](https://x.example)\n\n{table}"
    screen = Screen(out := Tty(), animate=False)
    Agent(Scripted(f"Action: Finish[{answer}]"), {}, listeners=[screen.listen]).run("Go")
    shown = out.getvalue()
    assert (shown.count("Plan"), shown.count("湖"), "##" in shown) == (1, 30, False)
    assert "<b>one</b>" in shown and "x.example" in shown
