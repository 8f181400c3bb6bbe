"""Each flag changes what is sent to the model, or what is done with its reply."""

import datetime
import json
import re
from pathlib import Path

import pytest

from first_agent.core.language import HAN

LOOK = 'Action: get_weather(city="Bern")'


def result_of(cli, *flags):
    return json.loads(cli("run", "Bern?", "--json", *flags)[1])


def test_no_review_lets_a_made_up_figure_through(server, cli):
    replies = (LOOK, "Action: Finish[It is 99°C.]", "Action: Finish[It is 14°C.]")
    server.script(*replies)
    assert result_of(cli)["answer"] == "It is 14°C."
    server.script(*replies)
    result = result_of(cli, "--no-review")
    assert (result["answer"], result["unsupported"]) == ("It is 99°C.", [])


def test_no_examples_leaves_the_system_prompt_and_the_history(server, cli):
    result_of(cli)
    result_of(cli, "--no-examples")
    with_them, without = (request["messages"] for request in server.requests)
    assert len(with_them) > 10
    assert without == [with_them[0], with_them[-1]]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_system_prompt_teaches_both_kinds_of_action(server, cli, language):
    result_of(cli, "--lang", language)
    system = server.requests[0]["messages"][0]["content"]
    assert re.search(r'^Thought: .*\nAction: \w+\(\w+=".+"\)$', system, re.MULTILINE)
    assert re.search(r"^Action: Finish\[.+\]$", system, re.MULTILINE)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_our_tools_are_described_in_the_prompts_language(server, cli, language):
    result_of(cli, "--lang", language, "--tools", "travel,computer,profile", "--notes", ".")
    system = server.requests[0]["messages"][0]["content"]
    descriptions = re.findall(r"^- \w+\(.*\): (.*)", system, re.MULTILINE)
    assert [bool(HAN.match(each)) for each in descriptions] == [language == "zh"] * 8
    assert "中文：" not in system


def test_the_first_english_request_does_not_grow(server, cli):
    result_of(cli)
    assert sum(len(message["content"]) for message in server.requests[0]["messages"]) <= 6_722


def test_under_function_calling_the_date_is_not_part_of_the_request(server, cli):
    result_of(cli, "--protocol", "native")
    system, request = server.requests[0]["messages"]
    assert request == {"role": "user", "content": "Bern?"}
    assert str(datetime.date.today()) in system["content"]
    assert "Action" not in system["content"]


def test_no_save_writes_no_log(server, cli, home):
    assert result_of(cli, "--no-save")["session"] is None
    assert not list(home.rglob("*.jsonl"))
    assert result_of(cli)["session"]
    assert len(list(home.rglob("*.jsonl"))) == 1


def test_a_write_needs_yes_when_there_is_nobody_to_ask(server, cli):
    replies = ('Action: write_file(path="a.txt", content="hi")', "Action: Finish[Over.]")
    server.script(*replies)
    result_of(cli, "--tools", "computer")
    assert not Path("a.txt").exists()
    server.script(*replies)
    result_of(cli, "--tools", "computer", "--yes")
    assert Path("a.txt").read_text() == "hi"
