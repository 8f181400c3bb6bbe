"""An origin is true of that figure, in that place, and says only what is known."""

import datetime
import re
from dataclasses import dataclass
from pathlib import Path

import openpyxl
import pydantic
import pytest

from first_agent import (
    Agent,
    ScriptedLLM,
    ToolResult,
    calculate,
    check_answer,
    events,
    file_tools,
    needs_approval,
    notes_tools,
    record,
    run_tool,
)
from first_agent.markdown.figures import read_with_figures
from helpers import SAMPLES, Scripted

DONE = "Action: Finish[Done.]"
FILLER = "Demand held up well across the region, and the outlook is steady. " * 50


def after_reading(pages, answer, request="Tell me", more=(), **options):
    def read(page: str):
        return ToolResult(pages["abc".index(page)], sources=[f"https://{page}.example/"])

    calls = [f'Action: read(page="{page}")' for page in "abc"[: len(pages)]]
    llm = Scripted(*calls, f"Action: Finish[{answer}]")
    return Agent(llm, [read, *more], review=check_answer, **options).run(request)


def origin(pages, answer, figure, **options):
    return after_reading(pages, answer, **options).origins[figure]


def test_each_occurrence_has_its_own_passage_on_the_page_too():
    pages = ["The grant covers 30% of it.", "In frost, output falls by 30%."]
    answer = "`30%` aside, the grant covers **30%**.\n\n- Output falls by 30%.\n- [30%](https://b.example/)"
    result = after_reading(pages, answer)
    assert all(answer.startswith(each.text, each.at) for each in result.figures)
    assert result.origins["30%"] == result.figures[0].origin

    def drawn(nodes):
        for node in nodes:
            yield from [node] if node.number is not None else drawn(node.children)

    shown = [result.figures[x.number] for x in drawn(read_with_figures(answer, result.figures))]
    assert [(each.text, each.origin.source[8]) for each in shown] == [
        *(("30%", "a"), ("30%", "b"), ("https://b.example/", "b"))
    ]


@pytest.mark.parametrize(
    "page, claim, figure, kind",
    [
        ("The noise was 45 dB.", "45% regret it.", "45%", "model"),
        ("Some 45% regret it.", "45 owners.", "45", "model"),
        ('{"rain": 45}', "Rain: 45%.", "45%", "result"),
        ("It is 45°F.", "It is 45°C.", "45°C", "model"),
        ("Sales rose [3].", "3 fell.", "3", "model"),
        ("[3, 5]", "3 fell.", "3", "result"),
        ("At 14:37, see https://a.example/37", "37 makers.", "37", "model"),
        ('{"score": 0.8712}', "0.87 of them.", "0.87", "model"),
        (FILLER + "There are 15 makers.", "A pump lasts 15 years.", "15", "model"),
        (FILLER + "A pump lasts 15 years.", "A pump lasts 15 years.", "15", "result"),
        (FILLER + "It holds 4,817.", "Sales: 4817.", "4817", "result"),
        (FILLER + "It opened in 1987.", "Sales: 1987.", "1987", "model"),
        (FILLER + '{"seats": 26}', "There are 26.", "26", "result"),
        (FILLER + '{"seats": 6}', "There are 6.", "6", "model"),
        ("A grant of 30%. It lasts 15 years.", "30%, 15 years, and 45%.", "45%", "model"),
        ("30% and 15% and 7 and 8 and 9", "30% and 15% make 45%.", "45%", "calculated"),
        ("$55 for 3 days; 71, 83, 97", "$55 for 3 days. Entry is $58.", "58", "model"),
        ("$55 for 3 days; 71, 83, 97", "$55 for 3 days is $165.", "165", "calculated"),
        ("55, 45, 17, 83, 97", "55, 45 and 17: 117 in all.", "117", "calculated"),
        ("84, 12, 17, 83, 97", "84 and 12. It costs 7.", "7", "model"),
        (
            "区域,销售额\n华东,14565030.4",
            "| 区域 | 销售额（万元） |\n|-|-|\n| 华东 | 1456.50 |",
            "1456.50",
            "result",
        ),
        (
            "区域,销售额\n华东,14565030.4",
            "| 区域（万元） | 人数 |\n|-|-|\n| 华东 | 1456.50 |",
            "1456.50",
            "model",
        ),
        ("区域,销售额（万元）\n华东,1456.5", "华东 1456.5万元。", "1456.5万", "result"),
        ("区域,销售额\n华东,1456.5", "华东 1456.5万元。", "1456.5万", "model"),
    ],
    ids=lambda value: value[-12:] if value.isascii() else "zh",
)
def test_a_match_must_be_unlikely_to_be_chance(page, claim, figure, kind):
    assert origin([page], claim, figure).kind == kind


@pytest.mark.parametrize("cited", "ab")
@pytest.mark.parametrize("mark", [" [{n}].", ".【{n}】", " ([it](https://{page}.example/))."])
def test_a_figure_is_looked_for_first_on_the_page_that_it_cites(cited, mark):
    mark = mark.format(n="ab".index(cited) + 1, page=cited)
    answer = f"It is 30%{mark}\n\n1. https://a.example/\n2. https://b.example/"
    assert origin(["It is 30%."] * 2, answer, "30%").source == f"https://{cited}.example/"


