"""Reasoning is never run, and never shown as the answer."""

import pytest

from first_agent import Agent, OpenAICompatibleClient, function_calling
from first_agent.llm import stream
from helpers import calls, delta, fails, forever, says

FINISH, CALL = "Action: Finish[Done.]", 'Action: look(at="real")'
DRAFT = 'Thought: So.\nAction: look(at="draft")\nObservation: a shelf.\n'
TAGS = [
    ("<think>", "</think>"),
    ("<seed:think>", "</seed:think>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<thought>", "</thought>"),
    ("<|channel>thought\n", "<channel|>"),
    ("", "</think>"),
]


def run(server, *replies, native=False, tools=None):
    server.script(*replies)
    llm = OpenAICompatibleClient.from_env()
    return Agent(function_calling(llm) if native else llm, tools or {"look": lambda at: at}).run(
        "Go."
    )


@pytest.mark.parametrize(("opens", "closes"), TAGS)
@pytest.mark.parametrize("length", [0, 900])
def test_a_draft_is_not_run_however_long_the_reasoning(server, opens, closes, length):
    reply = f"{opens}{DRAFT}{'Or is it the other? ' * length}\n{closes}\n{CALL}"
    assert run(server, reply, FINISH).learnt == ("real",)


@pytest.mark.parametrize(("opens", "closes"), TAGS[:-1])
def test_reasoning_is_no_part_of_a_plain_answer(server, opens, closes):
    assert run(server, f"{opens}A greeting.{closes}Hello!", native=True).answer == "Hello!"


def test_a_model_that_has_shown_that_it_does_not_reason_is_stopped_at_its_first_invention(
    server, monkeypatch
):
    monkeypatch.setattr(stream, "_PATIENT_SECONDS", -1)
    invents = says('Action: look(at="b")\nObservation: a story\n' + "that goes on. " * 50)
    assert len(run(server, CALL, invents, FINISH).steps[1].reply.text) < 60
    assert len(run(server, invents, FINISH).steps[0].reply.text) > 700


def test_a_reply_that_repeats_one_sentence_is_cut_and_is_no_answer(server):
    first, second = run(server, forever(delta(content="It is very nice. " * 9), 0), FINISH).steps
    assert (first.answer, first.prose, second.answer) == (None, None, "Done.")
    assert len(first.reply.text) < 5_000


def test_a_step_that_the_server_filed_under_reasoning_is_used(server):
    result = run(server, says("", reasoning=f"Thought: So.\n{CALL}"), says("", reasoning=FINISH))
    assert (result.learnt, result.answer) == (("real",), "Done.")


def test_real_reasoning_with_no_reply_after_it_is_asked_about(server):
    result = run(server, says("", reasoning=f"Perhaps this:\n{CALL}"), FINISH)
    assert (result.learnt, result.answer) == ((), "Done.")


def test_an_answer_filed_under_reasoning_twice_is_used(server):
    assert run(server, says("", reasoning="Hello!"), native=True).answer == "Hello!"


@pytest.mark.parametrize(
    "reply", [says("", "length", reasoning="Hm."), says("<think>Hm.", "length")]
)
def test_reasoning_that_uses_up_the_reply_is_named_at_once(server, reply):
    assert "reasoning" in run(server, reply).error
    assert len(server.requests) == 1


def test_a_template_with_no_system_role_gets_it_in_the_first_message(server):
    assert run(server, fails(400, "System role not supported"), CALL, FINISH).answer == "Done."
    first, *later = (each["messages"] for each in server.requests)
    assert [each[0]["role"] for each in later] == ["user", "user"]
    assert later[0][0]["content"] == f"{first[0]['content']}\n\n{first[1]['content']}"


def test_a_server_that_wants_the_reasoning_key_gets_it(server):
    wants = fails(400, "The `reasoning_content` must be passed back.")
    assert run(server, calls(("look", {"at": "a"})), wants, "Done.", native=True).answer == "Done."
    assert server.requests[-1]["messages"][2]["reasoning_content"] == " "


def test_a_call_that_the_server_could_not_take_is_read_as_a_reply(server):
    attempt = '{"name": "look", "arguments": {"at": "real"}}'
    refusal = fails(400, "no tools", code="tool_use_failed", failed_generation=attempt)
    assert run(server, refusal, FINISH).learnt == ("real",)


@pytest.mark.parametrize("kind", ["allowed", "model", "prompt"])
def test_an_overflow_in_other_words(server, kind):
    assert "LLM_CONTEXT_TOKENS" in run(server, fails(400, f"over the maximum {kind} length")).error


def test_a_chinese_tool_name_travels_as_ascii_under_function_calling(server):
    def call_it(handler):
        calls((server.requests[0]["tools"][0]["function"]["name"], {}))(handler)

    assert run(server, call_it, "Done.", native=True, tools={"查库存": lambda: 7}).learnt == ("7",)
    assert server.requests[1]["messages"][2]["tool_calls"][0]["function"]["name"].isascii()


def test_the_box_of_glm_is_no_part_of_the_answer(server):
    assert (
        run(server, "Action: Finish[It is <|begin_of_box|>86<|end_of_box|>.]").answer == "It is 86."
    )
