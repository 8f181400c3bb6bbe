"""Which project a conversation belongs to, and the two small files that say so."""

import json
from pathlib import Path

import pytest

from first_agent.session.kept import given_title
from first_agent.session.owner import Owner, identity_of
from first_agent.session.records import Opened

AGENT = Owner("--agent /new/a.py:make_agent", "id a.py:make_agent", ("/old", "/new"))
TOOLS = Owner("--tools /new/t.py,travel", "id", ("/old", "/new"))


@pytest.mark.parametrize(
    ("owner", "flags", "has", "may_decide"),
    [
        (AGENT, "--agent /old/a.py:make_agent --tools files (in /x)", True, True),
        (AGENT, "--agent /older/a.py:make_agent", False, False),
        (AGENT, "--agent /new/a.py:other", False, False),
        (AGENT, "--tools travel", False, False),
        (AGENT, "", False, True),
        (TOOLS, "--tools /old/t.py,travel", True, True),
        (TOOLS, "--tools /new/t.py", True, False),
        (TOOLS, "--tools travel", True, False),
        (TOOLS, "--tools files (in /other)", False, False),
        (TOOLS, "--tools /other/t.py", False, False),
        (TOOLS, "a program's own name", False, False),
    ],
)
def test_a_log_that_names_no_project_goes_by_its_flags(owner, flags, has, may_decide):
    log = Opened("", {}, 5, False, False, owner=flags)
    assert (owner.has(log), owner.may_decide(log)) == (has, may_decide)


def test_version_1_of_a_marker_and_of_a_title_opens():
    for folder in (".first-agent-project", "a.files"):
        Path(folder).mkdir()
    marker = {"version": 1, "id": "0123456789abcdef", "places": ["/gone"]}
    Path(".first-agent-project/project.json").write_text(json.dumps(marker))
    Path("a.files/about.json").write_text('{"version": 1, "title": "\\u8336"}')
    assert identity_of(Path.cwd(), False) == (marker["id"], ("/gone", str(Path.cwd())))
    assert given_title(Path("a.jsonl")) == "茶"
