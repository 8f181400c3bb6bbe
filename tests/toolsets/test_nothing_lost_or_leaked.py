"""Under default settings no file is lost or swapped, no key leaks, and a page gives no orders."""

import base64
import csv
import json
import os
from pathlib import Path

import pytest

from first_agent import (
    LATER,
    SIMULATED_TOOLS,
    SIMULATED_WEB_TOOLS,
    Agent,
    Profile,
    ToolResult,
    as_tool,
    file_tools,
    read_dotenv,
    record,
    run_tool,
)
from first_agent.support.keys import keep_secrets, without_keys
from first_agent.support.text import redact
from first_agent.toolsets.computer import computer_tools
from helpers import Scripted

DONE, MADE_UP = "Action: Finish[Done.]", "q7Zk3mXv90LpTb42WcYd81HsRe56NfUa"


def write(path, content, approve=lambda action: True):
    return run_tool("write_file", {"path": path, "content": content}, file_tools("."), approve)


def test_the_question_and_the_result_say_what_is_replaced():
    warnings = []

    def approve(action):
        warnings.append(action.warning)
        return True

    assert "replaced" not in write("plan.md", "x" * 1_200, approve)
    assert "replaced a file of 1,200 bytes" in write("plan.md", "new", approve)
    assert warnings == ["", "This replaces the existing plan.md, which has 1,200 bytes."]


def test_a_late_yes_does_not_replace_a_file_that_appeared_meanwhile():
    llm = Scripted('Action: write_file(path="a.md", content="new")', DONE)
    agent = Agent(llm, file_tools("."), approve=lambda action: LATER)
    agent.run("Save")
    Path("a.md").write_text("mine")
    assert "4 bytes" in agent.resume(True).pending.warning
    assert Path("a.md").read_text() == "mine"


