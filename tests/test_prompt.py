"""What is sent before a request: short by default, and the same whatever the tools."""

import pytest

from first_agent import AVAILABLE_TOOLS, Agent, OpenAICompatibleClient, parse_action


def to_miles(kilometres: float) -> float:
    """Convert kilometres to miles."""


def sent(server, tools, request="Hello", **options):
    Agent(OpenAICompatibleClient.from_env(), tools, **options).run(request)
    return [message["content"] for message in server.requests[-1]["messages"]]


@pytest.mark.parametrize("request_text", ["Hello", "你好"])
def test_a_tool_adds_its_line_and_nothing_else(server, request_text):
    two = "\n".join(sent(server, AVAILABLE_TOOLS, request_text)).splitlines()
    three = "\n".join(
        sent(server, [*AVAILABLE_TOOLS.values(), to_miles], request_text)
    ).splitlines()
    three.remove("- to_miles(kilometres: float): Convert kilometres to miles.")
    assert three == two
    assert len("".join(sent(server, [to_miles], request_text))) <= 2_500


@pytest.mark.parametrize("request_text", ["Hello", "你好"])
def test_the_example_is_two_chained_calls_and_an_answer_in_the_protocol(server, request_text):
    _, *turns, _ = sent(server, [to_miles], request_text)
    tools = {"find_song": lambda title: 0, "get_album": lambda album_id: 0}
    steps = [parse_action(reply, tools) for reply in turns[1::2]]
    assert [step.text for step in steps] == turns[1::2]
    assert [len(step.actions) for step in steps] == [1, 1, 0]
    assert turns[2].startswith(f"{turns[0]}\n{turns[1]}\nObservation: ")


def test_no_example_is_sent_without_tools_or_when_none_is_wanted(server):
    assert len(sent(server, {})) == len(sent(server, [to_miles], examples=lambda tools: [])) == 2
