import json

import pytest

from first_agent import Agent, ModelError
from first_agent.extras.pair import ModelPair
from helpers import Scripted

TOOLS = {"look": lambda: "seen"}


@pytest.mark.parametrize("bad", ["mumble", "Action: nothing()", ModelError("down")])
def test_the_large_model_takes_over_until_the_next_request(bad):
    small, large = Scripted(bad), Scripted("Action: look()", "Action: Finish[Large.]")
    agent = Agent(ModelPair(small, large), TOOLS)
    assert agent.run("Go.").answer == "Large."
    assert (len(small.prompts), len(large.prompts)) == (1, 2)
    agent.run("Again.")
    assert len(small.prompts) == 2


def test_a_small_model_that_repeats_itself_is_replaced():
    pair = ModelPair(Scripted("Action: look()"), Scripted("Action: Finish[Large.]"))
    assert len(Agent(pair, TOOLS).run("Go.").steps) == 2


def test_small_picks_large_answers_and_usage_is_kept_apart(server, cli, monkeypatch):
    monkeypatch.setenv("LLM_SMALL_MODEL_ID", "tiny")
    server.script("Action: get_weather('Bern')", "Action: Finish[Eh.]", "Action: Finish[14°C.]")
    result = json.loads(cli("run", "Bern?", "--json")[1])
    assert [each["model"] for each in server.requests] == ["tiny", "tiny", "test-model"]
    assert result["answer"] == "14°C."
    totals = {name: usage["total_tokens"] for name, usage in result["usage_by_model"].items()}
    assert totals == {"tiny": 240, "test-model": 120}
