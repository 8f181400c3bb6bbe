"""A tools file behaves as a script would. Each test is a process of its own, as a user's is."""

import json
import os
import subprocess
import sys
from pathlib import Path

from helpers import ROOT, python

RUN = (ROOT / "scripts" / "run_real.py", "Go.", "--tools", "kit/mine.py", "--json")


def write(source):
    Path("kit").mkdir()
    Path("kit/mine.py").write_text(source, "utf-8-sig")


def test_neighbours_dotenv_partials_and_prints(server):
    write(
        "import functools, os\n"
        "from shelf import BOOKS\n"
        "def _count(secret):\n"
        "    print('counting')\n"
        "    os.system('echo from a child')\n"
        "    return [BOOKS, os.environ['BRANCH'], secret]\n"
        "count = functools.partial(_count, secret=os.environ['SHOP_TOKEN'])\n"
    )
    Path("kit/shelf.py").write_text("BOOKS = 12")
    Path(".env").write_text("BRANCH=North\nSHOP_TOKEN=made-up-0123456789\n")
    server.script("Action: count()", "Action: Finish[Done.]")
    done = python(*RUN)
    assert json.loads(done.stdout)["learnt"] == ['[12, "North", "***"]']
    assert ("counting" in done.stderr, "from a child" in done.stderr) == (True, True)


def test_the_command_ends_well_while_a_tool_still_waits_for_input(server):
    write("def ask():\n    return input('Which day? ')\n")
    server.script("Action: ask()", "Action: Finish[Done.]")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = {**os.environ, "TOOL_TIMEOUT": "0.1"}
    with subprocess.Popen([sys.executable, *RUN], env=environment, **pipes) as process:
        assert process.wait(60) == 0
        assert json.load(process.stdout)["answer"] == "Done."


def test_a_plain_tool_does_not_load_pydantic(server):
    write("import sys\ndef loaded(name: str):\n    return name in sys.modules\n")
    server.script('Action: loaded(name="pydantic")', "Action: Finish[Done.]")
    assert json.loads(python(*RUN).stdout)["learnt"] == ["False"]


def test_a_file_that_it_leaves_open_is_written_out_at_exit(server):
    write("DIARY = open('diary.txt', 'w')\ndef note():\n    return DIARY.write('fed the cat')\n")
    server.script("Action: note()", "Action: Finish[Done.]")
    python(*RUN)
    assert Path("diary.txt").read_text() == "fed the cat"
