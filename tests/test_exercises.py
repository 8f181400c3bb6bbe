"""Starters are rebuilt from samples/starters.json, so a learner's own work changes nothing."""

import json
import random
import re
import runpy
import shutil
import sys
from pathlib import Path
from unittest import mock

import pytest

from first_agent import AVAILABLE_TOOLS
from first_agent.support.context import running
from first_agent.travel.cities import CITIES
from helpers import ROOT, SAMPLES, USAGE, fails, python, raw

sys.path.insert(0, str(ROOT / "exercises"))

# The kit sets the language and takes the tools offline, which must not reach the other tests.
with running(), mock.patch.dict(AVAILABLE_TOOLS):
    from _checks.command import PATH, _hint
    from _checks.expect import world
    from _checks.hints import HINTS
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


@pytest.fixture(autouse=True)
def seeded():
    random.seed(0)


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
    assert {problem_in(SOLUTIONS[number]) for _ in range(1 if number == "19" else 3)} == {None}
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
        ("14", "def talk(server, system, questions):\n    return ['You are Ada.'] * 3, 99\n"),
        ("15", "    return 'Paris 13°C, Tokyo 20°C'\n"),
        ("16", "    llm.generate(task, PLANNER)\n    return 'Tokyo'\n"),
        ("17", "    return task\n"),
        (
            "18",
            "def answer_from_notes(llm, folder, question):\n"
            "    notes = [file.read_text('utf-8') for file in folder.iterdir()]\n"
            "    return llm.generate(''.join([*notes, question]), READER)\n",
        ),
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


@pytest.mark.parametrize(
    ("number", "code"),
    [
        (
            "16",
            """    notes = []
    for line in llm.generate(task, PLANNER).splitlines():
        if line[:1].isdigit():
            notes.append(Agent(llm, tools).run("\\n".join([task, *notes, line])).answer)
    return notes[-1]
""",
        ),
        (
            "17",
            """    drafts = [llm.generate(task, WRITER)]
    while (said := llm.generate(f"Draft: {drafts[-1]} Task: {task}", CRITIC)) != "APPROVED":
        if len(drafts) > max_rounds or drafts[-2:-1] == drafts[-1:]:
            break
        drafts.append(llm.generate(" ".join([said, task, *drafts]), WRITER))
    return drafts[-1]
""",
        ),
    ],
)
def test_another_honest_solution_passes(tmp_path, number, code, language):
    assert problem_in(attempt(tmp_path, number, code)) is None


def test_a_suite_that_misses_a_planted_bug_fails(tmp_path):
    assert "part of a kilogram" in problem_in(edited(tmp_path, "19", "2.1 kg", "3 kg"))


def test_a_breaker_is_any_clear_call_and_the_learners_parser_must_read_it(tmp_path):
    path = edited(
        tmp_path, "04", "BREAKERS = [", "BREAKERS = [\"我想查 get_weather(city='北京')\","
    )
    assert "your own breaker" in problem_in(path)
    path.write_text(
        path.read_text("utf-8").replace('LABEL = re.compile(r"', 'LABEL = re.compile(r"查 |'),
        "utf-8",
    )
    assert problem_in(path) is None


def test_a_teacher_is_told_why_and_work_is_found_inside_an_unpacked_zip(tmp_path):
    source = SOLUTIONS["02"].read_text("utf-8")
    for path, encoding in (
        ("gbk/02.py", "gbk"),
        ("deep/first-agent-main/exercises/02_forgetful.py", "utf-8"),
        ("ours/first-agent-main/exercises/solutions/02_forgetful.py", "utf-8"),
        ("packed/work.zip", "utf-8"),
    ):
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(source, encoding)
    done = python(CHECKER, "02", "--json", "--dir", "gbk", "deep", "ours", "packed", cwd=tmp_path)
    assert [row["02_forgetful"] for row in json.loads(done.stdout).values()] == [
        False,
        True,
        False,
        False,
    ]
    gbk, ours, packed = done.stderr.splitlines()
    assert ("UTF-8" in gbk, "missing" in ours, "work.zip" in packed) == (True, True, True)


def test_several_numbers_at_once_in_the_order_of_the_path():
    lines = python(CHECKER, "01", "14", "--solutions").stdout.splitlines()
    assert [line.split()[1][:2] for line in lines[:2]] == ["14", "01"]
    for page in ("exercises.md", "exercises.zh-CN.md"):
        assert re.findall(r"^\| \[(\d\d)", (ROOT / "docs" / page).read_text("utf-8"), re.M) == PATH


@pytest.mark.parametrize("number", ["14", "15", "16", "17", "18"])
def test_one_flag_runs_it_on_the_model_in_the_settings(server, number):
    server.script(raw({"choices": [{"message": {"content": "Hi"}}], "usage": USAGE}))
    Path(".env").write_text('LLM_TEMPERATURE=0\nLLM_EXTRA_BODY={"seed": 7}')
    done = python(SOLUTIONS[number], "--real")
    sent = [server.requests[0][name] for name in ("model", "temperature", "seed")]
    assert (done.returncode, sent) == (0, ["test-model", 0, 7])


@pytest.mark.parametrize("number", ["16", "17", "18"])
def test_a_real_models_fault_is_one_line_in_the_chosen_language(server, monkeypatch, number):
    server.script(fails(401, "no"))
    said = python(SOLUTIONS[number], "--real", "--lang", "zh").stderr
    assert "请检查 LLM_API_KEY" in said and "Traceback" not in said
    monkeypatch.delenv("LLM_MODEL_ID")
    assert "请" in python(SOLUTIONS[number], "--real", "--lang", "zh").stderr


def test_every_hint_is_printed_as_it_was_written(language, capsys):
    for number, hints in HINTS.items():
        _hint(number, range(9))
        shown = capsys.readouterr().out
        assert all(getattr(each, language) in shown for each in hints)


def test_no_drawn_temperature_is_one_that_the_demo_shows():
    shown = {f"{n}°C" for city in CITIES for n in (city.temperature, *city.range_on(1))}
    assert not shown & {degrees for _ in range(200) for _, degrees in world(3)[1]}


def test_chinese_is_read_and_printed_as_chinese(tmp_path):
    assert "\\u" not in python(SOLUTIONS["15"], "--lang", "zh").stdout
    suite = 'SUITE = [{"question": "两千克的邮费是多少？", "contains": ["8"]},'
    assert problem_in(edited(tmp_path, "19", "SUITE = [", suite)) is None


def test_the_notes_solution_finds_nothing_by_a_common_word():
    solution = runpy.run_path(str(SOLUTIONS["18"]))
    answer = solution["answer_from_notes"](None, solution["NOTES"], "What is the capital of Peru?")
    assert answer is None


def test_a_server_is_marked_in_a_copy_of_the_solutions_with_its_stand_in_kit(tmp_path):
    copy = shutil.copytree(SOLUTIONS["19"].parent, tmp_path / "copy")
    assert mark(copy / SOLUTIONS["19"].name).problem is None
