import json
from pathlib import Path

import pytest

from first_agent.session.store import find_log, saved_logs
from helpers import calls, fails


def as_json(cli, *words):
    code, out, _ = cli(*words, "--json")
    return code, json.loads(out)


@pytest.mark.parametrize("protocol", ["text", "native"])
def test_a_replay_matches_the_run_and_touches_nothing(server, cli, protocol):
    write = {"path": "a.txt", "content": "x"}
    action = (
        calls(("write_file", write)) if protocol == "native" else "Action: write_file(a.txt, x)"
    )
    server.script("", action, "Action: Finish[Done.]")
    _, ran = as_json(cli, "run", "Go.", "--tools", "computer", "--yes", "--protocol", protocol)
    Path("a.txt").unlink()
    code, again = as_json(cli, "replay", "last")
    assert (code, again.pop("difference"), again.keys()) == (0, None, ran.keys())
    for field in ("status", "answer", "usage", "learnt", "usage_by_model"):
        assert again[field] == ran[field]
    assert (len(server.requests), Path("a.txt").exists()) == (3, False)


def test_an_error_replays_as_the_same_error(server, cli):
    server.script("Action: get_weather('Bern')", fails(401, "No."))
    _, ran = as_json(cli, "run", "Go.")
    code, again = as_json(cli, "replay", "last")
    assert (code, again["error"], again["difference"]) == (1, ran["error"], None)


def test_the_first_step_that_reads_differently_is_named(cli, home):
    cli("chat", "--demo", typed="Weather in Paris\nWeather in Tokyo\n")
    path = find_log(home, "last")
    records = [json.loads(line) for line in path.read_bytes().splitlines()]
    [each for each in records if each["type"] == "step"][2]["reply"]["text"] = "get_weather(Bern)"
    path.write_text("".join(json.dumps(each) + "\n" for each in records))
    code, again = as_json(cli, "replay", "last")
    assert (code, again["difference"]) == (
        1,
        {
            "step": 3,
            "recorded": 'get_weather(city="Tokyo")',
            "replayed": 'get_weather(city="Bern")',
        },
    )
    assert "Step 3 differs" in cli("replay", "last")[1]


def test_a_fork_goes_on_from_a_new_observation_into_a_new_log(cli, home):
    cli("demo")
    original = find_log(home, "last")
    before = original.read_bytes()
    what_if = ("--step", 1, "--observation", "上海当前天气：晴，气温30摄氏度", "--demo")
    code, fork = as_json(cli, "replay", "last", *what_if)
    assert (code, "外滩" in fork["answer"], len(fork["steps"])) == (0, True, 3)
    assert (len(saved_logs(home)), original.read_bytes()) == (2, before)
    assert as_json(cli, "replay", fork["session"])[1]["answer"] == fork["answer"]
    assert "外滩" in cli("replay", original.stem, *what_if)[1]


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (("--step", 2, "--observation", "x"), "have one: 1"),
        (("--step", 1, "--observation", "x"), "--call"),
        (("--step", 1), "--observation"),
    ],
)
def test_an_unclear_fork_is_refused(cli, flags, told):
    cli("demo", "Weather in Paris and Tokyo")
    code, _, err = cli("replay", "last", "--demo", *flags)
    assert (code, told in err) == (2, True)


def test_a_native_conversation_resumes_and_a_text_one_can_turn_native(server, cli):
    server.script("Action: get_weather('Bern')", "Action: Finish[14°C.]")
    cli("run", "Bern?")
    server.script(calls(("get_weather", {"city": "Nice"}), reasoning="hm"), "14°C.")
    for question in ("Nice?\n", "Thanks.\n"):
        cli("chat", "--resume", "last", "--protocol", "native", typed=question)
    messages = server.requests[-1]["messages"]
    turn = ["user", "assistant", "tool", "assistant"]
    assert [each["role"] for each in messages] == ["system", *turn, *turn, "user"]
    assert messages[6]["reasoning"] == "hm"


def test_show_prints_what_the_run_printed(cli):
    ran = cli("demo", "--show-prompt")[1]
    assert cli("show", "last", "--show-prompt")[1].splitlines() == ran.splitlines()[:-1]


def test_a_fork_has_all_its_steps_and_an_edited_failure_is_a_result(server, cli):
    server.script("Action: nothing()")
    cli("run", "Go.", "--max-steps", 2)
    server.script("Action: get_weather('Bern')", "Action: Finish[Done.]")
    fork = ("--step", 2, "--observation", "All is well.", "--max-steps", 2)
    _, result = as_json(cli, "replay", "last", *fork)
    assert (result["answer"], result["learnt"][0]) == ("Done.", "All is well.")
