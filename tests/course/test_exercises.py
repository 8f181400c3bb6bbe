"""Starters are rebuilt from samples/starters.json, so a learner's own work changes nothing."""

import json
import re
import runpy
from pathlib import Path

import pytest

from course_helpers import SOLUTIONS, attempt, checked, edited, expect
from first_agent.travel.cities import CITIES
from helpers import ROOT, SAMPLES, USAGE, fails, python, raw

STARTERS = json.loads((SAMPLES / "starters.json").read_bytes())


def problem_in(path):
    return checked(path.stem[3:], path).problem


@pytest.mark.parametrize("name", sorted(SOLUTIONS))
def test_the_starter_fails_and_the_solution_passes_and_runs(tmp_path, name, language):
    assert problem_in(attempt(tmp_path, name, STARTERS[name]))
    shipped = ROOT / "exercises" / SOLUTIONS[name].name
    code, solution = (path.read_text("utf-8") for path in (shipped, tmp_path / shipped.name))
    if code.partition('"""\n\n')[2] == solution.partition('"""\n\n')[2]:  # not yet worked on
        assert problem_in(shipped)
    assert {problem_in(SOLUTIONS[name]) for _ in range(1 if name == "mcp_server" else 3)} == {None}
    done = python(SOLUTIONS[name], "--lang", language, input="y\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert not re.search("Stopped|已停止", done.stdout)
    assert language == "en" or re.search("[\u4e00-\u9fff]", done.stdout)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("loop", "def run_agent(*_):\n    return 'Paris now: 13°C'\n"),
        (
            "forgetful",
            "        self.prompt_history.append('Observation: Tokyo now: 20°C, Sunny.')\n",
        ),
        (
            "calculator",
            'def f(expression):\n "Sums."\n return 495\nTOOLS["calculator"] = f\n',
        ),
        ("calculator", 'TOOLS["calculator"] = lambda expression: eval(expression)\n'),
        ("sold_out", "        return 'sold out. Try the Zoo.'\n"),
        ("http_tool", "        return f'{city}: 13°C, Light rain'\n"),
        ("table_query", "    def query(sql):\n        return read_table()\n"),
        ("trim_history", "    return [entry for entry in history if is_request(entry)][-1:]\n"),
        ("loop", "raise SystemExit(0)\n"),
        (
            "call_by_hand",
            "def talk(server, system, questions):\n    return ['You are Ada.'] * 3, 99\n",
        ),
        ("tool_calls", "    return 'Paris 13°C, Tokyo 20°C'\n"),
        ("plan_then_solve", "    llm.generate(task, PLANNER)\n    return 'Tokyo'\n"),
        ("reflect", "    return task\n"),
        (
            "retrieval",
            "def answer_from_notes(llm, folder, question):\n"
            "    notes = [file.read_text('utf-8') for file in folder.iterdir()]\n"
            "    return llm.generate(''.join([*notes, question]), READER)\n",
        ),
        (
            "agent_as_tool",
            "    a = Agent(FakeLLM(), weather_tools)\n"
            "    def forecaster(request):\n        'weather'\n"
            "        return a.run(request).answer\n",
        ),
    ],
)
def test_a_short_cut_fails(tmp_path, name, code):
    assert problem_in(attempt(tmp_path, name, code))


def test_a_learner_sees_only_their_own_traceback(tmp_path):
    problem = problem_in(attempt(tmp_path, "forgetful", "        1 / 0\n"))
    assert (problem.count("File "), "1 / 0" in problem, "ZeroDivisionError" in problem) == (
        1,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (
            "plan_then_solve",
            """    notes = []
    for line in llm.generate(task, PLANNER).splitlines():
        if line[:1].isdigit():
            notes.append(Agent(llm, tools).run("\\n".join([task, *notes, line])).answer)
    return notes[-1]
""",
        ),
        (
            "reflect",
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
def test_another_honest_solution_passes(tmp_path, name, code, language):
    assert problem_in(attempt(tmp_path, name, code)) is None


def test_a_breaker_is_any_clear_call_and_the_learners_parser_must_read_it(tmp_path):
    path = edited(
        tmp_path, "parser", "BREAKERS = [", "BREAKERS = [\"我想查 get_weather(city='北京')\","
    )
    assert "your own breaker" in problem_in(path)
    path.write_text(
        path.read_text("utf-8").replace('LABEL = re.compile(r"', 'LABEL = re.compile(r"查 |'),
        "utf-8",
    )
    assert problem_in(path) is None


@pytest.mark.parametrize(
    "name",
    [
        "call_by_hand",
        "loop",
        "tool_calls",
        "table_query",
        "plan_then_solve",
        "reflect",
        "retrieval",
    ],
)
def test_one_flag_runs_it_on_the_model_in_the_settings(server, name):
    server.script(raw({"choices": [{"message": {"content": "Hi"}}], "usage": USAGE}))
    Path(".env").write_text('LLM_TEMPERATURE=0\nLLM_EXTRA_BODY={"seed": 7}')
    done = python(SOLUTIONS[name], "--real")
    sent = [server.requests[0][key] for key in ("model", "temperature", "seed")]
    assert (done.returncode, sent) == (0, ["test-model", 0, 7])


@pytest.mark.parametrize("name", ["plan_then_solve", "reflect", "retrieval"])
def test_a_real_models_fault_is_one_line_in_the_chosen_language(server, monkeypatch, name):
    server.script(fails(401, "no"))
    said = python(SOLUTIONS[name], "--real", "--lang", "zh").stderr
    assert "请检查 LLM_API_KEY" in said and "Traceback" not in said
    monkeypatch.delenv("LLM_MODEL_ID")
    assert "请" in python(SOLUTIONS[name], "--real", "--lang", "zh").stderr


def test_real_is_not_ignored_where_it_cannot_be_used():
    done = python(SOLUTIONS["forgetful"], "--real")
    assert (done.returncode, "without --real" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("name", "part"), [("plan_then_solve", "[Plan]\nHere is"), ("reflect", "[Criticism]\nNot")]
)
def test_the_plan_and_the_criticism_are_printed(name, part):
    assert part in python(SOLUTIONS[name], "--lang", "en").stdout


def test_no_drawn_temperature_is_one_that_the_demo_shows():
    shown = {f"{n}°C" for city in CITIES for n in (city.temperature, *city.range_on(1))}
    assert not shown & {degrees for _ in range(200) for _, degrees in expect.world(3)[1]}


def test_chinese_is_read_and_printed_as_chinese(tmp_path):
    assert "\\u" not in python(SOLUTIONS["tool_calls"], "--lang", "zh").stdout
    suite = 'SUITE = [{"question": "两千克的邮费是多少？", "contains": ["8"]},'
    assert problem_in(edited(tmp_path, "mcp_server", "SUITE = [", suite)) is None


def test_the_notes_solution_finds_nothing_by_a_common_word():
    solution = runpy.run_path(str(SOLUTIONS["retrieval"]))
    answer = solution["answer_from_notes"](None, solution["NOTES"], "What is the capital of Peru?")
    assert answer is None
