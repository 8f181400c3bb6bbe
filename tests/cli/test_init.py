import json
import os
from pathlib import Path

import pytest

from first_agent.support import settings
from helpers import ROOT, python


@pytest.fixture(autouse=True)
def in_the_clone(monkeypatch, isolated):
    monkeypatch.setattr(settings, "CLONE_ROOT", ROOT)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.mark.parametrize(("language", "said"), [("en", "simulated"), ("zh", "模拟")])
def test_the_project_runs_offline_and_its_test_and_suite_are_sound(cli, language, said):
    assert cli("init", "我的 shop", "--lang", language)[0] == 0
    done = python("我的 shop/agent.py")
    assert (done.returncode, said in done.stdout.lower(), "Observation: 12" in done.stdout) == (
        0,
        True,
        True,
    )
    tested = python("我的 shop/test_agent.py")
    assert tested.returncode == 0 and said in tested.stdout + tested.stderr
    report = cli(
        "eval", "我的 shop/suite.jsonl", "--tools", "我的 shop/tools.py", "--demo", "--json"
    )
    assert (report[0], json.loads(report[1])["bad_lines"]) == (0, [])


def test_under_demo_eval_says_that_no_model_was_measured(cli):
    cli("init", ".", "--lang", "en")
    _, score, why = cli("eval", "suite.jsonl", "--agent", "agent.py", "--demo")
    assert "2/2" in score and "No model was measured" in why


def test_with_dotenv_filled_in_it_asks_the_real_model(cli, server, monkeypatch):
    cli("init", "shop")
    Path("shop/.env").write_text(f"LLM_BASE_URL={os.environ['LLM_BASE_URL']}\nLLM_MODEL_ID=mine")
    monkeypatch.delenv("LLM_MODEL_ID")
    assert "Answer: Done." in python("shop/agent.py", "Hi").stdout
    assert server.requests[0]["model"] == "mine"


def test_the_exercises_come_with_their_checker_and_nothing_is_overwritten(cli):
    cli("init", "shop", "--exercises")
    for name in (".env", "exercises/02_loop.py"):
        Path("shop", name).write_text("# mine")
    assert "Kept" in cli("init", "shop", "--exercises")[1]
    assert {Path("shop", name).read_text() for name in (".env", "exercises/02_loop.py")} == {
        "# mine"
    }
    assert python("shop/scripts/check_exercises.py", "18", "--solutions").returncode == 0


def test_todays_exercises_are_not_mixed_with_another_releases_checker(cli):
    Path("old/exercises/_checks").mkdir(parents=True)
    Path("old/exercises/_checks/command.py").write_text("# goes by numbers")
    assert "another release" in cli("init", "old", "--exercises")[1]
    assert not list(Path("old/exercises").glob("*.py"))


def test_a_folder_that_cannot_be_written_is_named(cli):
    Path("file").touch()
    code, _, err = cli("init", "file")
    assert (code, "file" in err) == (2, True)
