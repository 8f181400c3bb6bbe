import datetime
import json

import pytest

from first_agent import SIMULATED_TOOLS, Agent, check_answer
from first_agent.session.messages import USED_NO_TOOL
from helpers import Scripted


def seats_left(show: str) -> int:
    """How many seats remain for a performance."""
    return 0


TOOLS = {**SIMULATED_TOOLS, "seats_left": seats_left}
LOOK = "Action: get_weather('Bern')"
TODAY = datetime.date.today()
BERN, NICE = "Bern now: 14°C, Light rain.", "Nice now: 22.4°C, Sunny."


def doubts(request, answer, *results, tools=TOOLS, persona=None):
    looks = [f"Action: look(at={at!r})" for at in "abc"[: len(results)]]
    tools = tools and {**tools, "look": lambda at: results["abc".index(at)]}
    llm = Scripted(*looks, f"Action: Finish[{answer}]")
    agent = Agent(llm, tools, system_prompt=persona, review=check_answer)
    return list(agent.run(request).unsupported)


@pytest.mark.parametrize(
    "case",
    [
        ("Bern?", "It is 14°C, or 57°F.", BERN),
        ("Which is warmer?", "Nice, at 22°C: 8.4 degrees more than Bern.", BERN, NICE),
        ("哈尔滨冷吗？", "零下12度。", "哈尔滨当前天气：小雪，气温-12摄氏度"),
        ("Seats at 15 each?", "They would bring in 1,230.", "82"),
        ("Seats?", f"1. Row K-100 has 82.\n**2.** That is all for {TODAY:%d %B %Y}.", "82"),
        ("Price?", "149.99 each", "item,count,price\nlamp,3,149.99"),
        ("Price?", "1\u202f240 euros", "1240"),
        ("Share?", "41%", "0.41"),
        ("Time?", "It is 10:55.", '{"datetime":"2031-03-29T10:55:33+09:00"}'),
        ("Time?", "It is 7:55 PM.", '{"datetime":"2031-03-29T19:55:33+09:00"}'),
        ("几点发车？", "下午 5 点 48 分。", "G1234 发车 17:48 到达 21:39"),
        (
            "In all?",
            "5 orders, for 150.",
            json.dumps([{"id": n + 70, "sum": n * 15} for n in range(5)]),
        ),
        ("In all?", "150", "id,sum\n" + "\n".join(f"{n + 70},{n * 15}" for n in range(5))),
        ("Sights?", "See the Bear Park. Enjoy Bern!", BERN, "Try Bear Park."),
        ("Bern?", "**Current Weather Report:** 14 degrees Celsius in Bern, Switzerland.", BERN),
        ("At what temperature does water boil?", "100°C"),
        ("Seats?", "The service answered 503.", "Error: status 503"),
        ("What is 12 times 34?", "408"),
        ("When did the Eiffel Tower open?", "In 1889."),
        ("How do I brew green tea?", "At 80°C, for 2 minutes."),
        ("Revenue?", "2.5 million, or 250 万", "2500000"),
        ("People?", "About 2.3 million.", "2308818"),
        ("Owed?", "You owe 249.50 euros.", {"body": "Due:\n249.50"}),
        ("Owed?", "You owe 50.", "balance: -50"),
        ("How many?", "There are 5.", list("abcde")),
        ("Spent?", f"1,830 in {TODAY.year}.", "1830"),
        ("Sales?", "1,500, 1,200 and 1,100: 3,800 in all.", "1500; 1200; 1100"),
        ("Bags?", "7 each for three people: 21.", "allowance 7"),
        ("Plan?", "Day 1: 09:00, 40 yuan.\nOn day 2 rest at 3 pm.\n## 1.7 Travel Tips", "40 yuan"),
        ("行程？", "第3天 9点30分 出发，1月17日 返回，门票 40 元。", "门票 40 元"),
        ("Route?", "You fly from New York to Los Angeles.", {"from": "JFK", "to": "LAX"}),
        ("Route?", "You fly from New York.", "origin: JFK"),
        ("Harbin?", "It is 13 degrees below zero.", "Harbin: -13°C"),
        ("With 3000?", "380 for 2 nights is 760; with 75, 835; 2165 is left.", "380 x 2; 75; 1; 9"),
        ("闰年有多少天？", "366 天。"),
    ],
)
def test_a_figure_with_a_source_and_general_knowledge_stand(case):
    assert doubts(*case) == []


