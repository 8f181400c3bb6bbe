"""The manual's examples and commands are run, and the packaging agrees with itself."""

import importlib
import pkgutil
import re
import shlex
import string
from pathlib import Path

import pytest

import first_agent
from first_agent.core.language import Text
from helpers import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@each_page
def test_python_examples_print_what_their_comments_say(page, capsys):
    names = {}
    for code in blocks(page, "python"):
        exec(code, names)
        assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.MULTILINE)


@each_page
def test_commands_succeed(page, server, cli):
    Path("persona.txt").write_text("Be brief.")
    Path("my_tools.py").write_text(blocks(ROOT / "docs" / "extras.md", "python")[0])
    Path("my-notes").mkdir()
    for line in "".join(blocks(page, "sh")).splitlines():
        line = line.replace("python scripts/run_real.py", "first-agent run")
        if line.startswith("first-agent "):
            assert cli(*shlex.split(line, comments=True)[1:])[0] == 0, line


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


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
