import pytest

from first_agent import Agent, ModelError, OpenAICompatibleClient, as_tool, needs_approval
from first_agent.events import Cited
from first_agent.functions.messages import NOBODY_TO_ASK
from first_agent.support.context import announce
from helpers import Scripted


def outer(make_agent, **options):
    model = Scripted('Action: helper(request="Go.")', "Action: Finish[Done.]")
    return Agent(model, [as_tool(make_agent, "helper", "Helps.")], **options).run("Ask it.")


def test_only_the_answer_is_seen_and_the_tokens_count(server):
    server.script("Thought: private\nAction: look()", "Action: Finish[Seen.]")
    result = outer(lambda: Agent(OpenAICompatibleClient.from_env(), {"look": lambda: "secret"}))
    assert (result.learnt, result.usage_by_model["test-model"].total_tokens) == (("Seen.",), 240)


def test_a_failure_is_an_observation():
    (seen,) = outer(lambda: Agent(Scripted(ModelError("down")), {})).steps[0].observations
    assert (seen.ok, seen.text) == (False, "Error: helper gave no answer: down")


def test_the_outer_agents_yes_does_not_approve_the_inner_agents_call():
    model = Scripted("Action: pay()", "Action: Finish[Over.]")
    outer(lambda: Agent(model, {"pay": needs_approval(lambda: "paid")}), approve=lambda _: True)
    assert NOBODY_TO_ASK.en in model.prompts[1]


def test_an_agent_that_calls_itself_is_stopped():
    made = []

    def make_agent():
        made.append(Scripted('Action: me(request="Go.")', "Action: Finish[Over.]"))
        return Agent(made[-1], tools)

    tools = {"me": as_tool(make_agent, "me", "")}
    assert make_agent().run("Go.").answer == "Over."
    assert (len(made[5].prompts), made[6].prompts, "5 levels" in made[5].prompts[1]) == (
        2,
        [],
        True,
    )


def test_the_inner_agents_sources_are_the_outer_ones_too():
    def search():
        announce(Cited("https://guide.example/1"))

    result = outer(lambda: Agent(Scripted("Action: search()", "Action: Finish[So.]"), [search]))
    assert result.sources == ("https://guide.example/1",)


def test_an_agent_in_place_of_its_function_is_refused_at_once():
    with pytest.raises(ValueError, match="no brackets"):
        as_tool(Agent(Scripted(), []), "helper", "Helps.")