@pytest.mark.parametrize(
    ("doubt", "case"),
    [
        ("30°C", ("And Nice?", "Bern has 14°C and Nice has 30°C.", BERN)),
        ("13°C", ("Harbin?", "It is 13°C.", "Harbin: -13°C")),
        ("-13°C", ("Harbin?", "It is -13°C.", "Harbin: 13°C")),
        ("500", ("Price?", "500 euros", "price 1,500")),
        ("41%", ("What share of 200 seats is left?", "41%", "82")),
        ("68", ("Price?", "68 euros", "20")),
        ("35", ("Price?", "35 euros", "11; 24; 60; 83; 97")),
        ("Einstein House", ("Where to go?", "It is 14°C, so visit Einstein House.", BERN)),
        ("Zytglogge", ("Where to go?", "I recommend the Zytglogge.", BERN)),
        ("Bern Aquarium", ("Where to go?", "See the Bern Aquarium.", BERN, "Try Bear Park.")),
        ("南京博物院", ("南京去哪玩？", "推荐南京博物院。", "南京当前天气：小雨")),
        ("100", ("Where is it?", "At 100.", "Error: not found")),
        ("14.6 degrees", ("Bern?", "14.6 degrees.", BERN)),
    ],
)
def test_a_figure_with_no_source_is_named(doubt, case):
    assert doubts(*case) == [doubt]


def test_a_figure_from_the_persona_stands():
    assert doubts("Bern?", "14°C; ring 4711.", BERN, persona="Our number is 4711.") == []


def test_with_no_tools_nothing_is_doubted():
    assert doubts("What is 12 times 34?", "418", tools={}) == []


def test_sent_back_once_then_mended(server, cli):
    finish = "Action: Finish[It is {}°C in Bern.]"
    server.script(LOOK, finish.format(25), finish.format(14))
    result = json.loads(cli("run", "How warm is Bern?", "--json")[1])
    assert "25°C is in no Observation" in server.requests[2]["messages"][-1]["content"]
    assert (result["answer"], result["unsupported"]) == ("It is 14°C in Bern.", [])


@pytest.mark.parametrize(
    ("flags", "calls", "marked"),
    [((), 3, ["25°C"]), (("--max-steps", 2), 2, ["25°C"]), (("--no-review",), 2, [])],
)
def test_a_second_failure_is_given_unchanged_and_marked(server, cli, flags, calls, marked):
    server.script(LOOK, "Action: Finish[It is 25°C in Bern.]")
    result = json.loads(cli("run", "How warm is Bern?", "--json", *flags)[1])
    assert (result["answer"], result["unsupported"]) == ("It is 25°C in Bern.", marked)
    assert len(server.requests) == calls


def test_a_marked_answer_is_shown_so_and_replays_the_same(server, cli):
    server.script(LOOK, "Action: Finish[It is 25°C in Bern.]")
    assert "1 with no passage found (25°C)" in cli("run", "How warm is Bern?")[1]
    code, out, _ = cli("replay", "last", "--json")
    assert (code, json.loads(out)["unsupported"]) == (0, ["25°C"])


def test_a_long_answer_is_marked_and_not_written_twice():
    answer = "The walk by the river is pleasant. " * 30 + "It is 25°C."
    llm = Scripted("Action: look()", f"Action: Finish[{answer}]")
    result = Agent(llm, {"look": lambda: BERN}, review=check_answer).run("Plan my day.")
    assert (result.answer, result.unsupported, len(llm.prompts)) == (answer, ("25°C",), 2)


@pytest.mark.parametrize(
    ("answer", "marked"),
    [("Order A17 weighs 90 kg.", ("90",)), ("That is $75.", ("75",)), ("Brew tea at 80°C.", ())],
)
def test_a_later_answer_with_no_call_is_checked_if_it_follows_up_a_result(answer, marked):
    llm = Scripted("Action: look()", "Action: Finish[Found.]", f"Action: Finish[{answer}]")
    agent = Agent(llm, {"look": lambda: "A17: 3 kg, 40 dollars"}, review=check_answer)
    agent.run("Find my order.")
    assert agent.run("And?").unsupported == marked


def test_an_answer_with_no_call_says_so(server, cli, tmp_path):
    server.script("Action: Finish[It is 31°C in Nanjing.]", LOOK, "Action: Finish[14°C]")
    assert USED_NO_TOOL.en in cli("run", "How warm is Nanjing?")[1]
    cli("show", "last", "--html", tmp_path / "page.html")
    assert USED_NO_TOOL.en in (tmp_path / "page.html").read_text("utf-8")
    assert USED_NO_TOOL.en not in cli("run", "How warm is Bern?")[1]
    assert not Agent(Scripted("Action: Finish[Hi.]"), {}).run("Hello").used_no_tool
