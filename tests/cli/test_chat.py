import os
import subprocess
import sys

import pytest

from first_agent import FakeLLM
from first_agent.session.store import saved_logs
from helpers import ROOT, fails


def test_a_follow_up_works_and_so_does_a_resumed_one(cli, home):
    code, out, _ = cli("chat", "--demo", typed="\ufeff北京天气\n\n那明天呢？\nquit\n上海天气\n")
    assert (code, "北京明天（" in out, "上海" in out) == (0, True, False)
    out = cli("chat", "--demo", "--resume", "last", typed="后天呢？\n")[1]
    assert ("北京后天（" in out, "第 5 步" in out, len(saved_logs(home))) == (True, True, 1)


def test_the_commands(server, cli, home):
    typed = "One\n/history\n/tools\n/tokens\n/help\n/clear\n/history\nTwo\n"
    out = cli("chat", typed=typed)[1]
    for part in ("[0] User request: One", "get_weather(city", "So far: 100 tokens in", "(empty)"):
        assert part in out
    assert "One" not in server.requests[1]["messages"][-1]["content"]
    assert len(saved_logs(home)) == 2


def test_a_failed_turn_does_not_end_a_plain_chat(server, cli):
    server.script(fails(400, "No."), "Action: Finish[Hello.]")
    code, out, _ = cli("chat", "--tools", "none", typed="One\nTwo\n")
    assert (code, "Answer: Hello." in out) == (0, True)
    assert "get_weather" not in str(server.requests)


def test_ctrl_c_cancels_only_the_turn(cli, monkeypatch):
    generate = FakeLLM.generate

    def interrupted_once(*_):
        monkeypatch.setattr(FakeLLM, "generate", generate)
        raise KeyboardInterrupt

    monkeypatch.setattr(FakeLLM, "generate", interrupted_once)
    code, out, _ = cli("chat", "--demo", typed="Paris weather\nTokyo weather\n")
    assert (code, "cancelled" in out, "Answer: Tokyo now" in out) == (0, True, True)


@pytest.mark.parametrize(
    ("written", "named", "code"), [("utf-8", "", 0), ("gbk", "", 2), ("gbk", "gbk", 0)]
)
def test_piped_text_is_utf8_unless_another_encoding_is_named(home, written, named, code):
    settings = {**os.environ, "PYTHONUTF8": "0", "PYTHONIOENCODING": named, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "first_agent", "chat", "--demo"]
    done = subprocess.run(
        command, input="北京天气".encode(written), env=settings, capture_output=True
    )
    saved = [log.read_text("utf-8") for log in saved_logs(home)]
    assert (done.returncode, ['"北京天气"' in each for each in saved]) == (
        code,
        [True] * (not code),
    )
