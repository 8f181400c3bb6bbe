"""What a boss is told of its helpers, and what is left of a helper once its tool has ended."""

import contextvars
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from first_agent import (
    Agent,
    ModelError,
    ScriptedLLM,
    ToolError,
    as_tool,
    events,
    needs_approval,
    run_tool,
)

DONE, PAY, WORK = "Action: Finish[Done.]", "Action: pay()", "Action: work()"
DESK = 'Action: desk(request="Pay")'


def yes(action):
    return True


def told(tool, *replies):
    result = Agent(ScriptedLLM(*replies, DONE), [tool]).run("Go")
    return str(result.steps[-2].observations[0])


def decline():
    raise ToolError("The bank hung up.")


@pytest.mark.parametrize(
    "pay, approve, last, said",
    [
        (decline, yes, DONE, "desk began this action, and it may have had its effect: pay()"),
        (lambda: "Paid.", yes, ModelError("Down"), "desk ran this approved action"),
        (lambda: "Paid.", None, ModelError("Down"), "This call by desk was not run: pay()"),
    ],
)
def test_the_boss_hears_just_what_is_known_of_a_payment(pay, approve, last, said):
    def helper():
        return Agent(ScriptedLLM(PAY, last), {"pay": needs_approval(pay)}, approve=approve)

    lines = told(as_tool(helper, "desk", "Pays."), DESK).splitlines()
    assert [said in each for each in lines if "pay()" in each] == [True]


def test_a_lookup_that_ran_is_not_said_not_to_have():
    def helper():
        return Agent(ScriptedLLM("Action: look()", ModelError("Down")), {"look": lambda: "plum"})

    text = told(as_tool(helper, "desk", "Looks."), DESK)
    assert "plum" in text and "not run" not in text


def test_a_helper_keeps_its_own_listeners_and_loses_its_boss():
    heard = []
    helper = Agent(ScriptedLLM("One."), [], listeners=[heard.append])

    def work():
        return helper.run("Go").answer

    assert told(work, WORK) == "One."
    assert helper.listeners == [heard.append]


def test_a_helper_on_a_thread_stops_with_its_tool_though_the_boss_goes_on():
    has_begun, tool_has_ended, paid = threading.Event(), threading.Event(), []
    pool = ThreadPoolExecutor(1)

    class Slow:
        def generate(self, prompt, system_prompt):
            has_begun.set()
            tool_has_ended.wait(10)
            return PAY

    def work():
        helper = Agent(Slow(), {"pay": lambda: paid.append(1)})
        pool.submit(contextvars.copy_context().run, helper.run, "Pay")
        has_begun.wait(10)

    def wait():
        tool_has_ended.set()
        pool.shutdown()

    result = Agent(ScriptedLLM(WORK, "Action: wait()", DONE), [work, wait]).run("Go")
    assert (paid, len(result.failures)) == ([], 1)


def test_a_pipeline_that_names_an_unknown_tool_is_told_so():
    def work():
        return run_tool("serch", {}, {"search": lambda: "plum"})

    assert "search" in told(work, WORK) and "AttributeError" not in told(work, WORK)


def test_a_call_made_after_its_tool_has_ended_is_no_step_of_the_run():
    later, heard = [], []

    def work():
        later.append(contextvars.copy_context())

    def finish():
        return later[0].run(run_tool, "look", {}, {"look": lambda: "plum"})

    llm = ScriptedLLM(WORK, "Action: finish()", DONE)
    result = Agent(llm, [work, finish], listeners=[heard.append]).run("Go")
    assert result.steps[1].observations[0].text == "plum"
    assert not any(isinstance(each, events.Inner) for each in heard)
