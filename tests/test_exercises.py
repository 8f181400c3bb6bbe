"""Starters are rebuilt from samples/starters.json, so a learner's own work changes nothing."""

import json
import re
import shutil
import sys
from unittest import mock

import pytest

from first_agent import AVAILABLE_TOOLS
from first_agent.support.context import running
from helpers import ROOT, SAMPLES, python

sys.path.insert(0, str(ROOT / "exercises"))

# The kit sets the language and takes the tools offline, which must not reach the other tests.
with running(), mock.patch.dict(AVAILABLE_TOOLS):
    from _checks.marking import mark
    from _checks.one import problem_in

STARTERS = json.loads((SAMPLES / "starters.json").read_bytes())
SOLUTIONS = {path.name[:2]: path for path in (ROOT / "exercises/solutions").glob("[0-9]*.py")}
MARKED = re.compile(r"(?<=在这里写\n).*?(?= *# <<< End)", re.DOTALL)
CHECKER = ROOT / "scripts" / "check_exercises.py"


def attempt(tmp_path, number, code):
    path = tmp_path / SOLUTIONS[number].name
    path.write_text(MARKED.sub(lambda _: code, SOLUTIONS[number].read_text("utf-8")), "utf-8")
    return path


@pytest.fixture(params=["en", "zh"])
def language(request):
    with running(request.param):
        yield request.param


@pytest.mark.parametrize("number", sorted(SOLUTIONS))
def test_the_starter_fails_and_the_solution_passes_and_runs(tmp_path, number, language):
    assert problem_in(attempt(tmp_path, number, STARTERS[number]))
    shipped = ROOT / "exercises" / SOLUTIONS[number].name
    code, solution = (path.read_text("utf-8") for path in (shipped, tmp_path / shipped.name))
    if code.partition('"""\n\n')[2] == solution.partition('"""\n\n')[2]:  # not yet worked on
        assert problem_in(shipped)
    assert [problem_in(SOLUTIONS[number]) for _ in range(3)] == [None] * 3
    done = python(SOLUTIONS[number], "--lang", language, input="y\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert not re.search("Stopped|已停止", done.stdout)
    assert language == "en" or re.search("[\u4e00-\u9fff]", done.stdout)


@pytest.mark.parametrize(
    ("number", "code"),
    [
        ("01", "    return 'Paris now: 13°C'\n"),
        ("02", "        self.prompt_history.append('Observation: Tokyo now: 20°C, Sunny.')\n"),
        (
            "03",
            'def f(expression):\n "Sums."\n return 495\nTOOLS["calculator"] = f\n',
        ),
        ("03", 'TOOLS["calculator"] = lambda expression: eval(expression)\n'),
        ("07", "        return 'sold out. Try the Zoo.'\n"),
        ("08", "        self.agent.prompt_history.append(NEW_STRATEGY)\n"),
        ("10", "    return [entry for entry in history if is_request(entry)][-1:]\n"),
        ("01", "    raise SystemExit(0)\n"),
        (
            "13",
            "    a = Agent(FakeLLM(), weather_tools)\n"
            "    return Agent(Manager(), [as_tool(lambda: a, 'forecaster', 'weather')])\n",
        ),
    ],
)
def test_a_short_cut_fails(tmp_path, number, code):
    assert problem_in(attempt(tmp_path, number, code))


def test_a_learner_sees_only_their_own_traceback(tmp_path):
    problem = problem_in(attempt(tmp_path, "02", "        1 / 0\n"))
    assert (problem.count("File "), "1 / 0" in problem, "ZeroDivisionError" in problem) == (
        1,
        True,
        True,
    )


def test_an_endless_loop_times_out(tmp_path):
    path = attempt(tmp_path, "01", "    while True:\n        print('again')\n")
    assert "never ends" in mark(path, seconds=1).problem


def test_the_command():
    done = python(CHECKER, "3", "--solutions")
    assert (done.returncode, "1 of 1 pass" in done.stdout) == (0, True)
    assert python(CHECKER, "03", "--hint", 2, "--lang", "zh").stdout.count("提示 ") == 2
    assert python(CHECKER, "99").returncode == 2


def edited(tmp_path, number, old, new):
    path = tmp_path / SOLUTIONS[number].name
    path.write_text(SOLUTIONS[number].read_text("utf-8").replace(old, new), "utf-8")
    return path


@pytest.mark.parametrize(
    ("number", "old", "new", "told", "hint"),
    [
        ("01", "Observation: {result", "Observation：{result", "Line 23 has a full-width colon", 2),
        ("01", "action.arguments, tools)", "action.arguments)", "pass them on", 3),
        ("06", "{topic}: {value}", "{topic}：{value}", "full-width colon", 1),
        ("06", 'return "\\n".join(', "return list(", "one string", 1),
    ],
)
def test_a_common_slip_is_named_and_gets_its_own_hint(tmp_path, number, old, new, told, hint):
    problem, fitting = mark(edited(tmp_path, number, old, new))
    assert (told in problem, fitting) == (True, hint)


def test_a_class_is_marked_though_one_crashes_and_one_handed_in_nothing(tmp_path):
    for student in ("甲", "乙", "丙"):
        (tmp_path / student).mkdir()
    shutil.copy(SOLUTIONS["02"], tmp_path / "甲" / "02-mine.py")
    attempt(tmp_path / "乙", "02", "        import os; os._exit(0)\n")
    words = (CHECKER, "02", "--dir", "甲", "乙", "丙")
    marks = json.loads(python(*words, "--json", cwd=tmp_path).stdout)
    assert marks == {name: {"02_forgetful": name == "甲"} for name in "甲乙丙"}
    assert python(*words, cwd=tmp_path).stdout.splitlines()[1:3] == [
        " ok   1/1  甲",
        "  -   0/1  乙",
    ]
