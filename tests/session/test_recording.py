from pathlib import Path

import pytest

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM, record
from helpers import Scripted


def test_only_the_block_is_recorded_and_it_replays_with_the_history_that_came_before(cli):
    agent = Agent(FakeLLM(), SIMULATED_TOOLS)
    agent.run("How warm is Tokyo?")
    with record(agent, "run.jsonl") as log:
        agent.run("And tomorrow?")
    agent.run("And Paris?")
    assert ("Tokyo tomorrow" in log.html(), "Paris" in log.html().split("<h1")[1][:60]) == (
        True,
        False,
    )
    assert log.html().count("<h1") == 1
    assert cli("replay", "run.jsonl")[0] == 0


@pytest.mark.parametrize("path", ["essay.txt", "essay.txt/run.jsonl"])
def test_a_path_that_cannot_be_a_log_is_refused_and_nothing_is_lost(path):
    Path("essay.txt").write_text("Mine.\n")
    agent = Agent(FakeLLM())
    with pytest.raises(ValueError, match="essay"), record(agent, path):
        pass
    assert (Path("essay.txt").read_text(), agent.listeners) == ("Mine.\n", [])


def test_in_a_notebook_outside_text_stays_text():
    model = Scripted("Action: page()", "Action: Finish[<i>a</i>]")
    drawn = Agent(model, {"page": lambda: "<script>"}).run("Hi")._repr_html_()
    assert ("&lt;script&gt;" in drawn, "&lt;i&gt;a" in drawn) == (True, True)
    assert ("<script" in drawn, "<i>" in drawn) == (False, False)
