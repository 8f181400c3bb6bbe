"""Starters are rebuilt from samples/starters.json, so a learner's own work changes nothing."""

import json
import re
import sys

import pytest

from helpers import ROOT, SAMPLES, python

sys.path.insert(0, str(ROOT / "exercises"))

from _checks.command import problem_in as problem_in_own_process
from _checks.one import problem_in

STARTERS = json.loads((SAMPLES / "starters.json").read_bytes())
SOLUTIONS = {path.name[:2]: path for path in (ROOT / "exercises/solutions").glob("[0-9]*.py")}
MARKED = re.compile(r"(?<=在这里写\n).*?(?= *# <<< End)", re.DOTALL)
CHECKER = ROOT / "scripts" / "check_exercises.py"


def attempt(tmp_path, number, code):
    path = tmp_path / SOLUTIONS[number].name
    path.write_text(MARKED.sub(lambda _: code, SOLUTIONS[number].read_text("utf-8")), "utf-8")
    return path


@pytest.mark.parametrize("number", sorted(SOLUTIONS))
def test_the_starter_fails_and_the_solution_passes_and_runs(tmp_path, number):
    assert problem_in(attempt(tmp_path, number, STARTERS[number]))
    shipped = ROOT / "exercises" / SOLUTIONS[number].name
    code, solution = (path.read_text("utf-8") for path in (shipped, tmp_path / shipped.name))
    if code.partition('"""\n\n')[2] == solution.partition('"""\n\n')[2]:  # not yet worked on
        assert problem_in(shipped)
    assert [problem_in(SOLUTIONS[number]) for _ in range(3)] == [None] * 3
    done = python(SOLUTIONS[number], input="y\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Stopped" not in done.stdout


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
    assert "never ends" in problem_in_own_process(path, seconds=1)


def test_the_command():
    done = python(CHECKER, "3", "--solutions")
    assert (done.returncode, "1 of 1 pass" in done.stdout) == (0, True)
    assert python(CHECKER, "03", "--hint", 2, "--lang", "zh").stdout.count("提示 ") == 2
    assert python(CHECKER, "99").returncode == 2