def test_a_translated_round_figure_is_neither_sourced_nor_sent_back():
    result = after_reading([FILLER + "A pump lasts 15 years."], "热泵能用 15 年。")
    (place,) = result.origins["15"].elsewhere
    assert (result.origins["15"].kind, result.unsupported, len(result.steps)) == ("model", (), 2)
    assert "lasts 15 years" in place.quote


def test_the_review_sends_a_sum_to_the_calculator_if_there_is_one():
    for more in ([], [calculate]):
        result = after_reading(["82 of 200; 7, 9, 11"], "That is 41%.", more=more)
        assert ("with calculate" in result.steps[1].problem) == bool(more)


def approved(request, call, tool, *before, **tools):
    asked = []
    llm = Scripted(*before, f"Action: pay({call})", DONE)
    Agent(llm, {"pay": needs_approval(tool), **tools}, approve=asked.append).run(request)
    return asked[-1].origins


@pytest.mark.parametrize(
    "said, value, kind",
    [
        ("Pay east.sales@corp.example", '"sales@corp.example"', "model"),
        ("Pay sales@corp.example.cn", '"sales@corp.example"', "model"),
        ("Pay sales@corp.example.", '"sales@corp.example"', "user"),
        ("Pay DE44-1100-7302", '"DE44-1100"', "model"),
        ("Pay DE44-1100-7302", "7302", "model"),
        ("Pay 6222 0212 3456 7890", '"6222 0212"', "model"),
        ("Pay 6222 0212 3456 7890", '"6222 0212 3456 7890"', "user"),
        ("转到账户A62220212", '"账户A6222"', "model"),
        ("Pay what I owe", str(datetime.date.today().year), "model"),
    ],
)
def test_a_value_put_for_approval_matches_whole_or_not_at_all(said, value, kind):
    assert approved(said, f"to={value}", lambda to: None)["to"].kind == kind


def test_our_own_refusal_is_not_the_users_word():
    assert (
        approved("Pay", 'to="allow"', lambda to: None, 'Action: pay(to="x")')["to"].kind == "model"
    )


class Order(pydantic.BaseModel):
    item: str
    count: int = 6
    wrap: str = "paper"


@dataclass
class PlainOrder:
    item: str
    count: int = 6
    wrap: str = "paper"


@pytest.mark.parametrize("kind", [Order, PlainOrder])
def test_a_default_inside_a_record_is_shown_as_one(kind):
    def pay(order: kind): ...

    parts = approved("Buy tea", 'order={"item": "tea", "count": 6}', pay)["order"].parts
    kinds = {value: each.kind for value, each in parts.items()}
    assert kinds == {"tea": "user", "6": "default", "paper": "default"}


def test_a_figure_from_an_edited_result_says_so(cli):
    cli("demo", "How warm is Paris?")
    out = cli("replay", "last", "--demo", "--step", 1, "--observation", "Paris now: 25°C, Sunny.")[
        1
    ]
    assert "1 from an edited result" in out


def test_a_call_that_a_pipeline_makes_is_shown_logged_guarded_and_a_source(cli, capsys):
    tools = {
        "look": lambda at: ToolResult("It runs 120 buses.", sources=[at]),
        "pay": needs_approval(lambda: "Paid."),
    }

    def report():
        page = run_tool("look", {"at": "https://t.example/"}, tools)
        run_tool("pay", {}, tools, lambda action: True)
        Agent(Scripted("120 buses, 77 trams."), [], name="writer").run(page)
        raise OSError("no room")

    llm = Scripted("Action: report()", "Action: Finish[120 buses, 77 trams.]")
    with record(agent := Agent(llm, [report]), "log.jsonl") as log:
        result = agent.run("Report")
    assert [(x.origin.kind, x.origin.source) for x in result.figures] == [
        *(("result", "https://t.example/"), ("model", ""))
    ]
    assert (result.sources, result.failures) == (("https://t.example/",), ())
    assert "do not repeat it: pay()" in llm.prompts[-1]
    shown = cli("show", "log.jsonl")[1]
    assert re.search(
        r"    Action: look\(.*\n    Observation: It runs 120 buses.\n    Action: pay", shown
    )
    assert "It runs 120 buses." in log.html() and "Helper look" not in shown + log.html()
    assert cli("replay", "log.jsonl")[0] == 0


@pytest.mark.parametrize("name, is_checked", [("report.md", True), ("plot.py", False)])
def test_a_saved_report_is_checked_before_its_approval_and_is_no_source(name, is_checked):
    write = f'Action: write_file(path="{name}", content="Sales were 4817, up 23.8%.")'
    replies = "Action: look()", write, f'Action: read_file(path="{name}")', "Action: Finish[23.8%]"
    tools, heard = {"look": lambda: "Sales: 4817", **file_tools(".")}, []
    agent = Agent(Scripted(*replies), tools, review=check_answer, listeners=[heard.append])
    agent.approve = lambda action: heard.append(action) or True
    assert agent.run("Report").origins["23.8%"].kind == "model"
    before = heard[[type(each) for each in heard].index(events.Action) - 1]
    assert (before == events.Notice("In this file, no passage was found for: 23.8%")) == is_checked