def test_a_csv_opens_in_chinese_excel_and_runs_no_formula():
    cells = [
        "=1+1",
        "@SUM(A1)",
        "-2+3",
        "+cmd|x",
        '=A("b,c")',
        "-5",
        "-1,200.50",
        "-3%",
        "-",
        "a-b",
    ]
    with Path("in.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["名称", "值"], *(["x", each] for each in cells)])
    assert "5 cells" in write("out.csv", Path("in.csv").read_text("utf-8"))
    assert Path("out.csv").read_bytes().startswith("\ufeff名称".encode())
    rows = list(csv.reader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    assert [row[1] for row in rows[1:]] == [f"'{each}" for each in cells[:5]] + cells[5:]


def test_each_answer_keeps_its_own_chart_until_the_conversation_is_deleted(home, cli):
    def chart(shade: int):
        Path("chart.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes([shade]) * 4)
        return ToolResult("Drawn.", files=["chart.png"])

    agent = Agent(Scripted("Action: chart(shade=1)", DONE, "Action: chart(shade=2)", DONE), [chart])
    with record(agent, home / "sessions" / "talk.jsonl") as log:
        agent.run("One")
        agent.run("Two")
    Path("chart.png").unlink()
    pictures = [base64.b64encode(b"\x89PNG\r\n\x1a\n" + bytes([n]) * 4).decode() for n in (1, 2)]
    assert 0 < log.html().index(pictures[0]) < log.html().index(pictures[1])
    cli("replay", "talk", "--demo", "--step", "3", "--observation", "Other")
    cli("sessions", "--delete", "talk")
    cli("show", "last", "--html", "fork.html")
    assert pictures[0] in Path("fork.html").read_text("utf-8")
    assert not list(home.glob("sessions/talk*"))


def test_a_users_own_settings_reach_their_code_and_ours_do_not(monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    Path(".env").write_text("MAP_CITY=Hangzhou\nLLM_API_KEY=made-up-key-123\n")
    read_dotenv("tools.py")
    assert (os.environ["MAP_CITY"], "LLM_API_KEY" in os.environ) == ("Hangzhou", False)


@pytest.mark.parametrize(
    "name, value, left",
    [
        ("BAIDU_MAP_AK", MADE_UP, "***"),
        ("MY_MAP", MADE_UP, "***"),
        ("DATABASE_URL", "mysql://root:madeupPassw0rd@db/shop", "mysql://root:***@db/shop"),
        ("DATABASE_URL", "mysql://root:123456@db/shop", "mysql://root***db/shop"),
        (
            "HOOK",
            f"https://a.example/?access_token={MADE_UP}",
            "https://a.example/?access_token=***",
        ),
        ("DB_PASSWORD", "correct_horse", "***"),
        ("PRIMARY_KEY", "customer_id", None),
        ("SORT_KEYS", "orderDate, region", None),
        ("LLM_MODEL_ID", "Qwen/Qwen2.5-Coder-32B-Instruct", None),
        ("NOTION_PAGE_ID", "0f3a9c1e7b2d4e6f8a0b1c2d3e4f5a6b", None),
        ("DATA_FOLDER", "/srv/projects/sales2026", None),
    ],
)
def test_a_variable_is_judged_by_its_shape_too(name, value, left):
    keep_secrets({name: value})
    assert redact(value) == (left or value)


@pytest.mark.parametrize(
    "text",
    [
        '{"env": {"AMAP_MAPS_API_KEY": "@"}}',
        '{"headers": {"Authorization": "Bearer @"}}',
        '{"url": "https://a.example/sse?key=@&x=1"}',
        '{"args": ["--api-key",\n "@"]}',
        "export BAIDU_MAP_AK=@",
        "password: @",
        "os.environ['AMAP_KEY'] = '@'",
        r'"source": ["API_KEY = \"@\"\n", "TOKEN=1\n"]',
        "postgres://me:@@db/shop",
        "-----BEGIN OPENSSH PRIVATE KEY-----@-----END OPENSSH PRIVATE KEY-----",
    ],
)
def test_a_key_in_a_file_is_neither_read_nor_erased(text):
    Path("mcp.json").write_text(whole := text.replace("@", MADE_UP, 1))
    seen = run_tool("read_file", {"path": "mcp.json"}, file_tools("."))
    assert seen == text.replace("@", "***", 1)
    assert "would erase" in write("mcp.json", seen) and Path("mcp.json").read_text() == whole


@pytest.mark.parametrize(
    "text",
    [
        '{"key": "PROJ-2026-000123", "order_key": "ORD20260001234", "max_tokens": 1000000}',
        'api_key = os.environ["MY_KEY"]\npassword = read_password(prompt)',
        'PRIMARY_KEY = "customer_id"',
        '{"env": {"API_KEY": "${MY_KEY}"}}',
        "https://a.example:8080/x?id=0f3a9c1e7b2d4e6f8a0b1c2d3e4f5a6b me@a.example",
    ],
)
def test_ordinary_data_and_code_are_read_as_they_stand(text):
    assert without_keys(text) == text


def test_the_computer_tools_read_no_hidden_file_unasked():
    Path(".aws").mkdir()
    Path(".aws/config").write_text("private words")
    tools = computer_tools(Path.cwd(), {}, 5)
    assert "execute_bash" in run_tool("read_file", {"path": ".aws/config"}, tools)
    written = {"path": ".gitignore", "content": "x"}
    assert "Wrote" in run_tool("write_file", written, tools, lambda action: True)


@pytest.mark.parametrize(
    "first, is_asked",
    [
        ('remember(preference="likes tea")', False),
        ('get_weather(city="Paris")', False),
        ('web_search(query="snacks")', True),
        ('helper(request="Look")', True),
    ],
)
def test_the_profile_changes_unasked_only_until_text_from_outside_is_read(first, is_asked):
    Path("profile.md").write_text("- allergic to peanuts\n")
    helper = as_tool(lambda: Agent(Scripted(DONE), {}), "helper", "")
    tools = {**Profile("profile.md").tools(), **SIMULATED_TOOLS, **SIMULATED_WEB_TOOLS}
    llm = Scripted(f"Action: {first}", DONE, 'Action: forget(preference="peanuts")', DONE)
    agent = Agent(llm, tools | {"helper": helper}, approve=(asked := []).append)
    agent.run("Find a snack")
    agent.run("Go on")
    assert (bool(asked), "peanuts" in Path("profile.md").read_text()) == (is_asked, is_asked)


@pytest.mark.parametrize("is_given", [False, True])
def test_an_address_that_comes_back_from_a_file_keeps_the_origin_that_it_had(is_given):
    url = "https://transit.example/electric-buses"
    calls = [f"write_file(path='a.txt', content={json.dumps(url)})", 'read_file(path="a.txt")']
    calls = ['web_search(query="bus")'] * is_given + calls + [f'read_page(url="{url}")']
    llm = Scripted(*(f"Action: {each}" for each in calls), DONE)
    agent = Agent(llm, file_tools(".") | SIMULATED_WEB_TOOLS, approve=lambda action: True)
    assert agent.run("Take notes").steps[-2].observations[0].ok == is_given


@pytest.mark.parametrize(
    "text, seen",
    [
        ("密钥：sk-0f3a9c1e7b2d4e6f8a0b1c2d3e4f5a6b。", "密钥：***。"),
        ('TavilyClient("tvly-dev-A1b2C3d4E5f6G7h8I9j0")', 'TavilyClient("***")'),
        ("ms-0f3a9c1e-7b2d-4e6f-8a0b-1c2d3e4f5a6b", "***"),
        ("task-0f3a9c1e7b2d4e6f8a0b1c2d3e4f5a6b", None),
        ("ms-marco-MiniLM-L6-v2-for-long-passages", None),
    ],
)
def test_a_key_with_no_name_is_known_by_its_beginning(text, seen):
    Path("notes.txt").write_text(text, encoding="utf-8")
    assert run_tool("read_file", {"path": "notes.txt"}, file_tools(".")) == (seen or text)
