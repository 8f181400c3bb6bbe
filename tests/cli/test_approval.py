"""The question that the user is asked before a tool changes anything."""

import io
import os
import select
import sys

import pytest

from first_agent import ToolError
from first_agent.cli.approval import Approval
from first_agent.events import Action
from first_agent.functions.messages import NOBODY_TO_ASK
from helpers import Terminal


def test_approval_shows_everything_and_takes_each_answer(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", Terminal("y\n\ntoo risky\na\n"))
    approve = Approval(yes_to_all=False)
    action = Action("execute_bash", {"command": "rm x\r\x1b[2Kls\u202e"})
    assert [approve(action) for _ in range(5)] == [True, False, "too risky", True, True]
    assert approve(Action("write_file")) is False
    assert r"'rm x\r\x1b[2Kls\u202e'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "verdicts"),
    [
        ("A always 总是", [True, True]),
        ("Y yes 是 好", [True, False]),
        ("N no 否 不", [False, False]),
    ],
)
def test_each_word_for_always_yes_and_no(monkeypatch, words, verdicts):
    for word in words.split():
        monkeypatch.setattr("sys.stdin", Terminal(f"{word}\n"))
        approve = Approval(False)
        assert [approve(Action("pay")), approve(Action("pay"))] == verdicts


def test_the_question_names_the_tool_and_stays_off_stdout(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", Terminal("n\n"))
    Approval(False)(Action("pay", {"euros": 5}))
    out, err = capsys.readouterr()
    assert out == ""
    assert err.startswith("The model wants to run pay with:\n  euros = 5\n")
    assert err.endswith("always for pay, Enter = no, or type a reason to refuse: ")


def test_a_piped_yes_is_no_answer(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    with pytest.raises(ToolError, match=NOBODY_TO_ASK.en):
        Approval(False)(Action("pay"))
    assert capsys.readouterr().err.startswith("pay needs approval and there is no terminal")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_yes_typed_ahead_is_no_answer(monkeypatch):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"y\n")
    select.select([terminal], [], [], 10)

    class Screen(io.StringIO):
        def flush(self):  # the question has been shown
            os.write(keyboard, b"n\n")

    with open(terminal) as stdin, monkeypatch.context() as patch:
        patch.setattr("sys.stdin", stdin)
        patch.setattr("sys.stderr", Screen())
        assert Approval(False)(Action("pay")) is False
    os.close(keyboard)