def test_a_note_names_its_file_and_a_workbooks_column_has_a_total():
    Path("pilot.txt").write_text("Our pilot ran 14 shuttles.")
    book = openpyxl.Workbook()
    for row in (["shop", "sold"], *([f"Shop {n}", 100 + n] for n in range(7))):
        book.active.append(row)
    book.save("a.xlsx")
    calls = 'Action: search_notes(query="pilot")\nAction: read_file(path="a.xlsx")'
    llm = Scripted(calls, "Action: Finish[14 shuttles.\n\nWe sold 721.]")
    origins = Agent(llm, notes_tools(".") | file_tools(".")).run("So?").origins
    assert (origins["14"].source, origins["721"].kind) == ("pilot.txt", "calculated")


def test_a_log_from_before_each_occurrence_was_judged_still_shows_its_origins(cli):
    assert "Figures and links" in cli("show", "example-good")[1]
    assert "Figures and links" in cli("show", SAMPLES / "log-v5.jsonl")[1]


@pytest.mark.parametrize(
    ("total", "share", "kind"),
    [("394,797", "40.4%", "calculated"), ("394,797", "41.4%", "model"), ("", "40.4%", "model")],
)
def test_a_share_is_calculated_only_of_a_total_that_is_shown(total, share, kind):
    answer = f"East 159,564, North 122,414, South 112,819. In all {total}. East has {share}."
    llm = ScriptedLLM("Action: sales()", f"Action: Finish[{answer}]")
    tools = {"sales": lambda: {"East": 159_564, "North": 122_414, "South": 112_819}}
    assert Agent(llm, tools).run("Sales?").origins[share].kind == kind


@pytest.mark.parametrize(
    "answer, figures",
    [
        ("Total 1,200. Up 1.5%.", ["1,200", "1.5%"]),
        ("About 1.5 million came, and about 45 left.", ["1.5 million", "45"]),
        ("Only 1 seat is left, for only 20 yuan.", ["20"]),
        ("Day 1 is free. Day 2 costs 30, and day 3 too.", ["30"]),
    ],
)
def test_a_figure_after_a_capital_is_read_whole_unless_it_numbers_a_list(answer, figures):
    assert [each.text for each in after_reading(["Nothing."], answer).figures] == figures


@pytest.mark.parametrize(
    "page, figure, kind",
    [
        ("销售额（万元）\n地区,销售额\n华东,1456.5\n华南,980.25", "9,802,500", "result"),
        ("销售额（万元）\n地区,销售额\n华东,1456.5\n华南,980.25", "2436.75 万", "calculated"),
        ("地区,销售额\n华东,1456.5\n华南,980.25", "9,802,500", "model"),
        ("It raised $3m.", "3 million", "result"),
        ("It raised £1.2bn.", "12 亿", "result"),
        ("It is 3m long.", "3 million", "model"),
    ],
)
def test_a_scale_counts_in_a_heading_and_in_short(page, figure, kind):
    assert origin([page], f"It is {figure}.", figure).kind == kind


@pytest.mark.parametrize(
    "page, answer, kind",
    [
        ("region,share\nWest,45", "It is 45%.", "result"),
        ("45", "It is 45%.", "result"),
        ("The bus is number 45.", "It is 45%.", "model"),
        ("a,b\n3,149.99", "The row is x,3,149.99", "result"),
        ("a,b\n3,5", "The row is x,3,149.99", "model"),
        (
            "Tea 30 yuan. Jam 90 yuan.",
            "30 yuan and 90 yuan make 120 yuan: 25.0%",
            "calculated",
        ),
        ("Tea 30 yuan. Jam 90 yuan.", "30 yuan and 90 yuan make 120 yuan: 25.0", "model"),
    ],
)
def test_a_bare_number_is_a_share_or_a_cell_only_where_it_stands_as_one(page, answer, kind):
    llm = Scripted("Action: look()", f"Action: Finish[{answer}]")
    assert Agent(llm, {"look": lambda: page}).run("Go").figures[-1].origin.kind == kind


@pytest.mark.parametrize(
    "page, quote",
    [
        (f"{FILLER}\nIt costs 4817.\n{FILLER}", r"It costs 4817\."),
        (f"{FILLER}It costs 4817. {FILLER}", r"….*It costs 4817\..*…"),
    ],
    ids=["a whole line", "a piece of one"],
)
def test_a_quote_has_dots_only_where_it_was_cut(page, quote):
    assert re.fullmatch(quote, origin([page], "4817", "4817").quote)


@pytest.mark.parametrize(
    "value, kind",
    [('"https://pay.example/a"', "user"), ('"https://pay.example/b"', "model"), ("true", "model")],
)
def test_an_address_is_found_whole_and_a_switch_is_no_word(value, kind):
    said = "It is true that I owe https://pay.example/a"
    assert approved(said, f"to={value}", lambda to: None)["to"].kind == kind
