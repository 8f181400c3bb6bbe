"""Each flag changes what is sent to the model, or what is done with its reply."""

import datetime
import json
import re
from pathlib import Path

import pytest

from first_agent.cli.messages import RUNNING_TOOLS
from first_agent.support.language import HAN
from helpers import Terminal

LOOK = 'Action: get_weather(city="Bern")'


def result_of(cli, *flags):
    return json.loads(cli("run", "Bern?", "--json", *flags)[1])


def test_no_review_lets_a_made_up_figure_through(server, cli):
    replies = (LOOK, "Action: Finish[It is 99°C.]", "Action: Finish[It is 14°C.]")
    server.script(*replies)
    assert result_of(cli)["answer"] == "It is 14°C."
    server.script(*replies)
    result = result_of(cli, "--no-review")
    assert (result["answer"], result["unsupported"]) == ("It is 99°C.", [])


def test_no_examples_leaves_the_system_prompt_and_the_history(server, cli):
    result_of(cli)
    result_of(cli, "--examples=none")
    with_them, without = (request["messages"] for request in server.requests)
    assert len(with_them) == 8
    assert without == [with_them[0], with_them[-1]]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_our_tools_are_described_in_the_prompts_language(server, cli, language):
    result_of(cli, "--lang", language, "--tools", "travel,computer,profile", "--notes", ".")
    system = server.requests[0]["messages"][0]["content"]
    descriptions = re.findall(r"^- \w+\(.*\): (.*)", system, re.MULTILINE)
    assert [bool(HAN.match(each)) for each in descriptions] == [language == "zh"] * 8
    assert "中文：" not in system


def test_under_function_calling_the_date_is_not_part_of_the_request(server, cli):
    result_of(cli, "--protocol", "native")
    system, request = server.requests[0]["messages"]
    assert request == {"role": "user", "content": "Bern?"}
    assert str(datetime.date.today()) in system["content"]
    assert "Action" not in system["content"]


def test_no_save_writes_no_log(server, cli, home):
    assert result_of(cli, "--no-save")["session"] is None
    assert not list(home.rglob("*.jsonl"))
    assert result_of(cli)["session"]
    assert len(list(home.rglob("*.jsonl"))) == 1


def test_a_write_needs_yes_when_there_is_nobody_to_ask(server, cli):
    replies = ('Action: write_file(path="a.txt", content="hi")', "Action: Finish[Over.]")
    server.script(*replies)
    result_of(cli, "--tools", "computer")
    assert not Path("a.txt").exists()
    server.script(*replies)
    result_of(cli, "--tools", "computer", "--yes")
    assert Path("a.txt").read_text() == "hi"


def test_a_persona_reaches_function_calling_and_the_examples_do_not(server, cli):
    Path("persona.txt").write_text("You are a pirate.")
    flags = ("--protocol", "native", "--system", "persona.txt", "--json", "--show-prompt")
    _, out, err = cli("run", "Bern?", *flags)
    assert server.requests[0]["messages"][0]["content"].startswith(
        "You are a pirate.\n\nNever guess"
    )
    assert json.loads(out)["status"] == "finished"
    assert "+ You are a pirate." in err


@pytest.mark.parametrize("protocol", ["text", "native"])
@pytest.mark.parametrize("flag", ["--system", "--tools"])
def test_the_budget_counts_the_persona_and_the_tools(server, cli, monkeypatch, protocol, flag):
    monkeypatch.setenv("LLM_CONTEXT_TOKENS", "1000")
    Path("long.py").write_text(f'def look():\n    "{"Look well. " * 400}"\n')
    flags = ("--protocol", protocol, "--examples=none")
    assert result_of(cli, *flags)["status"] == "finished"
    assert "LLM_CONTEXT_TOKENS" in result_of(cli, *flags, flag, "long.py")["error"]


def test_the_simulated_model_refuses_function_calling(cli):
    code, _, err = cli("run", "Bern?", "--demo", "--protocol", "native")
    assert (code, "only the text protocol" in err) == (2, True)


def test_a_spoilt_dotenv_stops_a_real_run_but_not_the_demo(server, cli):
    Path(".env").write_text("LLM_MODEL_ID=m", encoding="utf-16")
    outcomes = [cli(command, "How warm is Tokyo?") for command in ("run", "demo")]
    assert [(code, "UTF-8" in err) for code, _, err in outcomes] == [(2, True), (0, True)]


@pytest.mark.parametrize(("tools", "spins"), [("travel", True), ("travel,mine.py", False)])
def test_no_spinner_draws_over_a_users_own_tool(cli, monkeypatch, tools, spins):
    Path("mine.py").write_text("def ping():\n    return 1\n")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stdout", terminal := Terminal())
    cli("run", "How warm is Tokyo?", "--demo", "--tools", tools)
    assert (RUNNING_TOOLS() in terminal.getvalue()) == spins
