"""Each edit under "Change it" is made in a copy of the package, and shows what the page says."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

from helpers import ROOT, python

EDIT = re.compile(r"```diff\n--- (\S+)\n(.*?)```\s+```console\n\$ (.*?)\n(.*?)```", re.DOTALL)


def side(diff, sign):
    return "".join(line[1:] for line in diff.splitlines(True) if line[0] in (sign, " "))


def shown(command):
    words = shlex.split(command.replace("first-agent", "python -m first_agent"))[1:]
    return python(*words, env={**os.environ, "PYTHONPATH": "."}).stdout.splitlines()


@pytest.mark.parametrize("page", ["tutorial.md", "tutorial.zh-CN.md"])
@pytest.mark.parametrize("number", range(4))
def test_an_edit_changes_the_agent(page, number):
    file, diff, command, output = EDIT.findall((ROOT / "docs" / page).read_text("utf-8"))[number]
    shutil.copytree(ROOT / "first_agent", "first_agent")
    assert not set(output.splitlines()) <= set(shown(command))
    source = Path(file).read_text("utf-8")
    Path(file).write_text(source.replace(side(diff, "-"), side(diff, "+")), "utf-8")
    assert set(output.splitlines()) <= set(shown(command))
