import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from first_agent import AVAILABLE_TOOLS, SIMULATED_TOOLS, Agent, FakeLLM
from first_agent.cli.screen import Screen
from first_agent.events import Prompted, Streamed
from helpers import DONE, ROOT, Terminal, delta, fails, python, raw

TRIP = (
    "Thought: a\nAction：get_weather(city='Bern')",
    "Action: get_attraction(city='Bern', weather='rain')",
    "Action: Finish[14°C. The Silk Museum. [bold]🌂\x1bc]",
)


def test_the_demo_script_from_another_directory():
    done = python(ROOT / "scripts" / "run_local_demo.py")
    assert (done.returncode, done.stderr) == (0, "")
    for part in ("模拟", "第 3 步", "Observation: 上海当前天气：小雨，气温22摄氏度", "中华艺术宫"):
        assert part in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "ascii"])
def test_the_real_script_gives_intact_json_and_loads_nothing_heavy(server, encoding):
    server.script(*TRIP)
    command = ("-X", "importtime", ROOT / "scripts" / "run_real.py", "Bern?", "--json")
    done = python(*command, env={**os.environ, "PYTHONIOENCODING": encoding})
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"], result["error"]) == (0, "finished", None)
    assert "🌂" in result["answer"]
    assert (len(result["steps"]), result["usage"]["total_tokens"]) == (3, 360)
    assert not re.search(
        r"\| +(pydantic|prompt_toolkit|first_agent.(tools.notes|cli.screen))\n", done.stderr
    )


def test_a_missing_dependency_names_the_install_command():
    done = python("-S", ROOT / "scripts" / "run_local_demo.py")
    assert (done.returncode, "pip install -r" in done.stderr) == (2, True)


def test_with_nothing_set_it_says_what_to_set(cli):
    code, out, err = cli("run", "Hi")
    assert (code, out) == (2, "")
    assert all(part in err for part in ("LLM_BASE_URL", "LLM_MODEL_ID", "run_local_demo.py"))


def test_the_total_says_when_the_server_counted_only_some_steps(server, cli):
    uncounted = raw(delta("stop", content="Action: get_weather('Bern')") + DONE)
    server.script(uncounted, "Action: Finish[Rain.]")
    assert "Steps: 2 | 100 tokens in, 20 out (counted for 1 of them)" in cli("run", "Bern?")[1]


def test_what_people_see(server, cli):
    server.script(*TRIP)
    _, out, _ = cli("run", "Bern?")
    for part in ("Step 1", "Repaired: read the full-width colon", "[bold]🌂", "guide.example/1"):
        assert part in out
    assert "Steps: 3 | 300 tokens in, 60 out" in out
    assert "\x1b" not in out


def test_show_prompt_prints_what_was_sent_and_marks_what_is_new(server, cli):
    server.script(*TRIP)
    second = cli("run", "Bern?", "--show-prompt")[1].split("--- Step ")[2].splitlines()
    shown = [line[2:] for line in second if line.startswith(("  ", "+ "))]
    sent = "\n".join(f"[{m['role']}]\n{m['content']}" for m in server.requests[1]["messages"])
    assert shown == sent.splitlines()
    assert [line.split()[1] for line in second if line.startswith("+")] == [
        "Thought:",
        "Action:",
        "Observation:",
    ]


def test_each_request_extends_the_one_before(server, cli):
    server.script(*TRIP)
    cli("run", "Bern?")
    first, *later = (request["messages"] for request in server.requests)
    for messages in later:
        assert messages[:-1] == first[:-1]
        assert messages[-1]["content"].startswith(first[-1]["content"])
        first = messages


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["Weather in 北京"], "Step 1"),
        (["Paris 天气"], "第 1 步"),
        (["Paris", "--lang", "zh"], "巴黎"),
    ],
)
def test_the_language_follows_the_question_unless_given(cli, words, shown):
    assert shown in cli("demo", *words)[1]


def test_an_unfinished_run_exits_1_with_what_was_learnt(cli):
    code, out, _ = cli("demo", "--max-steps", 1, "--lang", "en")
    assert (code, "Learnt so far: Shanghai now: 22°C" in out) == (1, True)


