import asyncio
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from first_agent import (
    LATER,
    Agent,
    ModelPair,
    OpenAICompatibleClient,
    as_tool,
    events,
    needs_approval,
    parse_action,
    run_async,
    stream,
)
from first_agent.extras.answering import AnswerWatcher
from first_agent.support.text import keep_secret
from helpers import DONE, Scripted, delta

FINISH = "Action: Finish[Done.]"


def heard(agent, *request, **options):
    async def main():
        return [event async for event in stream(agent, *request, **options)]

    return asyncio.run(main())


def on_screen(all_events):
    """The answer as a reader would see it, with each one that was taken back before it."""
    answers = [""]
    for event in all_events:
        answers += [""] if isinstance(event, events.Retracted) else []
        answers[-1] += event.text if isinstance(event, events.Answering) else ""
    return answers


def watched(reply, size=1):
    watcher = AnswerWatcher(Agent(None, {}))
    pieces = [events.Streamed(reply[at : at + size]) for at in range(0, len(reply), size)]
    early = [each for piece in pieces for each in watcher.events_before(piece)]
    step = parse_action(reply, {"look": lambda: 1})
    return on_screen(early)[0], on_screen([*early, *watcher.events_before(step)]), step.answer


def test_the_answer_arrives_while_the_model_is_still_writing(server):
    seen = threading.Event()

    def slow(handler):
        handler.send_response(200)
        handler.end_headers()
        handler.wfile.write(delta(content="Thought: So.\nAction: Finish[It is"))
        handler.wfile.write(delta(content=" mild.]" if seen.wait(20) else " late.]") + DONE)

    async def main():
        pieces = []
        async for event in stream(Agent(OpenAICompatibleClient.from_env(), {}), "Hi"):
            if isinstance(event, events.Answering):
                pieces.append(event.text)
                seen.set()
        return pieces, event.answer

    server.script(slow)
    assert asyncio.run(main()) == (["It is", " mild."], "It is mild.")


@pytest.mark.parametrize(
    ("reply", "early"),
    [
        ("Action: Finish[It is [about] 24, and 3 < 4. ]\nThanks!", "It is [about] 24, and 3 < 4."),
        ("<think>Action: Finish[A draft.]</think>Action: Finish[你好。]", "你好。"),
        ("Action: look()\nObservation: 9\nAction: Finish[It is 9.]", ""),
        ('Action: Finish[answer="It is 9."]', ""),
        ("Action: Finish[look()]", ""),
        ("Action: Finish[It is so.<|im_end|>", "It is so."),
        ("Final Answer: It is 9.", "It is 9."),
        ("Thought: One.\nTwo.\n**Action:** finish(It is (so).)", "It is (so)."),
        ("思考：好。\n行动：Finish【是 9。】", "是 9。"),
        ("Final Answer: Finish[It is 9.]", "It is 9."),
        ('Action: Finish("It is 9.")', ""),
    ],
)
@pytest.mark.parametrize("size", [1, 5, 500])
def test_nothing_is_shown_that_the_parser_discards(reply, early, size):
    shown_early, answers, answer = watched(reply, size)
    assert (shown_early, answers) == (early, [answer or ""])


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            ["It is ", "好", "[", "]", "\n", " ", "<", "b>", "Thought: ", "Action: ", "`"]
        )
    )
)
def test_whatever_is_written_the_screen_ends_with_the_parsers_answer(parts):
    _, answers, answer = watched("Action: Finish[" + "".join(parts) + "]")
    assert answers[-1] == (answer or "")
    assert len(answers) == 1 or answer is None


def test_a_key_is_not_shown_a_piece_at_a_time():
    keep_secret("sk-stream-0123456789")
    assert watched("Action: Finish[It is sk-stream-0123456789 now.]")[0] == "It is *** now."


def test_an_answer_that_is_sent_back_is_retracted(server):
    server.script("Action: Finish[It is 9.]", "Action: Finish[It is 8.]")
    agent = Agent(
        OpenAICompatibleClient.from_env(), {}, review=lambda a, *_: {"9": "No."} if "9" in a else {}
    )
    assert on_screen(heard(agent, "Hi")) == ["It is 9.", "It is 8."]


def test_leaving_at_an_action_stops_it_and_the_agent_is_whole():
    ran, listened = [], []
    agent = Agent(
        Scripted("Action: pay()", FINISH),
        {"pay": lambda: ran.append(1)},
        listeners=[listened.append],
    )

    async def main():
        async for event in stream(agent, "Pay."):
            if isinstance(event, events.Step):
                await asyncio.sleep(0.05)
                break
        return await run_async(agent, "Well?")

    assert (asyncio.run(main()).answer, ran, len(agent.listeners)) == ("Done.", [], 1)
    assert "was not run" in agent.llm.prompts[-1]
    assert [x.status for x in listened if isinstance(x, events.Result)] == ["cancelled", "finished"]


def test_a_waiting_run_is_resumed_as_a_stream():
    agent = Agent(
        Scripted("Action: pay()", FINISH),
        {"pay": needs_approval(lambda: 1)},
        approve=lambda _: LATER,
    )
    assert heard(agent, "Pay.")[-1].status == "waiting"
    assert on_screen(heard(agent, resume=True)) == ["Done."]
    with pytest.raises(ValueError, match="waiting"):
        heard(agent, resume=True)


def test_an_async_listener_is_awaited_in_order():
    kinds = []

    async def listener(event):
        await asyncio.sleep(0)
        kinds.append(type(event).__name__)

    Agent(Scripted(FINISH), {}, listeners=[listener]).run("Hi")
    assert kinds == ["Asked", "Prompted", "Step", "Result"]


def test_the_small_model_of_a_pair_is_never_streamed(server):
    server.script("Action: Finish[Small says so.]", "Action: Finish[Large says so.]")
    pair = ModelPair(OpenAICompatibleClient.from_env(), OpenAICompatibleClient.from_env())
    assert on_screen(heard(Agent(pair, {"look": lambda: 1}), "Hi")) == ["Large says so."]


def test_an_answer_that_a_tool_gets_from_a_model_is_never_streamed(server):
    llm, inner = OpenAICompatibleClient.from_env(), "Action: Finish[Inner says so.]"
    tools = {
        "clerk": as_tool(lambda: Agent(llm, {}), "clerk", "Helps."),
        "ask": lambda request: llm.generate(request, ""),
    }
    for name in tools:
        server.script(f'Action: {name}(request="Hi")', inner, "Action: Finish[Outer says so.]")
        assert on_screen(heard(Agent(llm, tools), "Hi")) == ["Outer says so."]
