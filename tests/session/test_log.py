import errno
import json
import os
import subprocess
import sys
import threading

import pytest

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM
from first_agent.cli.arguments import parse
from first_agent.cli.build import build_agent
from first_agent.events import Started
from first_agent.session.conversation import logging_to, restore
from first_agent.session.records import read_log
from first_agent.session.store import find_log
from first_agent.support.errors import UsageError
from first_agent.support.settings import Settings
from helpers import ROOT, SAMPLES, Scripted, hangs


def reloaded(path):
    agent = Agent(FakeLLM(), SIMULATED_TOOLS)
    restore(agent, read_log(path))
    return agent


def hold(agent, path, *requests):
    with logging_to(agent, path):
        for request in requests:
            agent.run(request)
    return agent


def test_a_reloaded_history_equals_the_live_one_after_compaction(home):
    agent = build_agent(Settings({"LLM_CONTEXT_TOKENS": "1500"}), parse(["demo"]))
    agent.tools = SIMULATED_TOOLS
    requests = ["我带着孩子。北京有什么景点？", "Paris and London weather \udcff\x1b[0m"] * 6
    hold(agent, home / "a.jsonl", *requests)
    assert any("摘要" in line or "Summary" in line for line in agent.prompt_history)
    assert reloaded(home / "a.jsonl").prompt_history == agent.prompt_history
    assert (home / "a.jsonl").read_bytes().count(b'"type": "request"') == 12


def test_a_reloaded_history_equals_the_live_one_after_ctrl_c(home):
    def pay():
        raise KeyboardInterrupt

    live = Agent(Scripted("Action: look()\nAction: pay()"), {"look": lambda: "seen", "pay": pay})
    with pytest.raises(KeyboardInterrupt):
        hold(live, home / "a.jsonl", "Go.")
    again = reloaded(home / "a.jsonl")
    assert again.prompt_history == live.prompt_history
    again.run("Thanks")
    assert again.prompt_history[2] == "Observation: [look()] seen"
    assert again.prompt_history[3].startswith(
        "Observation: [pay()] Error: This call was interrupted"
    )


@pytest.mark.parametrize("lost", [1, 2, 40])
def test_a_torn_last_line_loses_nothing_else_and_later_appends_are_sound(home, lost):
    path = home / "a.jsonl"
    first = hold(Agent(FakeLLM(), SIMULATED_TOOLS), path, "上海天气")
    torn = path.read_bytes()[:-lost]
    path.write_bytes(torn)
    assert reloaded(path).prompt_history == first.prompt_history
    second = hold(reloaded(path), path, "那明天呢？")
    assert reloaded(path).prompt_history == second.prompt_history
    assert path.read_bytes().startswith(torn)


def test_after_kill_9_the_steps_remain_and_the_open_call_is_not_rerun(server, cli, home):
    searching = threading.Event()
    server.search = lambda handler: (searching.set(), hangs(handler))
    server.script("Action: get_weather('Bern')", "Action: get_attraction('Bern', 'rain')")
    command = [sys.executable, ROOT / "scripts" / "run_real.py", "Bern?", "--json"]
    with subprocess.Popen(command) as process:
        try:
            assert searching.wait(60)
            code, _, err = cli("chat", "--resume", "last", typed="Hi\n")
            assert (code, "another process" in err) == (2, True)
            assert cli("sessions", "--delete", "last")[0] == 2
        finally:
            process.kill()
    searching.clear()
    server.script("Action: Finish[Hello.]")
    assert cli("chat", "--resume", "last", typed="Hi\n")[0] == 0
    prompt = server.requests[0]["messages"][-1]["content"]
    assert "Bern now: 14°C" in prompt
    assert "outcome is unknown" in prompt
    assert not searching.is_set()


def test_a_log_is_private_and_holds_no_key(server, cli, home, monkeypatch):
    key = "sk-log-0123456789abcdef"
    monkeypatch.setenv("LLM_API_KEY", key)
    server.script(f"Action: Finish[{key}]")
    _, out, _ = cli("run", f"My key is {key}")
    path = find_log(home, "last")
    assert key not in out + path.read_text("utf-8") + json.dumps(server.requests)
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0


def test_no_save_and_an_empty_chat_write_nothing(cli, home):
    cli("demo", "--no-save")
    cli("chat", "--demo", typed="/help\n")
    assert not home.exists()


@pytest.mark.parametrize("fault", ["unwritable", "full"])
def test_a_failing_disk_warns_once_and_the_answer_arrives(cli, home, monkeypatch, fault):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    if fault == "full":
        monkeypatch.setattr("first_agent.session.store._write_all", full)
    else:
        home.touch()
    code, out, err = cli("demo", "--json", "--lang", "en")
    assert (code, json.loads(out)["session"], err.count("not being saved")) == (0, None, 1)


def test_the_version_1_sample_opens_whole(cli):
    sample = SAMPLES / "log-v1.jsonl"
    expected = json.loads((SAMPLES / "log-v1.history.json").read_bytes())
    assert reloaded(sample).prompt_history == expected
    assert sum(not isinstance(each, Started) for each in read_log(sample)) == len(
        sample.read_bytes().splitlines()
    )
    assert cli("replay", sample)[0] == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data.replace(b'"version": 1', b'"version": 99'), "newer first-agent"),
        (lambda data: data.replace(b'"type": "note"', b"oops"), "line 3"),
        (lambda data: b"a diary\n", "not a first-agent log"),
    ],
)
def test_a_log_that_we_cannot_read_is_refused_and_left_alone(cli, home, change, cause):
    path = home / "sessions" / "odd.jsonl"
    path.parent.mkdir(parents=True)
    path.write_bytes(data := change((SAMPLES / "log-v1.jsonl").read_bytes()))
    code, _, err = cli("chat", "--demo", "--resume", "odd", typed="Hi\n")
    assert (code, cause in err, path.read_bytes()) == (2, True, data)
    assert cli("sessions")[1].startswith("odd ")


def test_sessions_lists_and_deletes(cli, home):
    ids = [json.loads(cli("demo", city, "--json")[1])["session"] for city in ("Paris", "Tokyo")]
    assert cli("sessions")[1].split() == [ids[0], "Paris", ids[1], "Tokyo"]
    assert cli("sessions", "--delete", ids[0], "nothing")[0] == 2
    assert cli("sessions", "--delete", ids[0])[0] == 0
    assert cli("sessions")[1].split() == [ids[1], "Tokyo"]
    with pytest.raises(UsageError):
        find_log(home, "../../x")
