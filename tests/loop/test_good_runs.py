"""A model that does real work is told only what is true, and loses nothing that it wrote."""

import re
import time

import pytest

from first_agent import Agent, Limits, ToolError, as_tool, needs_approval, parse_action, run_tool
from first_agent.functions.messages import DO_NOT_GUESS
from first_agent.loop import messages as say
from first_agent.repair.messages import ANSWER_GOES_ON
from helpers import Scripted

DONE = "Action: Finish[Done.]"


def add(a: int, b: int) -> int:
    return a + b


def run_python(code: str) -> str:
    raise KeyError("Revenue")


def test_code_that_fails_is_not_called_a_guess():
    llm = Scripted('Action: run_python(code="print(df.Revenue.sum())")', DONE)
    Agent(llm, [run_python]).run("What did we sell?")
    assert llm.prompts[-1].endswith("KeyError: 'Revenue'.")


@pytest.mark.parametrize("mark", [needs_approval, lambda tool: tool])
@pytest.mark.parametrize("passes", [True, False])
def test_tests_after_an_edit_are_run_with_no_reminder(mark, passes):
    def run_tests():
        if passes:
            return "1 failed"
        raise ToolError("1 failed")

    llm = Scripted("Action: run_tests()", "Action: edit()", "Action: run_tests()", DONE)
    tools = {"run_tests": mark(run_tests), "edit": mark(lambda: "Saved.")}
    Agent(llm, tools, approve=lambda action: True).run("Fix it")
    assert llm.prompts[-1].endswith("1 failed")


def test_only_a_missing_value_is_to_be_looked_up():
    assert DO_NOT_GUESS.en in run_tool("add", {"a": 1}, {"add": add})
    assert DO_NOT_GUESS.en not in run_tool("add", {"x": 1, "y": 2}, {"add": add})


def test_an_argument_given_twice_stands_in_the_history_as_written():
    step = parse_action("Action: add(a=1, a=2, b=3)", {"add": add})
    assert (step.text, step.actions) == ("Action: add(a=1, a=2, b=3)", ())


@pytest.mark.parametrize(("inner", "is_proposed"), [("add(10)", False), ("add(1, 2)", True)])
def test_an_inner_call_is_proposed_only_if_it_can_run(inner, is_proposed):
    problem = parse_action(f"Action: add(a={inner}, b=3)", {"add": add}).problem
    assert (f"Action: {inner}" in problem) == is_proposed


@pytest.mark.parametrize("lead", ["行程如下：", "Here is the plan."])
def test_an_answer_that_goes_on_after_finish_is_asked_for_again(lead):
    step = parse_action(f"Action: Finish[{lead}]\n\n## Saturday\n- the lake\n- the old town", {})
    assert step.answer is None and ANSWER_GOES_ON.en in step.problem


def test_code_in_a_fence_arrives_as_it_stands():
    code = 'print("a\\n", `b`)\nprint(2)'
    step = parse_action(
        f"Action: run_python(code=```python\n{code}\n```)", {"run_python": run_python}
    )
    assert step.actions[0].arguments == {"code": code}


def test_twelve_useful_steps_finish_and_a_repeater_costs_eight():
    tools = {"page": lambda number: f"page {number}"}
    reader = Scripted(*(f"Action: page(number={n})" for n in range(12)), DONE)
    assert Agent(reader, tools).run("Read").status == "finished"
    repeater = Scripted("Action: page(number=1)")
    result = Agent(repeater, tools).run("Read")
    assert (len(repeater.prompts), result.error) == (8, say.IDLE.en.format(times=7))


def test_a_limit_that_was_chosen_allows_polling():
    llm = Scripted(*["Action: status()"] * 15, DONE)
    assert Agent(llm, {"status": lambda: "pending"}, 20).run("Wait").status == "finished"


def test_the_setting_gives_the_limit_and_the_message_names_it(server, cli, monkeypatch):
    server.script("Action: get_weather('Bern')")
    monkeypatch.setenv("MAX_STEPS", "2")
    assert "MAX_STEPS" in "".join(cli("run", "Bern?")[1:])
    cli("run", "Bern?", "--max-steps", 1)
    assert len(server.requests) == 3


def test_the_tool_time_limit_is_for_each_of_a_sub_agents_tools():
    def nap(seconds: float):
        time.sleep(seconds)

    inner = Scripted("Action: nap(seconds=2)", DONE)
    helper = as_tool(lambda: Agent(inner, [nap]), "helper", "Helps.")
    outer = Scripted('Action: helper(request="go")', DONE)
    result = Agent(outer, [helper], limits=Limits(tool_seconds=0.2)).run("Go")
    assert result.learnt == ("Done.",) and "nap did not finish" in inner.prompts[-1]


def test_a_clipped_record_gives_true_sizes_and_keeps_its_short_field():
    code = "\n".join(f'    x{n} = "v{n}"' for n in range(5_000))
    text = run_tool("read", {}, {"read": lambda: {"path": "a.py", "content": code}})
    assert re.findall(r"of (\d+) ", text) == ["5000"]
    report = {f"part_{n}": "REJECTED" if n == 12 else "word " * 100 for n in range(25)}
    assert "REJECTED" in run_tool("read", {}, {"read": lambda: report})
