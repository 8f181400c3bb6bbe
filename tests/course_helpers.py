"""Attempts at the exercises, made from the solutions so that a learner's work changes nothing."""

import re
import sys
from unittest import mock

from first_agent import AVAILABLE_TOOLS
from first_agent.support.context import running
from helpers import ROOT

sys.path.insert(0, str(ROOT / "exercises"))

# The kit sets the language and takes the tools offline, which must not reach the other tests.
with running(), mock.patch.dict(AVAILABLE_TOOLS):
    from _checks import command, expect, finding, hints, marking
    from _checks.one import checked

__all__ = [
    "CHECKER",
    "SOLUTIONS",
    "attempt",
    "checked",
    "command",
    "edited",
    "expect",
    "finding",
    "hints",
    "marking",
]

SOLUTIONS = {name: ROOT / f"exercises/solutions/{finding.stem(name)}.py" for name in hints.HINTS}
CHECKER = ROOT / "scripts" / "check_exercises.py"
_MARKED = re.compile(r"(?<=在这里写\n).*?(?= *# <<< End)", re.DOTALL)


def attempt(folder, name, code):
    path = folder / SOLUTIONS[name].name
    path.write_text(_MARKED.sub(lambda _: code, SOLUTIONS[name].read_text("utf-8")), "utf-8")
    return path


def edited(folder, name, old, new):
    code = _MARKED.search(SOLUTIONS[name].read_text("utf-8"))[0]
    assert old in code
    return attempt(folder, name, code.replace(old, new))
