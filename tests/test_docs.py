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
from helpers import ROOT, python

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("CHANGELOG*.md"), *ROOT.glob("docs/*.md")])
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
    "page", [p for p in PAGES if not re.search("zh-CN|architecture", p.name)], ids=str
)
def test_the_chinese_twin_has_the_same_sections_and_commands(page):
    assert outline(page.with_suffix(".zh-CN.md")) == outline(page)


@pytest.mark.parametrize(
    ("name", "language", "item"),
    [("own-agent.md", "en", "coffee"), ("own-agent.zh-CN.md", "zh", "咖啡")],
)
def test_the_shop_from_init_to_an_order_on_the_web(name, language, item, server, cli, monkeypatch):
    page, order = ROOT / "docs" / name, f'order(item="{item}", count=5)'
    monkeypatch.setattr("first_agent.cli.init._root", lambda: ROOT)
    cli("init", ".", "--lang", language)
    code = Path("agent.py").read_text("utf-8")
    assert blocks(page, "py")[0] in code
    for old, new in re.findall(r"^-(?!--)(.*\n)((?:\+.*\n)+)", blocks(page, "diff")[0], re.M):
        code = code.replace(old, re.sub(r"(?m)^\+", "", new))
    Path("agent.py").write_text(code, "utf-8")

    typed, service = blocks(page, "python")
    Path("report.py").write_text(typed, "utf-8")
    server.script('Action: Finish[{"item": "tea", "count": 12}]')
    monkeypatch.setenv("PYTHONPATH", str(ROOT))  # the package need not be installed
    report = python("report.py")
    assert report.stdout.strip() == "12", report.stderr

    async def post(path):
        exec(service, shop := {})  # a new service for each request, as after a restart
        transport = httpx.ASGITransport(shop["app"])
        async with httpx.AsyncClient(transport=transport, base_url="http://shop") as web:
            return list(map(json.loads, (await web.post(path)).text.splitlines()))[-1]

    monkeypatch.syspath_prepend(Path.cwd())
    server.script(f"Action: {order}", "Action: Finish[Ordered.]")
    try:
        assert asyncio.run(post("/1/ask?question=Order")) == {"status": "waiting", "pending": order}
        assert item in server.requests[-1]["messages"][0]["content"]
        tries = [(2, order), (1, "order()"), (1, order), (1, order)]
        ends = [asyncio.run(post(f"/{n}/decide?yes=true&action={shown}")) for n, shown in tries]
        assert [each.get("status") for each in ends] == [None, None, "finished", None]
        assert item not in server.requests[-1]["messages"][0]["content"]
        assert sys.modules["tools"].STOCK[item] == 5
    finally:
        del sys.modules["agent"], sys.modules["tools"]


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
