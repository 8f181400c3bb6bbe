"""The three projects that `init` writes, from their first run to the hand-in."""

import json
import re
import runpy
import shutil
import zipfile
from pathlib import Path

import pytest

from first_agent import SIMULATED_WEB_TOOLS, ModelError, ScriptedLLM, ToolError, record, save_new
from first_agent.support import settings
from helpers import ROOT, SAMPLES, fails, python, raw

BUSES = "https://transit.example/electric-buses"
RESEARCH = 'Action: research(topic="buses")'
PLAN = json.dumps({"questions": ["Fleet and riders?", "Cost to buy?", "Range in winter?"]})
NOTES = "There are 120 buses.", "One costs 450,000 euros.", "It goes 180 km."


@pytest.fixture(autouse=True)
def in_the_clone(monkeypatch, isolated):
    monkeypatch.setattr(settings, "CLONE_ROOT", ROOT)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.mark.parametrize(("language", "said"), [("en", "imulated"), ("zh", "模拟")])
@pytest.mark.parametrize("template", ["shop", "research", "analyst"])
def test_with_no_key_it_runs_passes_its_suite_and_has_what_the_course_asks_for(
    cli, template, language, said
):
    cli("init", ".", "--template", template, "--lang", language)
    before = set(Path().rglob("*"))
    code, out, err = cli("eval", "suite.jsonl", "--agent", "agent.py", "--demo", "--json")
    results = json.loads(out)["runs"][0]["results"]
    if "Noto Sans" in out:
        pytest.skip("needs a Chinese font")
    assert [each["fault"] for each in results] == [None] * len(results), err
    assert all(said in each["answer"] for each in results) and set(Path().rglob("*")) == before

    cells = json.loads(Path("main.ipynb").read_text("utf-8"))["cells"]
    *first, last = ("".join(x["source"]) for x in cells if x["cell_type"] == "code")
    code = "\n".join([*first, f"print({last}._repr_html_())"])
    page = python("-c", f"{code}\nimport unittest\nunittest.main('test_agent')")
    assert page.returncode == 0 and said in page.stdout, page.stderr
    assert ("<img" in page.stdout) == (template == "analyst")
    if template == "analyst":
        assert "![](charts/chart.png)" in Path("report.md").read_text("utf-8")
    assert (
        Path("README.md").read_text("utf-8").count("\n## ") == 5 and Path(".env.example").exists()
    )


def test_the_requirements_name_only_a_wheel_inside_the_project(cli):
    cli("init", "mine", "--template", "analyst")
    first = Path("mine/requirements.txt").read_text().split()[0]
    wheel = zipfile.ZipFile(Path("mine", re.fullmatch(r"(\./vendor/.+)\[tables,web\]", first)[1]))
    assert wheel.read("first_agent/agent.py") == (ROOT / "first_agent/agent.py").read_bytes()
    about = wheel.read(next(x for x in wheel.namelist() if x.endswith("METADATA"))).decode()
    assert 'duckdb>=1.5; extra == "tables"' in about and "Requires-Dist: requests[socks]" in about


@pytest.fixture
def team(cli):
    cli("init", ".", "--template", "research", "--lang", "en")
    make = runpy.run_path("agent.py")["make_agent"]
    return lambda *replies, web=SIMULATED_WEB_TOOLS: make(ScriptedLLM(*replies), web, ".")


