"""A stand-in that cuts a prompt as Ollama does: to half a window, with no error."""

import pytest

from first_agent import Agent, Limits, OpenAICompatibleClient
from helpers import DONE, delta, event, raw

LONG = "I have looked on every shelf. " * 800


def agent_on(server, window, tells=True, **options):
    def chat(handler):
        count = len(str(server.requests[-1]["messages"])) // 4
        usage = {"prompt_tokens": count if count < window else window // 2}
        last = event({"usage": usage, "system_fingerprint": "fp_ollama"})
        raw(
            delta(content=f"Action: Finish[{'Cut' if count >= window else 'Whole'}]") + last + DONE
        )(handler)

    server.script(chat)
    loaded = [
        {"name": "other", "context_length": 9},
        {"name": "test-model:latest", "context_length": window},
    ]
    server.weather = raw({"models": loaded}) if tells else raw(b"no", 404)  # it answers any GET
    return Agent(OpenAICompatibleClient.from_env(), {}, **options)


@pytest.mark.parametrize("tells", [True, False])
@pytest.mark.parametrize("limit", [None, 32_768])
def test_a_cut_is_noticed_on_the_first_reply_and_the_right_setting_is_named(server, tells, limit):
    result = agent_on(server, 4_096, tells, limits=Limits(context_tokens=limit)).run(LONG)
    assert (result.answer, len(server.requests)) == (None, 1)
    assert "OLLAMA_CONTEXT_LENGTH" in result.error and "LLM_CONTEXT" not in result.error


def test_a_larger_window_is_used(server):
    agent = agent_on(server, 32_768)
    assert [agent.run(LONG).answer for _ in range(2)] == ["Whole"] * 2
    assert len(server.requests) == 2


def test_a_long_conversation_that_was_cut_is_summarised_and_asked_again(server):
    agent = agent_on(server, 4_096)
    agent.prompt_history += ["User request: " + "Well. " * 99, "Action: Finish[So.]"] * 50
    assert agent.run("And?").answer == "Whole"


def test_once_the_window_is_known_a_long_message_is_not_sent(server):
    agent = agent_on(server, 4_096)
    agent.run("Hi")
    assert "OLLAMA_CONTEXT_LENGTH" in agent.run(LONG).error
    assert len(server.requests) == 1
