"""Which arguments are marked as given by nobody."""

import datetime

import pytest

from first_agent import Agent, ToolError, needs_approval
from helpers import Scripted, Terminal

DONE = "Action: Finish[Done.]"


@needs_approval
def pay(to, euros=500, urgent=False):
    return f"Paid {euros} to {to}."


def unsourced(request, arguments, *before, result="", **options):
    llm = Scripted(*before, f"Action: pay({arguments})", DONE)
    agent = Agent(llm, {"pay": pay, "look": lambda what="": result}, **options)
    return agent.run(request).steps[-2].actions[0].unsourced


@pytest.mark.parametrize(
    ("request_text", "arguments", "marked"),
    [
        ("Make a payment", 'to="Ana", euros=75', ("to", "euros")),
        ("Pay ana 75.00, now", 'to="Ana", euros=75, urgent=true', ()),
        ("Pay Ana", 'to="Ana", euros=500', ()),
        ("Pay Ana 1,250", 'to="Ana", euros="1250"', ()),
        ("Pay Banana Ltd 1750", 'to="Ana", euros=75', ("to", "euros")),
        ("Pay Ana 7.5 for order K-75", 'to="Ana", euros=75', ("euros",)),
        ("Pay Ana two euros", 'to="Ana", euros=2', ()),
        ("给李娜转一百二十五元", 'to="李娜", euros=125', ()),
        ("给李娜转账", 'to="李明"', ("to",)),
        ("给Ana转75元", 'to="Ana", euros=75', ()),
        ("Pay Ana, not bo@x.org", 'to="ana@x.org"', ("to",)),
        ("Pay Ana and Bo", 'to=["Bo", "Ana"]', ()),
        ("Pay Ana and Bo", 'to=["Bo", "Cy"]', ("to",)),
        ("Pay 1234567890123456789", "to=1234567890123456788", ("to",)),
        ("Pay today", f'to="{datetime.date.today()}"', ()),
        ("Pay Ana", f'to="Ana", euros={datetime.date.today().day}', ("euros",)),
    ],
)
def test_from_the_request_or_a_default(request_text, arguments, marked):
    assert unsourced(request_text, arguments) == marked


def test_from_the_persona_or_a_result_but_not_from_a_thought():
    assert unsourced("Pay", 'to="Ana"', system_prompt="You pay Ana's bills.") == ()
    assert unsourced("Pay", 'to="Ana"', "Action: look()", result={"owner": "Ana"}) == ()
    assert unsourced("Pay", 'to="Ana"', "Thought: Ana, I think.\nAction: look()") == ("to",)


def test_a_result_that_repeats_a_made_up_value_does_not_make_it_true():
    assert unsourced("Pay", "to=54321", "Action: look(what=54321)", result="No 54321.") == ("to",)


def test_a_failed_call_is_told_which_value_was_made_up():
    def order(number: int):
        raise ToolError("no such order.")

    llm = Scripted("Action: order(number=7)", DONE)
    Agent(llm, [order]).run("Where is my order?")
    assert "nor a tool gave the number" in llm.prompts[-1]
    llm = Scripted("Action: order(number=7)", DONE)
    Agent(llm, [order]).run("Where is order 7?")
    assert llm.prompts[-1].endswith("no such order.")


def test_approve_is_told():
    seen = []
    unsourced("Pay Ana", 'to="Ana", euros=75', approve=lambda action: seen.append(action.unsourced))
    assert seen == [("euros",)]


def test_the_screen_the_question_and_the_page_show_it(server, cli, monkeypatch, capsys, tmp_path):
    from first_agent.cli import run_command

    mark = "Given by neither you nor a tool: content"
    server.script('Action: write_file(path="a.txt", content="hello")', DONE)
    monkeypatch.setattr("sys.stdin", Terminal("n\n"))
    run_command(["run", "Create a.txt", "--tools", "computer"])
    assert all(mark in shown for shown in capsys.readouterr())
    cli("show", "last", "--html", tmp_path / "page.html")
    assert mark in (tmp_path / "page.html").read_text("utf-8")


def test_a_result_for_a_guessed_id_comes_with_a_warning():
    def told(request):
        llm = Scripted("Action: email(user_id=1, count=5)", DONE)
        Agent(llm, {"email": lambda user_id, count: "a@x.org"}).run(request)
        return llm.prompts[-1]

    assert "Find the right user_id" in told("What is Ana's address?")
    assert told("What is the address of user 1?").endswith("a@x.org")
