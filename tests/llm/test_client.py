import email.utils
import json
import socket
import time
from dataclasses import replace
from pathlib import Path

import pytest

from first_agent import Agent, ModelError, OpenAICompatibleClient
from first_agent.events import Notice, Prompt, Spent, Usage
from first_agent.support import network
from first_agent.support.context import running
from first_agent.support.errors import ContextOverflow
from helpers import DONE, delta, event, fails, forever, hangs, raw, says

KEY = "sk-client-0123456789"


@pytest.fixture
def heard():
    events = []
    with running(listener=events.append):
        yield events


def client(server, *replies, key=KEY, **options):
    server.script(*replies)
    return OpenAICompatibleClient("m", key, f"{server.url}/v1/", **options)


def test_a_request_and_a_reused_connection(server, heard):
    model = client(server, "Hi", temperature=0, extra_body={"thinking": {"type": "disabled"}})
    assert [model.generate("p", "s") for _ in range(3)] == ["Hi"] * 3
    assert server.requests[0] == {
        "model": "m",
        "messages": [{"role": "system", "content": "s"}, {"role": "user", "content": "p"}],
        "stream": True,
        "stream_options": {"include_usage": True},
        "temperature": 0,
        "thinking": {"type": "disabled"},
    }
    assert server.headers[0]["Authorization"] == f"Bearer {KEY}"
    assert len(server.ports) == 1
    assert Spent("m", Usage(100, 20, 120)) in heard


def test_a_local_server_needs_no_key_and_no_proxy(server, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "http://127.0.0.1:9")
    assert client(server, "Hi", key=None).generate("p", "s") == "Hi"
    assert "Authorization" not in server.headers[0]


def test_even_a_short_key_is_hidden_when_the_server_echoes_it(server):
    with pytest.raises(ModelError) as failure:
        client(server, fails(401, "Wrong: sk-123"), key="sk-123").generate("p", "s")
    assert "sk-123" not in str(failure.value)


def test_an_unusable_key_is_refused_without_being_shown():
    with pytest.raises(ValueError, match="api_key") as refusal:
        OpenAICompatibleClient("m", "“sk-0123456789”")
    assert "0123" not in str(refusal.value)


TEXT = "故宫\u2028公园"
WHOLE = {"choices": [{"message": {"content": TEXT, "reasoning": "hm"}, "finish_reason": "stop"}]}


@pytest.mark.parametrize(
    "body",
    [
        delta(reasoning_content="hm") + delta(content=TEXT) + delta("stop"),
        (b": hi\n\n" + delta(reasoning="hm") + delta(content=TEXT) + DONE).replace(b"\n", b"\r\n"),
        event({"choices": None}) + event({"choices": [{"delta": None}]}) + event(WHOLE),
        b"\n\n" + json.dumps(WHOLE, indent=2).encode(),
        b"".join(
            b"data: " + line + b"\n" for line in json.dumps(WHOLE, indent=0).encode().split(b"\n")
        ),
    ],
    ids=["no DONE", "CRLF", "nulls", "plain JSON", "event of several lines"],
)
def test_awkward_bodies_read_alike(server, body):
    reply = client(server, raw(body)).complete(Prompt("s", "p"))
    assert (reply.text, reply.reasoning, reply.complete) == (TEXT, "hm", True)


def test_an_emoji_split_between_events_is_whole(server):
    halves = (
        b'data: {"choices":[{"delta":{"content":"\\%b"}}]}\n\n' % h for h in (b"ud83d", b"ude00")
    )
    assert client(server, raw(b"".join(halves) + DONE)).generate("p", "s") == "😀"


def test_the_last_usage_counts(server, heard):
    usage = {"prompt_tokens": 9, "completion_tokens": 2, "prompt_cache_hit_tokens": 4}
    body = event({"usage": {"prompt_tokens": 1}}) + delta("stop") + event({"usage": usage})
    client(server, raw(body)).generate("p", "s")
    assert heard[-1].usage == Usage(9, 2, 11, 4)


@pytest.mark.parametrize(
    "pieces",
    [
        [(0, "x", "f", '{"a"'), (1, "y", "g", "{}"), (0, "", "", ": 1}")],
        [(None, "x", "f", '{"a": 1}'), (None, "y", "g", "{}")],
        [(0, "x", "f", '{"a": 1}'), (0, "y", "g", "{}")],
    ],
    ids=["interleaved", "no index", "one index for all"],
)
def test_tool_call_pieces_are_joined(server, pieces):
    body = b"".join(
        delta(tool_calls=[{"index": at, "id": id, "function": {"name": name, "arguments": text}}])
        for at, id, name, text in pieces
    )
    reply = client(server, raw(body + DONE)).complete(Prompt("s", "p", by_function_calling=True))
    assert [(call["id"], *call["function"].values()) for call in reply.message["tool_calls"]] == [
        ("x", "f", '{"a": 1}'),
        ("y", "g", "{}"),
    ]


