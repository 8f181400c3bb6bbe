"""The same agent under the text protocol and under native function calling."""

import json

import pytest

from first_agent import run_typed
from first_agent.cli.arguments import parse
from first_agent.cli.build import build_agent
from first_agent.events import Action
from first_agent.support.settings import load_settings
from helpers import DONE, calls, delta, fails, raw, says


def add(a: int, b: int = 1) -> int:
    """Add two numbers."""
    return a + b


def explode() -> str:
    raise RuntimeError("boom")


def agent_for(native, flags=(), tools=None):
    tools = {"add": add, "explode": explode} if tools is None else tools
    return build_agent(
        load_settings(), parse(["run", "--protocol", "native" if native else "text", *flags]), tools
    )


@pytest.fixture(params=[False, True], ids=["text", "native"])
def run(request, server):
    """Each turn is a list of calls, an answer, or a ready reply."""

    def written(turn):
        if isinstance(turn, str):
            return turn if request.param else f"Action: Finish[{turn}]"
        if not isinstance(turn, list):
            return turn
        text = "\n".join(f"Action: {Action(*call)}" for call in turn)
        return calls(*turn) if request.param else text

    def go(*turns, flags=()):
        server.script(*map(written, turns))
        agent = agent_for(request.param, flags)
        return agent, agent.run("Add.")

    return go


def test_a_call_then_an_answer(run, server):
    agent, result = run([("add", {"a": "2", "b": 3})], "Five.")
    assert (result.answer, result.usage.total_tokens) == ("Five.", 240)
    assert agent.prompt_history[2] == "Observation: 5"
    assert server.requests[1]["messages"][-1]["content"].endswith("5")


def test_several_calls_come_back_in_order(run):
    _, result = run([("add", {"a": 1}), ("add", {"a": 5})], "Done.")
    assert [each.text for each in result.steps[0].observations] == ["2", "6"]


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (("subtract", {}), "The nearest names are: add"),
        (("add", {}), "a is missing"),
        (("add", {"a": "many"}), "a must be int"),
        (("explode", {}), "RuntimeError: boom"),
    ],
)
def test_a_mistake_goes_back_to_the_model(run, server, call, told):
    _, result = run([call], "Sorry.")
    assert result.answer == "Sorry."
    assert told in server.requests[1]["messages"][-1]["content"]


def test_the_step_limit(run):
    _, result = run([("add", {"a": 1})], flags=["--max-steps=2"])
    assert (result.status, result.learnt) == ("max_steps", ("2",))


def test_a_reply_cut_by_the_token_limit_is_not_the_answer(run, server):
    _, result = run(says("Action: Finish[Half", "length"), "Whole.")
    assert result.answer == "Whole."
    assert "Half" not in json.dumps(server.requests[1])


def test_a_second_request_carries_on(run, server):
    agent, _ = run("First.")
    agent.run("Again.")
    sent = json.dumps(server.requests[1]["messages"][-3:])
    assert sent.index("Add.") < sent.index("First.") < sent.index("Again.")


def test_the_budget_keeps_calls_with_their_results(run, server, monkeypatch):
    monkeypatch.setenv("LLM_CONTEXT_TOKENS", "900")
    agent, _ = run(
        [("add", {"a": 1}), ("add", {"a": 2})], flags=["--max-steps=25", "--examples=none"]
    )
    assert len(agent.prompt_history) < 50
    for request in server.requests:
        messages = request["messages"]
        asked = [call["id"] for each in messages for call in each.get("tool_calls", ())]
        assert asked == [each["tool_call_id"] for each in messages if each["role"] == "tool"]
        assert sum(len(each["content"]) for each in messages) < 900 * 3


def test_native_sends_schemas_and_returns_reasoning_and_ids(server):
    details = [{"type": "reasoning.encrypted", "data": "x"}]
    server.script(calls(("add", {"a": 1}), reasoning_content="hm", reasoning_details=details), "2")
    agent_for(native=True).run("Add.")
    first, second = server.requests
    assert first["tools"][0]["function"] == {
        "name": "add",
        "description": "Add two numbers.",
        "parameters": {
            "type": "object",
            "properties": {"a": {"type": "integer"}, "b": {"type": "integer", "default": 1}},
            "required": ["a"],
        },
    }
    assert "Thought" not in first["messages"][0]["content"]
    assistant, result = second["messages"][2:]
    assert (assistant["reasoning_content"], assistant["reasoning_details"]) == ("hm", details)
    assert result == {"role": "tool", "tool_call_id": "id0", "content": "2"}


def test_native_mends_missing_ids_and_never_sends_broken_json_back(server):
    call = {"id": "", "function": {"name": "add", "arguments": '{"a": '}, "extra_content": {"s": 1}}
    server.script(raw(delta("stop", tool_calls=[call]) + DONE), "Sorry.")
    agent_for(native=True).run("Add.")
    assistant, result = server.requests[1]["messages"][2:]
    (sent,) = assistant["tool_calls"]
    assert (sent["function"]["arguments"], sent["extra_content"]) == ("{}", {"s": 1})
    assert sent["id"] == result["tool_call_id"] != ""
    assert "not a JSON object" in result["content"]


