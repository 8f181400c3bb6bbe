"""Each value says where it came from."""

import datetime
import json
import random
from pathlib import Path

import pytest

from first_agent import Agent, Limits, ToolResult, as_tool, check_answer, needs_approval, record
from first_agent.cli import run_command
from first_agent.events import Observation
from helpers import Scripted, Terminal

DONE, LOOK = "Action: Finish[Done.]", "Action: look()"


def finish(answer):
    return f"Action: Finish[{answer}]"


def answered(answer, result="", request="Go", **options):
    return Agent(Scripted(LOOK, finish(answer)), {"look": lambda: result}, **options).run(request)


def kinds(origins):
    return {value: origin.kind for value, origin in origins.items()}


def test_each_argument_of_any_shape_has_an_origin_and_the_question_gives_it(
    server, monkeypatch, capsys
):
    Path("t.py").write_text(
        "from first_agent import needs_approval\ndef look(): return 'Our supplier is S-17.'\n"
        "@needs_approval\ndef order(item, count, by, to, fast, note='none'): ..."
    )
    call = 'Action: order(item="green tea", count=2, by="S-17", to=["Ana", "Cy"], fast=true)'
    server.script(LOOK, call, DONE)
    monkeypatch.setattr("sys.stdin", Terminal("n\n"))
    run_command(["run", "Order two for Ana", "--tools", "t.py"])
    assert [line for line in capsys.readouterr().err.splitlines() if line.startswith("  ")] == [
        "  item = 'green tea'  (from the model alone)",
        "  count = 2  (from you)",
        "  by = 'S-17'  (from step 1)",
        "  to = ['Ana', 'Cy']  ('Cy' from the model alone)",
        "  fast = True  (from the model alone)",
        "  note = 'none'  (by default)",
    ]


def test_a_figure_has_its_passage_its_step_and_its_address():
    a, b = "https://a.example/7", "https://b.example/8"
    pages = ToolResult(f"{a}\nThe ferry costs 55 yuan.\n{b}\nThe peak costs 45.", [a, b])
    year = str(datetime.date.today().year)
    answer = f"In {year}, for 3: 55 and 45, so 100; ring 4711. See {b}, not https://c.example/9."
    origins = answered(answer, pages, "We are 3", system_prompt="Our number is 4711.").origins
    assert list(kinds(origins).items()) == [
        *[(year, "default"), ("3", "user"), ("55", "result"), ("45", "result")],
        *[
            ("100", "calculated"),
            ("4711", "persona"),
            (b, "result"),
            ("https://c.example/9", "model"),
        ],
    ]
    ferry = origins["55"]
    assert (ferry.quote, ferry.step, ferry.source) == ("The ferry costs 55 yuan.", 1, a)
    assert (origins["45"].source, origins["100"].quote) == (b, "equals 55 + 45")


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ("55 and 45 make 100.", "calculated"),
        ("| a | 55 |\n| b | 45 |\n| c | 100 |", "calculated"),
        ("55 and 45.\n\nThe show costs 100.", "model"),
    ],
)
def test_a_sum_uses_only_the_answers_figures_that_stand_near(answer, kind):
    result = answered(answer, "55; 45; 7; 811; 2903", review=check_answer)
    assert (result.origins["100"].kind, len(result.steps)) == (kind, 2)


def test_a_lists_length_and_a_columns_total_are_calculated():
    rows = [{"name": "x", "sum": 111 * n} for n in (2, 3, 5, 7, 13, 17)]
    origins = answered("There are 6.\n\nIn all 5,217.", rows).origins
    assert origins["6"].quote == "the length of a list"
    assert origins["5,217"].quote == "equals 222 + 333 + 555 + 777 + 1443 + 1887"


def test_there_is_no_cap():
    known = random.Random(0).sample(range(10**5, 10**6), 300)
    answer = "\n\n".join([*map(str, known), "And 73919."])
    result = answered(answer, known, review=check_answer)
    assert (len(result.origins), result.unsupported) == (301, ("73919",))


def test_a_result_that_repeats_the_models_figure_is_not_its_origin():
    llm = Scripted("Action: pay(euros=75)", finish("I paid 75."))
    result = Agent(llm, {"pay": lambda euros: f"Paid {euros}."}, review=check_answer).run("Pay")
    assert (kinds(result.origins), result.unsupported) == ({"75": "model"}, ())


