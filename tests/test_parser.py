"""The four regexes read what follows the protocol, and agree with the repairs about it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from first_agent.events import Action, Reply
from first_agent.parser import read_step
from first_agent.repair.reader import repair


def order(item: str, count: int = 1, gift: bool = False, sizes: list[float] | None = None):
    """Order something."""


TOOLS = {"order": order, "ping": lambda: "pong"}


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        ('order(item="tea")', {"item": "tea"}),
        (r'order(item="a \"b\", c=1)\nD", count=-2)', {"item": 'a "b", c=1)\nD', "count": -2}),
        (
            'order(item="茶",gift=true, sizes=[1, 2.5])',
            {"item": "茶", "gift": True, "sizes": [1, 2.5]},
        ),
    ],
)
def test_a_call(call, arguments):
    step = read_step(Reply(f"Thought: Why not.\nAction: {call}\nAction: ping()\n"), TOOLS)
    assert (step.thought, step.actions) == (
        "Why not.",
        (Action("order", arguments), Action("ping")),
    )


@pytest.mark.parametrize("answer", ["Yes.", "One\n\nTwo", "See [1] and [this](link)."])
def test_an_answer(answer):
    step = read_step(Reply(f"Thought: So.\nAction: Finish[{answer}]"), TOOLS)
    assert (step.thought, step.answer) == ("So.", answer)


@pytest.mark.parametrize(
    "action",
    [
        "Finish[your answer]",
        "Finish[ ]",
        'Finish[answer="Yes."]',
        'finish(answer="Yes.")',
        "Finish[a] or [b]",
        'order(item="<item>")',
        'order(item="a", item="b")',
        'order(item="a", count="2")',
        'order(item="a") now',
        'order(item="a" + "b")',
        'order(item="a", count=007)',
        r'order(item="C:\new")',
        "order()",
        "nothing()",
        "ping()\nAction: ping()",
    ],
)
def test_anything_in_doubt_is_left_to_the_repairs(action):
    assert read_step(Reply(f"Action: {action}"), TOOLS) is None


text = st.lists(st.sampled_from([*'ab 中"\\\n,=()[]1', "Action: ", "..."])).map("".join)


@given(text, st.integers())
def test_both_readers_find_the_same_call(item, count):
    reply = Reply(f"Thought: So.\nAction: {Action('order', {'item': item, 'count': count})}")
    step, repaired = read_step(reply, TOOLS), repair(reply, TOOLS)
    if step:
        assert step.actions[0].arguments == {"item": item, "count": count}
        assert repaired.problem or repaired.actions == step.actions
