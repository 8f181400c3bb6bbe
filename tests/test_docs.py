"""The manual's examples and commands are run, and the packaging agrees with itself."""

import asyncio
import importlib
import inspect
import json
import pkgutil
import re
import shlex
import shutil
import string
import subprocess
import sys
import textwrap
import zipfile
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


@pytest.mark.parametrize("name", ["tutorial.md", "tutorial.zh-CN.md"])
def test_the_tutorial_explains_every_line_of_the_loop_that_runs(name):
    head, *lines = blocks(ROOT / "docs" / name, "py")[0].splitlines()
    source = textwrap.dedent(inspect.getsource(first_agent.Agent.loop))
    assert all(line.strip().startswith("# ") for line in lines[::2])
    assert [head, *lines[1::2]] == re.sub(r"(  # optional).*|  #.*", r"\1", source).splitlines()


@pytest.mark.parametrize("name", ["tutorial.md", "tutorial.zh-CN.md"])
def test_the_tutorial_quotes_the_recordings_truly(name, cli):
    shows = [each for each in blocks(ROOT / "docs" / name, "console") if " show " in each]
    assert len(shows) == 4
    for command, *quoted in map(str.splitlines, shows):
        code, said, _ = cli(*command.split()[2:])
        assert code == 0 and set(quoted) <= set(said.splitlines())


@each_page
def test_commands_succeed(page, server, cli, monkeypatch):
    monkeypatch.setattr("first_agent.cli.init._root", lambda: ROOT)
    Path("persona.txt").write_text("Be brief.")
    Path("my_tools.py").write_text(blocks(ROOT / "docs" / "extras.md", "python")[0])
    for folder in ("my-notes", "student-1", "student-2"):
        Path(folder).mkdir()
    servers = blocks(ROOT / "docs" / "extras.md", "json")[0]
    Path("mcp.json").write_text(servers.replace('"python"', json.dumps(sys.executable)))
    for line in "".join(blocks(page, "sh")).splitlines():
        line = line.replace("python scripts/run_real.py", "first-agent run")
        if line.startswith("first-agent "):
            assert cli(*shlex.split(line, comments=True)[1:])[0] == 0, line
        elif line.startswith("python -m pytest"):
            assert all((ROOT / each).is_file() for each in re.findall(r"tests/\S+", line)), line
        elif line.startswith("python "):  # an exercise that is not solved yet fails its check
            script, *words = shlex.split(line, comments=True)[1:]
            done = python(ROOT / script, *(words or ["01"] * ("check" in script)))
            assert done.returncode in (0, 1) and "Traceback" not in done.stderr, line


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
    commands = re.sub(r'".*?"|<.*>| +#.*| --lang (?:en|zh)|-zh\b', "", "".join(blocks(page, "sh")))
    return re.findall(r"^(?:#+|\|)", prose, re.MULTILINE), commands, len(blocks(page, "python"))


@pytest.mark.parametrize(
    "page", [p for p in PAGES if not re.search("zh-CN|architecture", p.name)], ids=str
)
def test_the_chinese_twin_has_the_same_sections_and_commands(page):
    assert outline(page.with_suffix(".zh-CN.md")) == outline(page)


def apply(diff):
    header, _, changes = diff.partition("\n")
    path = Path(header.removeprefix("--- "))
    for hunk in changes.split("@@\n"):
        old, new = (
            "".join(line[1:] for line in hunk.splitlines(True) if line[0] in (sign, " "))
            for sign in "-+"
        )
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def follow(console, cli, monkeypatch, language):
    """Type each `$` line, and look for the lines under it. Installing and serving are left out."""
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", console, re.MULTILINE):
        program, *words = shlex.split(command)
        if program == "cd":
            monkeypatch.chdir(words[0])
        elif program == "first-agent" and words[0] != "web":
            code, *said = cli(*words, "--lang", language)
            assert code == 0 and shown in said[0], (command, said)
        elif program == "python":
            done = python(*words)
            assert done.returncode == 0 and shown in done.stdout + done.stderr, done.stderr
        elif program == "git" and shutil.which("git"):
            user = ["-c", "user.name=learner", "-c", "user.email=learner@example.com"]
            subprocess.run(["git", *user, "-c", "commit.gpgsign=false", *words], check=True)


@pytest.fixture
def installed(monkeypatch):
    monkeypatch.setattr("first_agent.cli.init._root", lambda: ROOT)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.mark.parametrize(("name", "language"), [("research.md", "en"), ("research.zh-CN.md", "zh")])
def test_the_research_team_writes_its_report(name, language, installed, cli, monkeypatch):
    follow(blocks(ROOT / "docs" / name, "console")[0], cli, monkeypatch, language)
    assert "transit.example" in Path("report.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "language", "item"),
    [("own-agent.md", "en", "coffee"), ("own-agent.zh-CN.md", "zh", "咖啡")],
)
def test_the_shop_from_init_to_handing_in(
    name, language, item, installed, server, cli, monkeypatch
):
    page, order = ROOT / "docs" / name, f'order(item="{item}", count=5)'
    start, *uses, request, handing_in = blocks(page, "console")
    server.script("Action: Finish[OK]")
    follow(start, cli, monkeypatch, language)
    assert blocks(page, "py")[0] in Path("agent.py").read_text("utf-8")
    for diff in blocks(page, "diff"):
        apply(diff)
    with Path("suite.jsonl").open("a", encoding="utf-8") as suite:
        suite.write(blocks(page, "json")[0])
    follow("".join(uses), cli, monkeypatch, language)

    typed, service = blocks(page, "python")
    Path("report.py").write_text(typed, "utf-8")
    server.script('Action: Finish[{"item": "tea", "count": 12}]')
    report = python("report.py")
    assert report.stdout.strip() == "12", report.stderr

    def post(path):
        exec(service, shop := {})  # a new service for each request, as after a restart

        async def send():
            transport = httpx.ASGITransport(shop["app"])
            async with httpx.AsyncClient(transport=transport, base_url="http://shop") as web:
                return list(map(json.loads, (await web.post(path)).text.splitlines()))

        return asyncio.run(send())

    monkeypatch.syspath_prepend(Path.cwd())
    try:
        curl, *shown = request.splitlines()
        answer, end = map(json.loads, shown)
        server.script(f"Action: Finish[{answer['add']}]")
        *pieces, last = post(shlex.split(curl)[-1])
        assert ("".join(each["add"] for each in pieces), last) == (answer["add"], end)

        server.script(f"Action: {order}", "Action: Finish[Ordered.]")
        assert post("/1/ask?question=Order")[-1] == {"status": "waiting", "pending": order}
        assert item in server.requests[-1]["messages"][0]["content"]
        tries = [(2, order), (1, "order()"), (1, order), (1, order)]
        ends = [post(f"/{n}/decide?yes=true&action={shown}")[-1] for n, shown in tries]
        assert [each.get("status") for each in ends] == [None, None, "finished", None]
        assert item not in server.requests[-1]["messages"][0]["content"]
        assert sys.modules["tools"].STOCK[item] == 5
    finally:
        del sys.modules["agent"], sys.modules["tools"]

    follow(handing_in, cli, monkeypatch, language)
    if shutil.which("git"):
        packed = zipfile.ZipFile("../shop.zip").namelist()
        assert "agent.py" in packed and not {".env", "chats/1.jsonl"} & set(packed)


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
