"""The ways of llama.cpp, LiteLLM, Ollama and OpenAI."""

import pytest

from first_agent import Agent, ModelError, OpenAICompatibleClient, function_calling
from first_agent.llm import client as client_module
from first_agent.llm import messages as say
from first_agent.repair.messages import SERVER_COULD_NOT_READ
from first_agent.support.errors import ContextOverflow
from first_agent.support.network import retry_after
from helpers import DONE, delta, event, fails, forever, raw

TOOLS = {"half": lambda number: number / 2}


def client(server, *replies, **options):
    server.script(*replies)
    return OpenAICompatibleClient.from_env(**options)


@pytest.mark.parametrize(
    ("reply", "fix"),
    [
        (fails(404, "model 'qwen3:4b' not found"), "ollama pull qwen3:4b"),
        (fails(500, "model requires more system memory (5 GiB)"), say.FIX_MEMORY.en),
        (fails(400, "No connected db."), say.FIX_KEY.en),
        (fails(429, "Request too large for m on tokens per min"), say.FIX_TOO_LARGE.en),
        (fails(400, "max_tokens must be at most 100"), say.FIX_URL_OR_MODEL.en),
    ],
)
def test_what_a_retry_cannot_mend_gets_its_fix_at_once(server, reply, fix):
    with pytest.raises(ModelError) as error:
        client(server, reply, extra_body={"max_tokens": 500}).generate("p", "s")
    assert str(error.value).endswith(fix) and len(server.requests) == 1


def test_a_cap_moves_to_the_name_that_the_server_knows(server):
    refusal = fails(400, "Unsupported parameter: 'max_tokens'.", param="max_tokens")
    client(server, refusal, "Hi", extra_body={"max_tokens": 500}).generate("p", "s")
    assert [each.get("max_completion_tokens") for each in server.requests] == [None, 500]


def test_a_model_that_is_loading_is_waited_for(server, monkeypatch):
    monkeypatch.setattr(client_module, "FIRST_PAUSE_SECONDS", 0.01)
    assert client(server, *[fails(503, "Loading model")] * 9, "Hi").generate("p", "s") == "Hi"


def test_an_overflow_gives_its_window_and_a_proxy_its_pause(server):
    with pytest.raises(ContextOverflow) as error:
        client(server, fails(400, "exceeds the context size", n_ctx=2048)).generate("p", "s")
    assert (error.value.window, retry_after({"llm_provider-retry-after": "3"})) == (2048, 3)


@pytest.mark.parametrize("takes_tools", [True, False])
def test_tools_that_the_template_leaves_out_are_noticed(server, takes_tools):
    server.weather = raw({"chat_template_caps": {"supports_tools": takes_tools}})
    reply = raw(delta("stop", content="Four.") + DONE, headers={"Server": "llama.cpp"})
    result = Agent(function_calling(client(server, reply)), TOOLS).run("Half of 8?")
    assert (result.answer or result.error) == ("Four." if takes_tools else say.TOOLS_DROPPED.en)


UNREAD = 'Failed to parse input at pos 3: {"name": "half", "50 per day"'


@pytest.mark.parametrize(
    "reply", [fails(500, UNREAD), raw(delta(content="<") + event({"error": {"message": UNREAD}}))]
)
def test_a_call_that_the_server_cannot_parse_is_a_bad_reply(server, reply):
    result = Agent(function_calling(client(server, reply, "Four.")), TOOLS).run("Half of 8?")
    assert (result.steps[0].problem, result.answer) == (SERVER_COULD_NOT_READ.en, "Four.")


@pytest.mark.parametrize("call", ["half(number=8)  # as asked", "half(number=8) / 2", "half 8"])
def test_invented_observations_are_counted_whatever_the_call(server, call):
    endless = forever(delta(content=f"Action: {call}\nObservation: 4\n\nHmm, not that.\n"), 0.001)
    assert client(server, endless).generate("p", "s").count("Observation") <= 7


@pytest.mark.parametrize("start", ['Action: save(text="""', "Action: Finish[A trace:"])
def test_observations_inside_a_value_or_an_answer_are_text(server, start):
    text = start + "\nAction: a()\nObservation: b" * 60
    assert client(server, text).generate("p", "s") == text
