import pytest

from first_agent import Agent, ModelError
from first_agent.cli.arguments import parse
from first_agent.cli.build import build_agent
from first_agent.events import Notice
from first_agent.extras.budget import ContextBudget, estimate_tokens
from first_agent.support.errors import ContextOverflow
from first_agent.support.settings import Settings, load_settings
from helpers import DONE, Scripted, delta, event, raw

LOOK, FINISH = "Action: look()", "Action: Finish[Done.]"


def agent_with(model, summariser, limit=600, result="seen " * 30, steps=8):
    budget = ContextBudget(summariser, limit, lambda: "preamble")
    heard = []
    listeners = [budget.listen, lambda each: isinstance(each, Notice) and heard.append(each.text)]
    return Agent(model, {"look": lambda: result}, steps, budget=budget, listeners=listeners), heard


@pytest.mark.parametrize("summary", ["Things were seen.", ModelError("down"), ""])
def test_a_long_chat_stays_inside_and_keeps_what_the_user_said(summary):
    model, summariser = Scripted(*[LOOK, FINISH] * 61), Scripted(summary)
    agent, heard = agent_with(model, summariser)
    agent.run("My budget is 300.50 euros. Where to?")
    for number in range(60):
        assert agent.run(f"I saw thing {number}. What about place {number}?").answer == "Done."
        assert f"User request: I saw thing {number}." in model.prompts[-1]
    assert max(map(estimate_tokens, model.prompts + summariser.prompts)) < 600
    assert "My budget is 300.50 euros." in model.prompts[-1]
    assert "(Date: " in model.prompts[-1]
    assert ("Summarised" if summary == "Things were seen." else "dropped") in heard[-1]


def test_one_long_run_keeps_its_request_first_and_whole_steps():
    agent, _ = agent_with(Scripted(LOOK), Scripted("So far."), steps=30)
    agent.run("Keep looking.")
    request, _, summary, *steps = agent.prompt_history
    assert (request, summary) == (
        "User request: Keep looking.",
        "Summary of earlier steps: So far.",
    )
    assert set(steps[::2]) == {LOOK}


def test_one_huge_result_is_shortened():
    model = Scripted(LOOK, FINISH)
    agent, _ = agent_with(model, Scripted("x"), result="字" * 3_000)
    assert agent.run("Look.").answer == "Done."
    assert 200 < estimate_tokens(model.prompts[1]) < 600


def test_a_message_that_cannot_fit_is_refused_and_the_chat_goes_on():
    model = Scripted(FINISH)
    agent, _ = agent_with(model, Scripted("Earlier."))
    assert "LLM_CONTEXT_TOKENS" in agent.run("word " * 2_000).error
    assert model.prompts == []
    assert agent.run("Short.").answer == "Done."


def test_reported_overflow_compacts_and_retries():
    model = Scripted(*[LOOK] * 5, ContextOverflow("too long"), FINISH)
    agent, _ = agent_with(model, Scripted("So far."), limit=30_000)
    assert agent.run("Look.").answer == "Done."
    assert len(model.prompts[-1]) < 0.7 * len(model.prompts[-2])


def test_endless_overflow_ends_as_an_error():
    agent, _ = agent_with(Scripted(LOOK, LOOK, ContextOverflow("too long")), Scripted("x"), 30_000)
    assert agent.run("Look.").status == "error"


@pytest.mark.parametrize(
    ("values", "limit"),
    [
        ({"LLM_BASE_URL": "http://localhost:11434/v1"}, 4_096),
        ({"LLM_BASE_URL": "https://hosted.example/v1"}, 32_768),
        ({"LLM_BASE_URL": "http://localhost:11434/v1", "LLM_CONTEXT_TOKENS": "9000"}, 9_000),
    ],
)
def test_the_default_limit(values, limit):
    assert (
        build_agent(Settings({"LLM_MODEL_ID": "m", **values}), parse(["run"])).budget.limit == limit
    )


def test_ollama_is_known_on_any_port_and_its_cutting_is_noticed(server):
    usage = event({"usage": {"prompt_tokens": 90}, "system_fingerprint": "fp_ollama"})
    server.script(raw(delta(content=FINISH) + usage + DONE))
    agent, heard = build_agent(load_settings(), parse(["run"])), []
    agent.listeners.append(heard.append)
    agent.run("One.")
    agent.run("Two.")
    assert agent.budget.limit == 4_096
    assert any(isinstance(each, Notice) and "cutting" in each.text for each in heard)


@pytest.mark.parametrize(
    "said",
    ["Write to a.b@example.com", "See https://example.com/a?b=1", "我对花生过敏，去哪里吃？"],
)
def test_the_users_words_survive_as_written(said):
    model = Scripted("Action: Finish[" + "Words. " * 40 + "]")
    agent, heard = agent_with(model, Scripted("Nothing."))
    for request in (said, *(f"What of place {letter}?" for letter in "abcdefghijklmnopqrst")):
        agent.run(request)
    assert heard
    assert f"{said}\n" in model.prompts[-1]