@pytest.mark.parametrize(
    "fault",
    [
        fails(429, "slow down"),
        fails(429, "Allocated quota exceeded", code="insufficient_quota"),
        raw(b"<html>Bad gateway</html>", 502),
        raw(delta(content="Half")),
        raw(delta(content="Half") + b"data: {broken\n\n" + delta("stop") + DONE),
        raw(delta(content="Half") + event({"error": {"message": "overloaded"}}) + DONE),
        raw({"error": {"code": 503, "message": "busy"}}),
        lambda handler: handler.connection.shutdown(socket.SHUT_RDWR),
    ],
)
def test_a_temporary_fault_is_retried_in_view(server, heard, fault):
    assert client(server, fault, "Whole").generate("p", "s") == "Whole"
    assert sum(isinstance(each, Notice) for each in heard) == 1


def test_retries_back_off_obey_retry_after_and_end(server, monkeypatch):
    pauses = []
    monkeypatch.setattr(network.background, "pause", pauses.append)
    with pytest.raises(ModelError, match="500"):
        client(server, fails(429, "wait", {"Retry-After": 7}), fails(500, "x")).generate("p", "s")
    assert (pauses, len(server.requests)) == ([7, 0.02, 0.04], 4)


def test_retry_after_may_be_a_date_or_nonsense():
    date = email.utils.formatdate(time.time() + 10_000, usegmt=True)
    assert network.retry_after({"Retry-After": date}) == pytest.approx(10_000, abs=100)
    assert network.retry_after({"Retry-After": "soon"}) is None


@pytest.mark.parametrize(
    ("fault", "fix"),
    [
        (fails(401, f"Bad key {KEY}, or ****6789"), "LLM_API_KEY"),
        (raw([{"error": {"message": "API key not valid"}}], 400), "LLM_API_KEY"),
        (fails(429, "Quota", type="insufficient_quota"), "credit"),
        (fails(429, "x", code="1113"), "credit"),
        (fails(402, "Pay"), "credit"),
        (raw({"code": 30001, "message": "account balance is insufficient"}, 403), "credit"),
        (fails(429, "wait", {"Retry-After": 9999}), "9999 s"),
        (fails(404, "No such model"), "LLM_MODEL_ID"),
        (fails(400, "See help.aliyun.com", code="data_inspection_failed"), "moderation"),
        (raw({"error": "Unexpected endpoint"}), "LLM_BASE_URL"),
        (raw(b"<!doctype html>"), "LLM_BASE_URL"),
        (raw(delta("length") + event({"error": {"code": 400, "message": "Limit"}})), "Limit"),
    ],
)
def test_a_lasting_fault_is_not_retried_and_names_the_fix(server, fault, fix):
    with pytest.raises(ModelError, match=fix) as failure:
        client(server, fault).generate("p", "s")
    assert len(server.requests) == 1
    assert "6789" not in str(failure.value)


@pytest.mark.parametrize(
    "message",
    ["maximum context length is 8", "Range of input length", "exceeded model token limit"],
)
def test_overflow_is_told_apart(server, message):
    with pytest.raises(ContextOverflow):
        client(server, fails(400, message)).generate("p", "s")


def test_rejected_fields_are_dropped_for_good(server):
    first, second = fails(400, "x", param="stream_options"), fails(400, "invalid temperature")
    model = client(server, first, second, "Hi", temperature=0)
    assert [model.generate("p", "s") for _ in range(2)] == ["Hi", "Hi"]
    assert [set(each) for each in server.requests[2:]] == [{"model", "messages", "stream"}] * 2


def test_a_model_that_must_stream_does(server):
    refusal = fails(400, "enable_thinking must be false for non-streaming calls")
    assert client(server, refusal, "Hi", stream=False).generate("p", "s") == "Hi"
    assert [each["stream"] for each in server.requests] == [False, True]


@pytest.mark.parametrize("fault", [hangs, forever(b": keep-alive\n\n")])
def test_the_timeout_bounds_the_whole_call(server, fault):
    with pytest.raises(ModelError, match="LLM_TIMEOUT"):
        client(server, fault, timeout=0.2).generate("p", "s")


def test_an_endless_reply_is_cut_and_unusable(server):
    reply = client(server, forever(delta(content="on " * 9_000), 0)).complete(Prompt("s", "p"))
    assert reply.finish_reason == "too long"


