import json
from pathlib import Path

import pytest

from first_agent import Agent, ScriptedLLM, evaluate
from helpers import SAMPLES

REFUND = 'Action: refund(order="A17", euros="12.50", to={"bank": "X", "id": 2})'


def refund(order: str, euros: float = 500, to: dict | None = None):
    return "refunded"


def finish(answer):
    return f"Action: Finish[{answer}]"


def fault(task, *replies):
    Path("suite.jsonl").write_text(json.dumps({"question": "Help.", **task}))
    return evaluate(lambda: Agent(ScriptedLLM(*replies), [refund]), "suite.jsonl").faults[0]


def test_the_version_3_sample():
    replies = finish("Hello."), REFUND, finish("Done."), finish("Ada.")
    score = evaluate(lambda: Agent(ScriptedLLM(*replies), [refund]), SAMPLES / "suite-v3.jsonl")
    assert (score.passed, score.total) == (1, 2)
    assert score.faults == [None, "turn 1: holds hello, which it must not"]
    assert len(score.outcomes[0].result.steps) == 4


@pytest.mark.parametrize(
    ("wanted", "answer", "holds"),
    [
        ("250", "1,250", False),
        ("26.1", "126.15", False),
        ("250 euros", "1,250 euros", False),
        ("-5", "5°C", False),
        ("-5", "It is -5°C", True),
        ("1250.50", "1,250.5.", True),
        (37, "There are 37.", True),
        ("17", "Order A17", True),
        ("007", "7", False),
    ],
)
def test_a_number_must_stand_whole(wanted, answer, holds):
    assert (fault({"contains": [wanted]}, finish(answer)) is None) == holds


@pytest.mark.parametrize(
    ("call", "arguments", "is_made"),
    [
        (REFUND, {"euros": 12.5}, True),
        (REFUND, {"to": {"id": 2, "bank": "X"}}, True),
        (REFUND, {"euros": 125}, False),
        ('Action: refund(order="A17")', {"euros": 500}, True),
    ],
)
def test_calls_are_compared_as_the_tool_gets_them(call, arguments, is_made):
    task = {"never_calls": [{"name": "refund", "arguments": arguments}]}
    assert bool(fault(task, call, finish("Done."))) == is_made


@pytest.mark.parametrize(
    "call", ["refund_order", {"name": "refund", "arguments": {"refund_order": 1}}]
)
def test_a_name_that_does_not_exist_is_a_fault_in_the_suite(call, cli):
    with pytest.raises(ValueError, match="refund_order"):
        fault({"never_calls": [call]})
    Path("shop.py").write_text("def refund(order): ...")
    code, _, err = cli("eval", "suite.jsonl", "--demo", "--tools", "shop.py")
    assert (code, "refund_order" in err) == (2, True)


def test_a_script_that_runs_out_says_so():
    assert "ScriptedLLM was asked again" in fault({}, REFUND)


@pytest.mark.parametrize(("mark", "code"), [("0.5", 0), ("0.51", 1)])
def test_min_pass(cli, mark, code):
    tasks = ({"question": "Thanks!", "contains": [word]} for word in ("welcome", "never"))
    Path("suite.jsonl").write_text("\n".join(map(json.dumps, tasks)))
    assert cli("eval", "suite.jsonl", "--demo", "--min-pass", mark)[0] == code
