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


AT_EXIT = "import atexit, time\natexit.register(lambda: open('left', 'w').close())\n"


def test_a_tool_past_its_time_may_finish_its_file(server):
    write(
        f"{AT_EXIT}def tidy():\n    with open('list', 'w') as file:\n"
        "        time.sleep(1.5)\n        file.write('whole')\n"
    )
    server.script("Action: tidy()", "Action: Finish[Done.]")
    done = python(*RUN, env={**os.environ, "TOOL_TIMEOUT": "0.1"})
    assert (done.returncode, Path("list").read_text(), Path("left").exists()) == (0, "whole", True)


def test_a_tool_that_never_ends_is_named_and_the_exit_is_forced(server):
    write(
        f"{AT_EXIT}from first_agent.functions import overdue\noverdue.SECONDS_AT_EXIT = 0.2\n"
        "def ask():\n    return input('Which day? ')\n"
    )
    server.script("Action: ask()", "Action: Finish[Done.]")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = {**os.environ, "TOOL_TIMEOUT": "0.1"}
    with subprocess.Popen([sys.executable, *RUN], env=environment, **pipes) as process:
        assert (process.wait(60), Path("left").exists()) == (1, True)
        assert json.load(process.stdout)["status"] == "finished"
        assert b"ask had not finished" in process.stderr.read()


def test_a_plain_tool_does_not_load_pydantic(server):
    write("import sys\ndef loaded(name: str):\n    return name in sys.modules\n")
    server.script('Action: loaded(name="pydantic")', "Action: Finish[Done.]")
    assert json.loads(python(*RUN).stdout)["learnt"] == ["False"]


def test_a_file_that_it_leaves_open_is_written_out_at_exit(server):
    write("DIARY = open('diary.txt', 'w')\ndef note():\n    return DIARY.write('fed the cat')\n")
    server.script("Action: note()", "Action: Finish[Done.]")
    python(*RUN)
    assert Path("diary.txt").read_text() == "fed the cat"
