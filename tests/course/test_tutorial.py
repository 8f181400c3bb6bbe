"""Each edit under "Change it" is made in a copy of the package, and shows what the page says."""

import compileall
import os
import py_compile
import re
import shlex
import shutil
from pathlib import Path

import pytest

from first_agent import parser
from helpers import ROOT, python

EDIT = re.compile(r"```diff\n--- (\S+)\n(.*?)```\s+```console\n\$ (.*?)\n(.*?)```", re.DOTALL)


def side(diff, sign):
    return "".join(line[1:] for line in diff.splitlines(True) if line[0] in (sign, " "))


def shown(command):
    words = shlex.split(command.replace("first-agent", "python -m first_agent"))[1:]
    return python(*words, env={**os.environ, "PYTHONPATH": "."}).stdout.splitlines()


def checked(*words):
    return python("scripts/check_exercises.py", *words, "--lang", "en")


@pytest.mark.parametrize("page", ["tutorial.md", "tutorial.zh-CN.md"])
def test_the_tutorial_from_top_to_bottom_and_then_every_solution(page):
    for folder in ("first_agent", "exercises", "scripts"):
        shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
    # Compiled once, and by hash, so that an edit within the same second is seen.
    by_hash = py_compile.PycInvalidationMode.CHECKED_HASH
    compileall.compile_dir(".", quiet=1, invalidation_mode=by_hash)
    shutil.copy("exercises/solutions/16_plan_then_solve.py", "exercises")
    edits = EDIT.findall((ROOT / "docs" / page).read_text("utf-8"))
    assert len(edits) == 5
    for edit in edits:
        file, diff, command, output = edit
        if edit is edits[-1]:  # which undoes the one that spoils the agent
            assert "first_agent/ edited" in checked("16").stdout
        assert not set(output.splitlines()) <= set(shown(command))
        source = Path(file).read_text("utf-8")
        Path(file).write_text(source.replace(side(diff, "-"), side(diff, "+")), "utf-8")
        assert set(output.splitlines()) <= set(shown(command))
    assert checked("--solutions", "--json").stdout.count("true") == 20  # these run side by side


@pytest.mark.parametrize(
    "reply", ["**Action:** Done[Ahoy]", "Well.\nAction：Done【Ahoy】", "Done[Ahoy]"]
)
def test_a_word_that_is_added_to_finish_counts_in_an_untidy_reply_too(monkeypatch, reply):
    assert parser.parse_action(reply).answer is None
    pattern = parser.FINISH.pattern.replace("Finish", "(?:Finish|Done)")
    monkeypatch.setattr(parser, "FINISH", re.compile(pattern))
    assert parser.parse_action(reply).answer == "Ahoy"
