"""A suite can judge a learner's own project: its helpers, its files and its sources."""

import json
import shutil
from pathlib import Path

import pytest

from first_agent import Agent, ToolResult, as_tool, evaluate, needs_approval
from helpers import SAMPLES, Scripted

DONE = "Action: Finish[Done.]"


def fault(task, tools, *replies):
    Path("suite.jsonl").write_text(json.dumps({"question": "Go", **task}), "utf-8")
    return evaluate(lambda: Agent(Scripted(*replies), tools), "suite.jsonl").faults[0]


@pytest.mark.parametrize("tool", [lambda: 1 / 0, needs_approval(lambda: 1)])
def test_a_required_call_must_have_succeeded(tool):
    assert "failed or was refused" in fault(
        {"calls": "work"}, {"work": tool}, "Action: work()", DONE
    )


def test_a_task_can_allow_a_tool_and_require_or_forbid_a_helpers_call():
    def make():
        return Agent(
            Scripted("Action: pay(euros=5)", DONE), {"pay": needs_approval(lambda euros: 1)}
        )

    run = [as_tool(make, "desk", "")], 'Action: desk(request="Go")', DONE
    assert (
        fault({"calls": {"name": "pay", "arguments": {"euros": 5}}, "allow": "pay"}, *run) is None
    )
    assert "refused" in fault({"calls": "pay"}, *run)
    assert "must not" in fault({"never_calls": "pay"}, *run)


@pytest.mark.parametrize(
    "answer, passes",
    [
        ("1456.50 万元", True),
        ("| 区域 | 金额（万元） |\n|-|-|\n| 华东 | 1456.5 |", True),
        ("1457.50 万元", False),
        ("1 千万", False),
    ],
    ids=range(4),
)
def test_a_total_may_be_given_in_ten_thousands(answer, passes):
    assert (fault({"contains": 14565030.4}, {}, f"Action: Finish[{answer}]") is None) == passes


def test_a_task_can_require_origins_and_a_file_and_leaves_only_what_was_there():
    def save():
        Path("out").mkdir(exist_ok=True)
        Path("out/new.md").write_text("120 buses")
        return ToolResult("120", files=["out/new.md", "mine.md"])

    Path("mine.md").write_text("mine")
    run = [save], "Action: save()", "Action: Finish[120 and 77]"
    assert fault({"files": {"name": "n*.md", "contains": 120}}, *run) is None
    assert fault({"files": {"name": "new.md", "contains": 12}}, *run) == "new.md lacks 12"
    assert fault({"files": "*.png"}, *run) == "handed over no file *.png"
    assert fault({"sourced": True}, *run) == "no passage was found for 77"
    assert Path("mine.md").exists() and not Path("out").exists()


@pytest.mark.parametrize("is_taken", [False, True])
def test_the_version_4_sample_has_its_own_pages_and_replaces_no_file(server, cli, is_taken):
    shutil.copy(SAMPLES / "suite-v4.jsonl", ".")
    if is_taken:
        Path("tea.md").write_text("mine")
    write = 'Action: write_file(path="tea.md", content="35 yuan")'
    server.script('Action: web_search(query="tea")', write, "Action: Finish[35 yuan.]")
    out = cli("eval", "suite-v4.jsonl", "--tools", "web,files", "--markdown")[1]
    assert f"| {int(not is_taken)}/1 |" in out and "Model: test-model" in out
    assert [each.read_text() for each in Path().glob("*.md")] == ["mine"] * is_taken


@pytest.mark.parametrize("web, seen", [("real", "Silk Museum"), ("pages.json", "Oolong")])
def test_a_suite_chooses_its_web(server, cli, web, seen):
    Path("pages.json").write_text('{"https://tea.example/": "Tea\\nOolong"}')
    Path("suite.jsonl").write_text(json.dumps({"question": "Go", "web": web}))
    server.script('Action: web_search(query="tea")', DONE)
    cli("eval", "suite.jsonl", "--tools", "web")
    assert seen in server.requests[-1]["messages"][-1]["content"]


def test_a_chinese_user_reads_each_reason_in_chinese(cli):
    Path("suite.jsonl").write_text('{"question": "巴黎冷吗？"}\n{"contains": []}\nx', "utf-8")
    _, out, err = cli("eval", "suite.jsonl", "--demo", "--lang", "zh", "--max-steps", "1")
    assert "max_steps" not in out and "没有完成" in out
    assert "question 是必填的字段" in err and "不是合法的 JSON" in err
