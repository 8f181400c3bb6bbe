import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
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
    assert "Tokyo tomorrow" in log.html()
    assert re.findall('class="request">(.*?)<', log.html()) == ["And tomorrow?"]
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


def test_a_tilde_is_the_home_folder_and_a_chat_can_carry_the_log_on(monkeypatch, tmp_path, cli):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    with record(agent := Agent(FakeLLM(), SIMULATED_TOOLS), "~/run.jsonl"):
        agent.run("How warm is Tokyo?")
    assert (
        "Tokyo tomorrow"
        in cli("chat", "--demo", "--resume", tmp_path / "run.jsonl", typed="And tomorrow?\n")[1]
    )


def test_the_order_of_arguments_is_no_difference(cli):
    for name, call in (("a", "f(x=1, y=2)"), ("b", "f(y=2, x=1)")):
        agent = Agent(Scripted(f"Action: {call}", "Action: Finish[So.]"), {"f": lambda x, y: x})
        with record(agent, f"{name}.jsonl"):
            agent.run("Go.")
    cli("show", "a.jsonl", "b.jsonl", "--html", "both.html")
    assert 'id="difference"' not in Path("both.html").read_text("utf-8")


def test_a_log_that_another_thread_closes_is_free_again():
    agent = Agent(FakeLLM(), [])
    with ExitStack() as held, ThreadPoolExecutor(1) as pool:
        held.enter_context(record(agent, "chat.jsonl"))
        agent.run("Hello")
        pool.submit(held.close).result()
    with record(other := Agent(FakeLLM(), []), "chat.jsonl", resume=True):
        assert other.prompt_history == agent.prompt_history