@pytest.mark.parametrize(
    ("result", "answer", "marked"),
    [
        ("2031-03-16 晴", "16日晴。", ()),
        ("2031-03-16 晴", "27日晴。", ("27",)),
        ("First novel: The Quiet Harbour", "是《安静的港湾》。", ()),
        ("第一本书：《远山》", "是《安静的港湾》。", ("安静的港湾",)),
    ],
)
def test_a_day_of_the_month_and_a_translated_title(result, answer, marked):
    assert answered(answer, result, "查一下", review=check_answer).unsupported == marked


def test_the_review_can_be_called_with_a_history_of_ones_own():
    history = ["User request: Price?", LOOK, "Observation: 55 and 45"]
    seen = [Observation("55 and 45", action=object())]
    assert list(check_answer("100, or 731.", history, seen)) == ["731"]


def pipeline(request):
    tools = {"look": lambda: "Sales were 4817 and 1000, says Ana Lee."}
    finder = Scripted(LOOK, finish("4817 and 1000 make 5817, says Ana Lee. Bo Chen says 7777."))
    notes = Agent(finder, tools, name="finder").run(request).answer
    writer = Scripted("4817, 5817, 7777, 9912, 4242, 360 and 8888, by Ana Lee and Bo Chen.")
    return Agent(writer, [], name="writer").run(f"In 360 words: {request} {notes}").answer


def test_origins_are_carried_through_helpers_live_and_after_a_restart():
    def boss(*replies):
        return Agent(Scripted(*replies), {"pipeline": pipeline, "mail": lambda to, cc: None})

    answer = finish("4817\n\n5817\n\n7777\n\n9912\n\n4242\n\n360\n\n8888")
    with record(live := boss('Action: pipeline(request="Shops 4242 and 9912")', answer), "a.jsonl"):
        origins = live.run("Shop 4242").origins
    assert kinds(origins) == {
        **{"4817": "result", "5817": "calculated", "4242": "user", "360": "result"},
        **dict.fromkeys(("7777", "9912", "8888"), "model"),
    }
    assert (origins["4817"].helper, origins["4817"].quote[:10]) == ("finder", "Sales were")
    with record(saved := boss(), "a.jsonl", resume=True):
        pass
    for agent in (live, saved):
        agent.llm = Scripted('Action: mail(to="Ana Lee", cc="Bo Chen")', answer)
        result = agent.run("Mail it")
        assert kinds(result.steps[0].actions[0].origins) == {"to": "result", "cc": "model"}
        assert result.origins == origins


@pytest.mark.parametrize(
    ("asked", "kind"), [("Refund R9912", "user"), ("Refund my order", "model")]
)
def test_what_a_boss_tells_a_helper_is_not_the_users_word(asked, kind):
    shown = []

    def desk():
        llm = Scripted('Action: refund(order="R9912")', DONE)
        return Agent(llm, {"refund": needs_approval(lambda order: None)}, approve=shown.append)

    Agent(Scripted('Action: desk(request="Refund R9912")', DONE), [as_tool(desk, "desk", "")]).run(
        asked
    )
    assert kinds(shown[0].origins) == {"order": kind}


def test_a_summary_keeps_an_origin_and_gives_none():
    class Summarising(Scripted):
        def generate(self, prompt, system_prompt):
            return "4817, 7777" if "Summarise" in system_prompt else super().generate(prompt, "")

    llm = Summarising(
        LOOK, finish("4817, or 7777."), *[finish("word " * 80)] * 15, finish("4817, 7777")
    )
    agent = Agent(llm, {"look": lambda: "Sold: 4817"}, limits=Limits(context_tokens=1_500))
    origins = [agent.run("Tell me more") for _ in range(17)][-1].origins
    assert "Sold" not in llm.prompts[-1] and origins["4817"].quote == "Sold: 4817"
    assert kinds(origins) == {"4817": "result", "7777": "model"}


def test_the_screen_the_page_the_json_and_a_replay_agree(server, cli):
    Path("persona.txt").write_text("Our number is 4711.")
    server.script("Action: get_weather('Bern')", finish("14°C. Ring 4711 or 8302."))
    live = json.loads(cli("run", "Bern?", "--json", "--no-review", "--system", "persona.txt")[1])
    assert json.loads(cli("replay", "last", "--json")[1])["origins"] == live["origins"]
    line = "Figures and links: 1 from the persona, 1 from a result, 1 with no passage found (8302)"
    assert line in cli("show", "last")[1]
    cli("show", "last", "--html", "run.html")
    assert live["origins"]["14°C"]["quote"] in Path("run.html").read_text("utf-8")