@pytest.mark.parametrize(
    "draft, checked",
    [
        ("There are 120 [1, 4].", "There are 120 [1][no source]."),
        ("Cheap [2-4]【5】[0].", "Cheap [2][3][no source][no source][no source]."),
        ("See [1] `a[7]`\n```\nb[9]\n```", "See [1] `a[7]`\n```\nb[9]\n```"),
        (
            "See [it](https://no.example/) and https://no.example/b.",
            "See it [no source] and [no source].",
        ),
        (f"See [it]({BUSES}).", f"See [it]({BUSES})."),
        ("One costs 450,000 euros [1].", "One costs 450,000 euros [1] (450,000 is from [2])."),
        (
            "It has 120 buses. One costs 450,000 euros",
            "It has 120 buses [1]. One costs 450,000 euros [2]",
        ),
        ("Note: [1] and\n[2]", "Note: [1] and\n[2]"),
        ("120 buses [1].\n\n## References\n\n[1] Made up", "120 buses [1]."),
    ],
)
def test_a_reference_or_a_link_that_nothing_gave_is_marked(team, draft, checked):
    answer = team(RESEARCH, PLAN, *NOTES, draft).run("Research buses.").answer
    assert answer.partition("\n\n## References")[0] == checked
    assert Path("report.md").read_text("utf-8") == answer


def test_only_cited_sources_are_listed_and_a_document_keeps_its_own_facts(team):
    Path("sources").mkdir()
    Path("sources/pilot.txt").write_text("Our pilot carried 14 riders.")
    agent = team(RESEARCH, PLAN, *NOTES, "The pilot had 14 [1]. There are 120 [2].")
    result = agent.run("Research buses.")
    assert "Our pilot carried 14 riders. [1]" in agent.llm.prompts[-1]
    assert result.answer.splitlines()[-2:] == [
        "- [1] `pilot.txt`",
        f"- [2] Electric buses in Willowmere (simulated, and made up) <{BUSES}>",
    ]
    assert [result.origins[each].source for each in ("14", "120")] == ["pilot.txt", BUSES]


def test_a_question_that_failed_is_named_with_its_cause(team):
    notes = NOTES[0], ModelError("rate limit"), NOTES[2]
    answer = team(RESEARCH, PLAN, *notes, "There are 120 [1].").run("Research buses.").answer
    assert "- Cost to buy? (rate limit)" in answer


def test_a_follow_up_revises_the_report_and_keeps_its_references_after_a_restart(team):
    with record(agent := team(RESEARCH, PLAN, *NOTES, "There are 120 [1]. Long."), "log.jsonl"):
        agent.run("Research buses.")
    revise = 'Action: revise(change="Shorter, with cost", look_up="Cost to buy?")'
    agent = team(revise, *NOTES[1:], "120 [1].\n\n## Cost\n\n450,000 euros [2].")
    with record(agent, "log.jsonl", resume=True):
        answer = agent.run("Make it shorter, and add a section on cost.").answer
    assert "There are 120 [1]. Long." in agent.llm.prompts[-1]
    assert re.search(rf"\[1\] Electric.*{BUSES}>\n- \[2\] What.*bus-costs>\n\Z", answer)
    assert "Long." in Path("report.md").read_text("utf-8") and Path("report-2.md").exists()


def test_the_user_reads_why_nothing_could_be_researched(team, server):
    server.script(RESEARCH, PLAN, "Action: Finish[Sorry.\x1b[2J]")
    server.search = raw({"error": {"code": "daily_cap_reached", "message": "Spent."}}, 429)
    done = python("agent.py", "Buses?")
    assert "TAVILY_API_KEY" in done.stdout and "\x1b" not in done.stdout
    server.script(fails(401, "Incorrect key."))
    assert python("agent.py").returncode == 1 and not Path("report.md").exists()


def test_half_of_the_settings_are_an_error_and_no_simulation(cli, monkeypatch):
    cli("init", ".")
    monkeypatch.setenv("LLM_MODEL_ID", "mine")
    done = python("agent.py")
    assert (done.returncode, "LLM_BASE_URL" in done.stderr) == (2, True)


def test_a_file_that_cannot_be_saved_is_a_tools_error():
    Path("file").touch()
    with pytest.raises(ToolError, match="could not be saved"):
        save_new("file/report.md", "Text")


def test_a_research_project_of_the_last_release_still_runs():
    shutil.copy(SAMPLES / "research-42f94bd.txt", "agent.py")
    assert python("agent.py").returncode == 0
    assert "3. https://news.example" in Path("report.md").read_text("utf-8")