def test_a_native_answer_never_passes_through_the_regex(server):
    server.script("Action: Finish[]")
    assert agent_for(native=True).run("Quote it.").answer == "Action: Finish[]"


@pytest.mark.parametrize(
    "written",
    [
        'I will call it: [{"function": "add", "arguments": {"a": 1}}]',
        'I need the sum. {"name": "add", "arguments": {"a": 1}}',
        "I need the sum.\nadd(a=1)\nThen I can answer.",
        "Let me call add(a=1).",
        "Action: add(a=1)",
    ],
)
def test_a_call_written_as_text_is_asked_for_again_and_is_never_the_answer(server, written):
    server.script(written)
    result = agent_for(native=True).run("Add one.")
    said, told = server.requests[1]["messages"][-2:]
    assert (said["content"], "nothing was run" in told["content"]) == (written, True)
    assert (result.status, result.answer, result.learnt) == ("max_steps", None, ())


def test_a_call_that_is_mentioned_in_passing_stands_if_repeated(server):
    server.script(written := "You can write add(a=1) to get a sum.")
    result = agent_for(native=True).run("How do I add?")
    assert (result.answer, len(result.steps)) == (written, 2)


def test_json_that_only_names_a_tool_stands_if_repeated(server):
    server.script('{"tool": "add", "result": 3}')
    assert agent_for(native=True).run("Report in JSON.").answer == '{"tool": "add", "result": 3}'


def test_a_server_without_tools_points_to_the_text_protocol(server):
    server.script(fails(400, "library/tiny does not support tools"))
    assert "--protocol text" in agent_for(native=True).run("Add.").error


def test_native_sends_prompt_history_as_it_was_edited(server):
    server.script(calls(("add", {"a": 1}), ("add", {"a": 2})), "Done.")
    agent = agent_for(native=True)
    agent.run("Add.")
    agent.prompt_history[2:4] = ["Observation: ninety"]
    agent.prompt_history.append("Note: be brief.")
    agent.run("Again.")
    sent = [(each["role"], each["content"]) for each in server.requests[-1]["messages"][3:]]
    assert sent == [
        ("tool", "ninety"),
        ("tool", ""),
        ("assistant", "Done."),
        ("user", "Note: be brief.\nAgain."),
    ]
    agent.prompt_history.clear()
    agent.run("Afresh.")
    assert "Add." not in json.dumps(server.requests[-1]["messages"])


def test_empty_reasoning_goes_back_and_a_signed_block_goes_back_whole(server):
    block = {"type": "reasoning.text", "index": 0}
    pieces = [{**block, "text": "a"}, {**block, "text": "b"}, {**block, "signature": "s"}]
    server.script(calls(("add", {"a": 1}), reasoning_content="", reasoning_details=pieces), "2")
    agent_for(native=True).run("Add.")
    sent = server.requests[1]["messages"][2]
    assert sent["reasoning_content"] == ""
    assert sent["reasoning_details"] == [{**block, "text": "ab", "signature": "s"}]


def test_a_model_that_needs_reasoning_off_names_the_setting(server):
    server.script(fails(400, "Function tools are not supported", param="reasoning_effort"))
    assert 'LLM_EXTRA_BODY={"reasoning_effort"' in agent_for(native=True).run("Add.").error


def apply(function: str, arguments: dict) -> str:
    return f"{function} of {arguments}"


@pytest.mark.parametrize(
    ("name", "given", "told"),
    [
        ("add", {"function": "add", "arguments": {"a": 2, "b": 3}}, "5"),
        ("add", {"args": {"a": 2}, "name": "add"}, "3"),
        ("add", {"function": "explode", "arguments": {"a": 2}}, "Error: There is no argument"),
        ("apply", {"function": "apply", "arguments": {"a": 2}}, "apply of {'a': 2}"),
    ],
)
def test_a_whole_call_in_place_of_its_arguments_is_unwrapped(server, name, given, told):
    server.script(calls((name, given)), "Done.")
    agent_for(native=True, tools={"add": add, "apply": apply}).run("Add.")
    assert server.requests[1]["messages"][-1]["content"].startswith(told)


@pytest.mark.parametrize("tools", [{"add": add}, {}])
def test_native_ends_its_prompt_with_call_first_only_if_there_are_tools(server, tools):
    server.script("Hello.")
    agent_for(native=True, tools=tools).run("Hello.")
    assert server.requests[0]["messages"][0]["content"].endswith("its result.") == bool(tools)


@pytest.mark.parametrize("written", ["Finish[[3, 4]]", "Action: Finish[[3, 4]]", "[3, 4]"])
def test_a_typed_answer_may_come_inside_the_finish_that_we_ask_for(server, written):
    server.script(written)
    assert run_typed(agent_for(native=True), "Which numbers?", list[int]) == [3, 4]
