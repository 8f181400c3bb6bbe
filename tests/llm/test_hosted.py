"""What hosted models and relays demand under function calling."""

import json
import socket
import threading

import pytest

from first_agent import Agent, Limits, OpenAICompatibleClient, function_calling
from helpers import calls, fails, says

TOOLS = {"look": lambda n=0: f"seen {n}"}


def agent(tools=TOOLS, **options):
    return Agent(function_calling(OpenAICompatibleClient.from_env()), tools, **options)


def steps_sent(server):
    return [each for each in server.requests[-1]["messages"] if each.get("tool_calls")]


def test_a_long_turn_loses_its_reasoning_but_not_its_signatures(server):
    signed = {"type": "reasoning.encrypted", "data": "c2ln", "index": 1}
    details = [{"type": "reasoning.text", "text": "Hmm. " * 900, "index": 0}, signed]
    server.script(
        *(calls(("look", {"n": n}), reasoning_details=details) for n in range(4)), "Done."
    )
    assert agent(limits=Limits(context_tokens=4_000)).run("Go.").answer == "Done."
    assert [each["reasoning_details"] for each in steps_sent(server)] == [[signed]] * 4


@pytest.mark.parametrize(
    ("complaint", "wanted"),
    [
        ("reasoning_content is missing", '"reasoning_content": " "'),
        ("missing a thought_signature", "skip_thought_signature_validator"),
        ("text content blocks must be non-empty", '"content": null'),
    ],
)
def test_a_complaint_about_a_step_is_given_way_to(server, complaint, wanted):
    server.script(calls(("look", {}), reasoning_content=""), fails(400, complaint), "Done.")
    assert agent().run("Go.").answer == "Done."
    assert wanted in json.dumps(steps_sent(server))


def test_a_definition_has_items_for_a_tuple_and_each_note_beside_its_parameter(server):
    def route(stops: list[tuple[str, float]], pace: int = 1):
        """Plan a route.

        Args:
            stops (list): Each name,
                with its hours.
            pace: From 1 to 3.

        Returns:
            The plan.
        """

    agent([route]).run("Go.")
    sent = server.requests[0]["tools"][0]["function"]
    stops, pace = sent["parameters"]["properties"].values()
    assert sent["description"] == "Plan a route. Returns: The plan."
    assert (stops["description"], pace["description"]) == (
        "Each name, with its hours.",
        "From 1 to 3.",
    )
    assert stops["items"]["items"] == {"anyOf": [{"type": "string"}, {"type": "number"}]}


def test_a_persona_keeps_every_paragraph(server):
    persona = "You are a clerk.\n\nAction: refund(order) only with a receipt."
    agent(system_prompt=persona).run("Hi")
    system = server.requests[0]["messages"][0]["content"]
    assert system.startswith(persona) and "Finish[" not in system and "Thought:" not in system


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (says("", "content_filter: PROHIBITED_CONTENT"), "moderation"),
        (fails(503, "No channel", code="model_not_found"), "LLM_MODEL_ID"),
        (fails(400, "tools with reasoning_effort are not supported"), "--protocol text"),
    ],
)
def test_the_advice_fits_the_cause(server, monkeypatch, reply, advice):
    monkeypatch.setenv("LLM_EXTRA_BODY", '{"reasoning_effort": "none"}')
    server.script(reply)
    assert advice in agent().run("Go.").error


def test_a_server_that_says_nothing_is_hung_up_on(server):
    closed = threading.Event()

    def silent(handler):
        handler.connection.settimeout(20)
        if handler.connection.recv(1, socket.MSG_PEEK) == b"":
            closed.set()

    server.script(silent)
    llm = OpenAICompatibleClient.from_env()
    assert Agent(llm, {}, limits=Limits(seconds=0.5)).run("Go.").status == "limit"
    assert closed.wait(15)


@pytest.mark.parametrize(("shared_lines", "is_a_step"), [(1, False), (2, True)])
def test_a_wrappers_prompt_is_an_edit_if_it_keeps_two_lines(server, shared_lines, is_a_step):
    class Wrapper(OpenAICompatibleClient):
        def generate(self, prompt, system_prompt):
            kept = [line for line in system_prompt.splitlines() if line][:shared_lines]
            return super().generate(prompt, "\n".join([*kept, "Be brief."]))

    Agent(Wrapper.from_env(), TOOLS).run("Go.")
    assert (len(server.requests[0]["messages"]) > 2) == is_a_step  # a step is sent the example
