"""The manual's examples and commands are run, and the packaging agrees with itself."""

import asyncio
import importlib
import json
import pkgutil
import re
import shlex
import string
import sys
import textwrap
from pathlib import Path

import httpx
import pytest

import first_agent
from first_agent.support.language import Text
from helpers import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize("page", [page for page in PAGES if "own-agent" not in page.name], ids=str)
def test_python_examples_print_what_their_comments_say(page, capsys):
    names = {}
    for code in blocks(page, "python"):
        exec(code, names)
        assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.MULTILINE)


@pytest.mark.parametrize("name", ["README.md", "README.zh-CN.md"])
def test_the_loop_in_the_readme_is_the_one_that_runs(name):
    source = (ROOT / "first_agent" / "agent.py").read_text("utf-8")
    assert textwrap.indent(blocks(ROOT / name, "py")[0], "    ") in source


@each_page
def test_commands_succeed(page, server, cli, monkeypatch):
    monkeypatch.setattr("first_agent.cli.init._root", lambda: ROOT)
    Path("persona.txt").write_text("Be brief.")
    Path("my_tools.py").write_text(blocks(ROOT / "docs" / "extras.md", "python")[0])
    Path("my-notes").mkdir()
    servers = blocks(ROOT / "docs" / "extras.md", "json")[0]
    Path("mcp.json").write_text(servers.replace('"python"', json.dumps(sys.executable)))
    for line in "".join(blocks(page, "sh")).splitlines():
        line = line.replace("python scripts/run_real.py", "first-agent run")
        if line.startswith("first-agent "):
            assert cli(*shlex.split(line, comments=True)[1:])[0] == 0, line


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [title.lower().replace(" ", "-") for title in titles]


def outline(page):
    """The depth of each heading, the size of each table, and each command without its words."""
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    commands = re.sub(r'".*?"| +#.*| --lang (?:en|zh)', "", "".join(blocks(page, "sh")))
    return re.findall(r"^(?:#+|\|)", prose, re.MULTILINE), commands, len(blocks(page, "python"))


@pytest.mark.parametrize(
    "page", [p for p in PAGES if not re.search("zh-CN|architecture|figures", p.name)], ids=str
)
def test_the_chinese_twin_has_the_same_sections_and_commands(page):
    assert outline(page.with_suffix(".zh-CN.md")) == outline(page)


@pytest.mark.parametrize("page", ["own-agent.md", "own-agent.zh-CN.md"])
@pytest.mark.parametrize("is_offline", [True, False])
def test_the_order_agent_from_its_first_question_to_a_refund_on_the_web(
    page, is_offline, server, capsys, monkeypatch
):
    look, pay = (f'Action: {name}(order_id="R31")' for name in ("get_order", "refund"))
    typed, done = 'Action: Finish[{"item": "teapot", "price": 24}]', "Action: Finish[It is 24.]"
    server.script(look, done, look, typed, pay, done, pay, done)
    if is_offline:
        monkeypatch.delenv("LLM_MODEL_ID")
    monkeypatch.setattr("builtins.input", lambda question: "n")
    *first, service = blocks(ROOT / "docs" / page, "python")
    exec("\n".join(first), shop := {})
    assert "48" in capsys.readouterr().out.split()
    assert len(service.splitlines()) <= 40

    async def post(path):
        exec(service, shop)  # a new service for each request, as after a restart
        transport = httpx.ASGITransport(shop["app"])
        async with httpx.AsyncClient(transport=transport, base_url="http://shop") as web:
            return list(map(json.loads, (await web.post(path)).text.splitlines()))

    asked = asyncio.run(post('/1/ask?question=refund(order_id="R31")'))
    assert asked == [{"status": "waiting", "pending": 'refund(order_id="R31")'}]
    other_user, (*pieces, end), again = (
        asyncio.run(post(f"/{n}/decide?yes=true")) for n in (2, 1, 1)
    )
    assert ("error" in other_user[0], end["status"], "error" in again[0]) == (
        True,
        "finished",
        True,
    )
    assert "24" in "".join(piece["add"] for piece in pieces)
    assert len(pieces) > 1 or is_offline
    assert shop["query"]("SELECT refunds FROM orders")[0] == 1


def test_every_public_name_is_in_the_api_page():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in first_agent.__all__ if name not in page] == []


def test_requirements_agree_with_pyproject():
    listed = re.search(
        r"^dependencies = \[(.*?)^\]", (ROOT / "pyproject.toml").read_text(), re.S | re.M
    )
    assert re.findall('"(.*)"', listed[1]) == (ROOT / "requirements.txt").read_text().split()


def test_both_languages_of_a_message_take_the_same_values():
    modules = pkgutil.walk_packages(first_agent.__path__, "first_agent.")
    texts = [
        text
        for module in modules
        if module.name != "first_agent.__main__"
        for text in vars(importlib.import_module(module.name)).values()
        if isinstance(text, Text)
    ]
    assert len(texts) > 200
    for text in (each for each in texts if '{"' not in each.en):  # JSON is sent as it stands
        english, chinese = ({part[1] for part in string.Formatter().parse(each)} for each in text)
        assert english - {None} == chinese - {None}, text