def test_ctrl_c_exits_130(cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(FakeLLM, "generate", interrupt)
    assert cli("demo")[0] == 130


@pytest.mark.parametrize(
    "flags", [("--system", "gone.txt"), ("--tools", "nope"), ("--tools", "notes"), (" ",)]
)
def test_a_bad_argument_exits_2(server, cli, flags):
    assert cli("run", *flags)[0] == 2
    assert server.requests == []


def test_a_persona_and_a_learners_tools_reach_the_model(server, cli, monkeypatch):
    Path("me.txt").write_bytes("\ufeffYou are a pirate.\r\n".encode())
    Path("mine.py").write_text(
        "from __future__ import annotations\nfrom os.path import join\nfrom pathlib import Path\n"
        'def stem(of: Path) -> str:\n    """A stem."""\n    return of.stem\ndef _own(): ...\n'
    )
    monkeypatch.setitem(AVAILABLE_TOOLS, "added", lambda: "x")
    server.script("Action: stem('a.b')", "Action: Finish[Arr.]")
    out = cli("run", "Hi", "--system", "me.txt", "--tools", "travel,mine.py", "--no-stream")[1]
    system = server.requests[0]["messages"][0]["content"]
    assert system.startswith("You are a pirate.\n\n")
    assert re.findall(r"^- (\w+)\(", system, re.MULTILINE) == [*AVAILABLE_TOOLS, "stem"]
    assert ("Observation: a\n" in out, server.requests[0]["stream"]) == (True, False)


def test_a_users_tool_file_may_be_broken_or_slow(server, cli, monkeypatch):
    Path("mine.py").write_text("x = 1\n1 / 0\n")
    assert "line 2: ZeroDivisionError" in cli("run", "Hi", "--tools", "mine.py")[2]
    Path("mine.py").write_text("import time\ndef wait():\n    time.sleep(60)\n")
    monkeypatch.setenv("TOOL_TIMEOUT", "0.1")
    server.script("Action: wait()", "Action: Finish[Sorry.]")
    assert "TOOL_TIMEOUT" in cli("run", "Hi", "--tools", "mine.py")[1]


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_no_color_is_set(monkeypatch, no_color):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    screen = Screen(terminal := Terminal())
    Agent(FakeLLM(), SIMULATED_TOOLS, listeners=[screen.listen]).run("Paris weather")
    assert bool(re.search(r"\x1b\[(1;)?3\dm", terminal.getvalue())) == (not no_color)


def test_a_reply_is_drawn_while_it_streams(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen = Screen(terminal := Terminal())
    for event in (Prompted("p"), Streamed("half a th"), Streamed("ought")):
        screen.listen(event)
    screen.pause()
    assert "half a thought" in terminal.getvalue()


def test_doctor_passes_and_masks_keys(server, cli):
    Path(".env").write_text("LLM_API_KEY=short-k3y")
    code, out, _ = cli("doctor")
    assert (code, "FAIL" in out, "k3y" in out) == (0, False, False)
    assert all(part in out for part in (".env", "London now: 14°C", "Silk Museum"))


def test_doctor_gives_the_fix_for_each_failure(server, cli, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", "tvly-wrong")
    server.script(fails(401, "No."))
    server.weather, server.search = raw(b"", 503), raw({}, 401)
    code, out, _ = cli("doctor")
    model, weather, search = (line for line in out.splitlines() if line.startswith("FAIL"))
    assert code == 1
    assert ("LLM_API_KEY" in model, "WTTR_BASE_URL" in weather, "TAVILY_API_KEY" in search) == (
        True,
    ) * 3
    monkeypatch.setenv("LLM_TIMEOUT", "soon")
    assert cli("doctor")[0] == 2


def test_what_gbk_lacks_is_still_written_as_a_character(server):
    server.script("Action: Finish[门票 ¥60]")
    command = [sys.executable, ROOT / "scripts" / "run_real.py", "多少钱", "--tools", "none"]
    done = subprocess.run(
        command, capture_output=True, env={**os.environ, "PYTHONIOENCODING": "gbk"}
    )
    assert "门票 ¥60" in done.stdout.decode("gb18030")


def test_the_demo_knows_the_readmes_city_and_a_spelt_out_call_does_not_change_its_language(cli):
    assert "玄武湖" in cli("demo", "南京今天适合去哪里玩？")[1]
    assert "巴黎当前天气" in cli("demo", 'get_weather(city="Paris")')[1]
    assert "巴黎当前天气" in cli("chat", "--demo", typed='你好\nget_weather(city="Paris")\n')[1]


@pytest.mark.parametrize(("status", "key"), [(500, ""), (401, ""), (401, "tvly-made-up-key")])
def test_doctor_says_nothing_that_is_meant_for_the_model(server, cli, monkeypatch, status, key):
    monkeypatch.setenv("TAVILY_API_KEY", key)
    server.weather = server.search = raw(b"", status)
    printed = cli("doctor")[1]
    assert f"Tavily answered {status}" in printed
    assert "the user" not in printed.lower()
