"""The checker as a command: finding a learner's files, time limits, and marking a class."""

import json
import re
import shutil

import pytest

from course_helpers import CHECKER, SOLUTIONS, attempt, checked, command, edited, finding, marking
from helpers import ROOT, SAMPLES, python

# Each solution as it was first released, and again wherever a release changed it.
RELEASED = json.loads((SAMPLES / "solved.json").read_bytes())


@pytest.mark.parametrize(("release", "file"), [(x, file) for x in RELEASED for file in RELEASED[x]])
def test_work_from_any_release_is_marked_by_the_right_check(tmp_path, release, file):
    path = tmp_path / file
    path.write_text(RELEASED[release][file], "utf-8")
    assert finding.exercise_of(path) == path.stem[3:]
    assert checked(path.stem[3:], path).problem is None


def test_solved_work_under_its_old_number_counts_beside_todays_starter(tmp_path):
    (tmp_path / "01_loop.py").write_text(RELEASED["008bed5"]["01_loop.py"], "utf-8")
    attempt(tmp_path, "loop", "def run_agent(*_): pass\n")
    marks = json.loads(python(CHECKER, "01", "02", "--dir", tmp_path, "--json").stdout)
    assert marks == {str(tmp_path): {"01_call_by_hand": False, "02_loop": True}}


def test_an_exercise_that_has_left_the_course_is_still_marked(tmp_path):
    (tmp_path / "06_own_model.py").write_text(RELEASED["42f94bd"]["06_own_model.py"], "utf-8")
    marks = json.loads(python(CHECKER, "06", "--dir", tmp_path, "--json").stdout)
    assert marks == {str(tmp_path): {"06_http_tool": False, "06_own_model": True}}


def test_a_renamed_file_is_known_by_its_docstring_before_its_number(tmp_path):
    path = tmp_path / "01-张三.py"
    path.write_text('"""Watch / 运行:  python exercises/01_loop.py"""', "utf-8")
    assert finding.exercise_of(path) == "loop"


@pytest.mark.parametrize("word", ["4", "04", "calculator", "exercises/03_calculator.py"])
def test_an_exercise_is_asked_for_by_number_name_or_file(word):
    done = python(CHECKER, word, "--solutions")
    assert (done.returncode, done.stdout.split()[1]) == (0, "04_calculator")


def test_there_is_no_such_exercise():
    assert python(CHECKER, "99").returncode == 2


def test_the_manual_lists_them_in_their_order():
    for page in ("exercises.md", "exercises.zh-CN.md"):
        listed = re.findall(
            r"^\| \[\d\d\]\(\S+/(\w+)", (ROOT / "docs" / page).read_text("utf-8"), re.M
        )
        assert listed == [path.stem for path in SOLUTIONS.values()]


def test_an_endless_loop_is_ended_and_the_package_is_not_blamed(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(marking, "CPU_SECONDS", 1)
    attempt(tmp_path, "loop", "while True:\n    print('again')\n")
    monkeypatch.setattr(command, "SOLUTIONS", tmp_path)
    assert command._help(["loop"], tmp_path, 1)
    said = capsys.readouterr().out
    assert "never ends" in said and "Look at each loop" in said and "edited" not in said


def test_time_spent_waiting_for_the_processor_is_not_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(marking, "CPU_SECONDS", 2)
    path = edited(
        tmp_path, "forgetful", "self.prompt", "__import__('time').sleep(2.5); self.prompt"
    )
    assert marking.mark_file("forgetful", path).problem is None


def test_a_class_is_marked_though_one_crashes_and_one_handed_in_nothing(tmp_path):
    for student in ("甲", "乙", "丙"):
        (tmp_path / student).mkdir()
    shutil.copy(SOLUTIONS["forgetful"], tmp_path / "甲" / "03-mine.py")
    attempt(tmp_path / "乙", "forgetful", "        import os; os._exit(0)\n")
    words = (CHECKER, "03", "--dir", "甲", "乙", "丙")
    marks = json.loads(python(*words, "--json", cwd=tmp_path).stdout)
    assert marks == {name: {"03_forgetful": name == "甲"} for name in "甲乙丙"}
    rows = python(*words, cwd=tmp_path).stdout.splitlines()[1:3]
    assert rows == [" ok   1/1  甲", "  -   0/1  乙"]


def test_a_teacher_is_told_why_and_work_is_found_inside_an_unpacked_zip(tmp_path):
    source = SOLUTIONS["forgetful"].read_text("utf-8")
    for path, encoding in (
        ("gbk/03.py", "gbk"),
        ("deep/first-agent-main/exercises/02_forgetful.py", "utf-8"),
        ("ours/first-agent-main/exercises/solutions/03_forgetful.py", "utf-8"),
        ("packed/work.zip", "utf-8"),
    ):
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(source, encoding)
    done = python(CHECKER, "03", "--json", "--dir", "gbk", "deep", "ours", "packed", cwd=tmp_path)
    passed = [who for who, row in json.loads(done.stdout).items() if row["03_forgetful"]]
    gbk, ours, packed = done.stderr.splitlines()
    assert passed == ["deep"]
    assert ("UTF-8" in gbk, "missing" in ours, "work.zip" in packed) == (True, True, True)


def test_a_server_is_marked_in_a_copy_of_the_solutions_with_its_stand_in_kit(tmp_path):
    copy = shutil.copytree(SOLUTIONS["mcp_server"].parent, tmp_path / "copy")
    assert marking.mark("mcp_server", copy).problem is None
