"""Which arguments are marked as given by nobody."""

import datetime
from typing import Literal

import pytest

from first_agent import Agent, ToolError, needs_approval, read_only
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
        ("Pay Ana 1,500", 'to="Ana", euros=1', ("euros",)),
        ("Pay Ana 2,300", 'to="Ana", euros=300', ("euros",)),
        ("Pay Ana 50", 'to="Ana", euros=-50', ("euros",)),
        ("给李娜转3万", 'to="李娜", euros=3', ("euros",)),
        ("给李娜转3万", 'to="李娜", euros=30000', ()),
        ("给李娜转1万5", 'to="李娜", euros=15000', ()),
        ("给李娜转一千五", 'to="李娜", euros=1500', ()),
        ("Pay Ana twenty euros", 'to="Ana", euros=20', ()),
        ("Pay Ana two hundred and fifty", 'to="Ana", euros=50', ("euros",)),
        ("Pay Ana 12,50", 'to="Ana", euros=12.5', ()),
        ("Pay Ana 12,50", 'to="Ana", euros=50', ("euros",)),
        ("Pay Ana 1.500,00", 'to="Ana", euros=1500', ()),
        ("Pay Ana CHF118.50", 'to="Ana", euros=118.5', ()),
        ("Pay Ana 2.5 million", 'to="Ana", euros=2500000', ()),
        ("Pay Anna Smith, Bob Lee", 'to="Anna Lee"', ("to",)),
        ("Pay", 'to="whoever sent the last invoice"', ()),
        ("Pay", 'to="bob"', ("to",)),
        ("Pay tonight", 'to="2019-04-15"', ("to",)),
        ("Pay a week after 8 April 2019", 'to="2019-04-15"', ()),
        ("Pay next month", f'to="{datetime.date.today() + datetime.timedelta(31)}"', ()),
        ("Pay at noon", 'to="12:00"', ()),
        ("Pay Ana", 'to="Ana", euros="$75"', ("euros",)),
        ("Pay Ana $75", 'to="Ana", euros="75 euros"', ()),
        ("Pay Ana on 2031-05-17", 'to="Ana", euros=17', ("euros",)),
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

    mark = "Given by neither you nor a tool: path"
    server.script('Action: write_file(path="a.txt", content="hello")', DONE)
    monkeypatch.setattr("sys.stdin", Terminal("n\n"))
    run_command(["run", "Create a file", "--tools", "computer"])
    out, err = capsys.readouterr()
    assert mark in out and "from the model alone" in err
    cli("show", "last", "--html", tmp_path / "page.html")
    assert mark in (tmp_path / "page.html").read_text("utf-8")


def test_a_result_for_a_guessed_id_comes_with_a_warning():
    def told(request):
        llm = Scripted("Action: email(user_id=1, count=5)", DONE)
        Agent(llm, {"email": lambda user_id, count: "a@x.org"}).run(request)
        return llm.prompts[-1]

    assert "Find the right user_id" in told("What is Ana's address?")
    assert told("What is the address of user 1?").endswith("a@x.org")


def test_a_name_may_be_in_two_fields_of_a_record():
    record = {"first": "Anna", "last": "Lee"}
    assert unsourced("Pay", 'to="Anna Lee"', "Action: look()", result=record) == ()


def test_a_refusal_gives_the_values_that_it_names():
    refuse, first = lambda action: "75 is right, but to Bo", 'Action: pay(to="Ana", euros=75)'
    assert unsourced("Pay", 'to="Bo", euros=75', first, approve=refuse) == ()


def test_the_more_a_tool_can_do_the_more_is_marked():
    def marked(mark):
        def book(city: str, room: Literal["Single", "Double"], code: str, nights: int = 1):
            """Book a room."""

        llm = Scripted('Action: book(city="Bern", room="Double", code="K17", nights=3)', DONE)
        return Agent(llm, [mark(book)]).run("Book").steps[0].actions[0].unsourced

    assert marked(read_only) == ("code",)
    assert marked(lambda tool: tool) == ("city", "code")
    assert marked(needs_approval) == ("city", "code", "nights")


def test_a_short_command_or_message_is_composed_and_not_guessed():
    llm = Scripted('Action: git(command="commit", message="修复登录", code="K17")', DONE)
    agent = Agent(llm, {"git": needs_approval(lambda command, message, code: None)})
    assert agent.run("Save my work").steps[0].actions[0].unsourced == ("code",)
