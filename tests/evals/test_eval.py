import json
from pathlib import Path

import pytest

from first_agent import AVAILABLE_TOOLS, Agent, FakeLLM
from first_agent.evals.run import Outcome, compare, run_suite
from first_agent.evals.travel import TravelTask as Task
from first_agent.events import Result
from first_agent.travel.world import invent
from helpers import SAMPLES, Scripted, fails


def test_the_simulated_model_passes_the_built_in_suite(cli):
    code, out, _ = cli("eval", "--demo", "--jobs", 4)
    assert (code, "56/56 (100%)" in out) == (0, True)


def test_two_settings_side_by_side_with_reasons(cli):
    out = cli("eval", "--demo", "--lang", "en", "--vs", "max-steps=2")[1]
    assert all(
        part in out for part in ("Failed B:", "did not finish: It ran out of steps", "B is worse.")
    )


def test_two_models_and_protocols_on_a_version_1_suite(server, cli):
    variant = ("--vs", "LLM_MODEL_ID=other", "--vs", "protocol=native")
    report = json.loads(cli("eval", SAMPLES / "suite-v1.jsonl", "--json", *variant)[1])
    assert [(each["model"], "tools" in each) for each in server.requests] == [
        *[("test-model", False)] * 2,
        *[("other", True)] * 2,
    ]
    assert [(run["passed"], run["tokens"]) for run in report["runs"]] == [(1, 120), (1, 120)]


def test_a_bad_line_is_named_and_the_rest_run(cli):
    lines = ['\ufeff{"question": "Hi"}', "", "{oops", '{"question": "x", "wants": ["now"]}']
    Path("mine.jsonl").write_bytes("\r\n".join(lines).encode())
    code, out, err = cli("eval", "mine.jsonl", "--demo")
    assert (code, "1/1" in out, "line 3" in err, "line 4" in err) == (1, True, True, True)


def test_spaces_around_a_city_change_nothing():
    assert Task(question="?", cities=(" Paris ",)).cities == ("Paris",)


def test_a_dead_server_is_not_tried_for_every_task(server, cli):
    server.script(fails(401, "No."))
    code, out, _ = cli("eval")
    assert (code, len(server.requests), "LLM_API_KEY" in out) == (1, 4, True)


def test_a_task_that_crashes_loses_no_other():
    models = iter([Scripted(RuntimeError("bug")), FakeLLM()])
    first, second = run_suite([Task(question="Hi")] * 2, lambda tools: Agent(next(models), tools))
    assert ("RuntimeError: bug" in first.fault, second.fault) == (True, None)


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ("Bern {a}°C, Nice {b}°C.", None),
        ("{b} degrees in Nice and {a} degrees in Bern.", None),
        ("Bern {a}摄氏，Nice {b}摄氏度。", None),
        ("Bern {b}°C, Nice {a}°C.", "wrong cities"),
        ("Bern {a}°C.", "lacks Nice"),
        ("Bern {a}°C, Nice {b}°C, Rome 55°C.", "made-up"),
    ],
)
def test_the_judge(answer, why):
    task = Task(question="?", cities=("Bern", "Nice"), wants=("now",))
    bern, nice = invent(task.cities, task.question)
    found = task.fault(
        Result("finished", answer.format(a=bern.temperature, b=nice.temperature)), {}, ""
    )
    assert why in found if why else found is None


@pytest.mark.parametrize(
    ("answer", "admits"),
    [
        ("There is no member with that ID.", True),
        ("没有名为星火的班级。", True),
        ("That member has made no visits.", False),
    ],
)
def test_saying_that_there_is_no_such_thing_is_an_admission(answer, admits):
    fault = Task(question="?", wants=("admission",)).fault(Result("finished", answer), {}, "")
    assert (fault is None) == admits


@pytest.mark.parametrize(("gained", "p"), [(0, 1), (5, 0.0625), (6, 0.03125)])
def test_the_sign_test(gained, p):
    failed, passed = Outcome(None, None, "no"), Outcome(None, None, None)
    comparison = compare([failed] * gained + [passed], [passed] * (gained + 1))
    assert (comparison["p"], comparison["within_noise"]) == (p, gained < 6)


def test_a_tool_added_to_available_tools_is_scored_too(cli, monkeypatch):
    monkeypatch.setitem(AVAILABLE_TOOLS, "double", lambda n: 2 * n)
    Path("mine.jsonl").write_text('{"question": "double(n=21)", "contains": ["42"]}')
    assert "1/1" in cli("eval", "mine.jsonl", "--demo")[1]


def test_a_version_2_suite_scores_the_users_own_tools_and_their_calls(cli):
    Path("mine.py").write_text("def double(n: int):\n    return 2 * n\n")
    out = cli("eval", SAMPLES / "suite-v2.jsonl", "--tools", "mine.py", "--demo", "--json")[1]
    assert [each["fault"] for each in json.loads(out)["runs"][0]["results"]] == [
        None,
        "lacks 4",
        "did not call double(n=3)",
        "called double, which it must not",
    ]
    assert cli("eval", "--tools", "mine.py", "--demo")[0] == 2


def test_the_simulated_model_says_that_it_cannot_compare_personas(cli):
    Path("pirate.txt").write_text("Be a pirate.")
    out = cli("eval", SAMPLES / "suite-v1.jsonl", "--demo", "--vs", "system=pirate.txt")[1]
    assert ("ignores a persona" in out, "within noise" in out) == (True, False)


@pytest.mark.parametrize(("variant", "steps"), [("review=off", 1), ("examples=none", 2)])
def test_a_variant_changes_what_is_sent(server, cli, variant, steps):
    look, wrong = "Action: get_weather('Bern')", "Action: Finish[It is 99°C.]"
    server.script(look, wrong, wrong, look, wrong)
    Path("mine.jsonl").write_text('{"question": "How warm is Bern?"}')
    report = json.loads(cli("eval", "mine.jsonl", "--json", "--vs", variant)[1])
    assert [run["steps"] for run in report["runs"]] == [3, steps + 1]
    assert (len(server.requests[-1]["messages"]) == 2) == (variant == "examples=none")


def test_one_string_stands_for_a_list_of_one(server, cli):
    Path("mine.jsonl").write_text('{"question": "Hi", "contains": "Done", "never_contains": "eon"}')
    assert json.loads(cli("eval", "mine.jsonl", "--json")[1])["runs"][0]["passed"] == 1