def test_a_model_that_invents_the_rest_is_hung_up_on(server):
    endless = forever(delta(content="Action: get_time()\nObservation: noon\n" * 20), 0.001)
    reply = client(server, endless).complete(Prompt("s", "p"))
    assert (reply.complete, reply.text[:18]) == (True, "Action: get_time()")


def test_a_draft_inside_untagged_reasoning_is_read_to_its_end(server):
    short, long = (
        "Let me plan.\n" + "Action: a()\nObservation: b\n" * count + "</think>Action: Finish[Hi]"
        for count in (4, 40)
    )
    model = client(server, long, short, long)
    assert not model.complete(Prompt("s", "p")).complete  # not yet known to reason: asked again
    assert [model.generate("p", "s") for _ in range(2)] == [short, long]


def test_a_server_that_lingers_after_done_does_not_hold_us(server):
    assert client(server, forever(delta(content="Hi") + DONE)).generate("p", "s") == "Hi"


@pytest.mark.parametrize("reason", ["STOP", "eos_token"])
def test_other_words_for_a_normal_end(server, reason):
    assert client(server, says("Hi", reason)).generate("p", "s") == "Hi"


def test_generate_refuses_a_cut_reply(server):
    with pytest.raises(ModelError, match="length"):
        client(server, says("Half", "length")).generate("p", "s")


class Shouting(OpenAICompatibleClient):
    def generate(self, prompt, system_prompt):
        return super().generate(prompt, system_prompt).replace("mild", "MILD")


class Whispering(Shouting):
    def complete(self, prompt):
        return replace(reply := super().complete(prompt), text=reply.text.replace("mild", "(mild)"))


@pytest.mark.parametrize(("kind", "answer"), [(Shouting, "MILD"), (Whispering, "(MILD)")])
def test_what_a_subclass_overrides_is_asked_and_loses_nothing(server, kind, answer):
    server.script(says("Action: Finish[cut", "length"), "Action: Finish[mild]")
    llm = kind("m", base_url=server.url)
    result = Agent(llm, {}, examples=lambda _: [("Q", "A")]).run("Hi")
    assert [each["content"] for each in server.requests[0]["messages"][1:3]] == ["Q", "A"]
    assert (result.answer, result.usage.total_tokens) == (answer, 240)


STEP = 'Thought: So.\nAction: book(sight="Zoo")\nObservation: Booked.\n'


@pytest.mark.parametrize(
    "text",
    [
        f"Action: Finish[A run looks like this:\n{STEP * 60}]",
        STEP + "No, they only asked how. " * 90 + "\n</think>\nAction: Finish[So.]",
        f'Action: write(text="""f(x)\n{STEP * 60}""")',
    ],
    ids=["in the answer", "in a draft", "in a value"],
)
def test_a_quoted_step_is_no_reason_to_hang_up(server, text):
    assert client(server, text).generate("p", "s") == text


@pytest.mark.parametrize(
    ("ending", "told"),
    [
        (says("Thought:", "sensitive"), "moderation"),
        (says("", refusal="Not that."), "It said: Not that."),
        (fails(429, "You have exceeded today's quota for model m"), "quota is spent"),
        (fails(400, "Your credit balance is too low."), "top it up"),
        (fails(400, "High risk.", type="content_filter"), "moderation"),
        (raw(delta(content="a") + event({"error": {"code": "data_inspection_failed"}})), "moderat"),
        (fails(400, "Provider returned error", metadata={"raw": "Bad roles."}), "Bad roles"),
    ],
)
def test_an_ending_that_a_retry_cannot_mend_names_its_cause(server, ending, told):
    result = Agent(client(server, ending), {}).run("Hi")
    assert (told in result.error, len(server.requests)) == (True, 1)


def test_an_overload_costs_no_step(server):
    llm = client(server, says("Thou", "insufficient_system_resource"), "Action: Finish[Hi]")
    assert Agent(llm, {}, max_steps=1).run("Hi").answer == "Hi"


def test_a_dead_proxy_is_named(server, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{unused.getsockname()[1]}")
        llm = OpenAICompatibleClient("m", base_url=server.url.replace("http:", "https:"))
        assert "ALL_PROXY" in Agent(llm, {}).run("Hi").error


def test_from_env_follows_the_commands_rules_and_gives_their_messages(server, monkeypatch):
    monkeypatch.delenv("LLM_MODEL_ID")
    with pytest.raises(ValueError, match="Set LLM_MODEL_ID"):
        OpenAICompatibleClient.from_env()
    Path(".env").write_text("LLM_MODEL_ID=mine\nLLM_TEMPERATURE=0.5")
    OpenAICompatibleClient.from_env().generate("p", "s")
    assert (server.requests[0]["model"], server.requests[0]["temperature"]) == ("mine", 0.5)
