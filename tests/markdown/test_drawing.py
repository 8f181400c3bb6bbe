"""Drawing changes how an answer looks, and never what it says."""

import html
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from first_agent import Agent, record
from first_agent.cli.answer import drawn
from first_agent.session.answer import Answer
from first_agent.session.drawing import part
from helpers import Scripted


def in_a_terminal(answer, width=2_000):
    Console(file=(out := io.StringIO()), width=width).print(drawn(answer))
    return out.getvalue()


def as_html(answer):
    return str(part("answer.html", "answer", Answer(answer)))


def on_a_page(answer):
    return html.unescape(re.sub(r"<[^>]*>", "", as_html(answer)))


each_way = pytest.mark.parametrize("draw", [in_a_terminal, on_a_page])
PIECES = [*"*_`~|#>+-.,()[]!\\ \n", "**", "~~", "```", "\n\n", "\n    ", "\n|---|---|\n", "\n- "]
PIECES += ["1", "23", "007", "4. ", "5) ", "a", "Bc", "门票", "：", "&amp;", "<b>", "\n---\n", ": "]


@each_way
@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_every_digit_and_letter_is_shown_in_order_and_no_numbers_are_joined(draw, answer):
    shown = draw(answer)
    assert re.findall(r"[^\W_]", shown) == re.findall(r"[^\W_]", answer)
    assert re.findall(r"\d+(?:[.,]\d+)*", shown) == re.findall(r"\d+(?:[.,]\d+)*", answer)


@each_way
@pytest.mark.parametrize(
    "answer",
    [
        "3*45*2",
        "(1+2)*3*(4+5)",
        "长*宽*高",
        "x**2 + y**2",
        "2 *3* 4",
        "f(*args, **kwargs) and g(**more)",
        "*.py, src/**/*.txt and a/**/b",
        "138****1234",
        "42.",
        "- 5",
        "> 5 and >= 6",
        "__init__.py, __name__ and _id_",
        r"C:\work\.env, \\server\share and \[1\]",
        "$HOME:$PATH, and from $5 to $9",
        "1000\n- 200\n- 50",
        "(3 + 4)\n* 2\n* 5\n= 70",
        "![chart](none.png)",
        "3~~5天，7~~9天",
        "Use <br> or &lt;",
        "[1]: https://a.example",
        "[a](javascript:alert(1))",
    ],
)
def test_what_is_not_plainly_a_mark_stays(draw, answer):
    assert draw(answer).strip() == answer


@each_way
@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        ("**门票：**免费", "门票：免费"),
        ("推荐**灵隐寺（飞来峰）**和西湖，共**35**元", "推荐灵隐寺（飞来峰）和西湖，共35元"),
        ("**Note:**text, *so* and _two words_", "Note:text, so and two words"),
        ("***both***, **a *b*** and `x*y*z`", "both, a b and x*y*z"),
        ("1. a\n1. b\n7. c", "1. a 1. b 7. c"),
        ("12\n+ 30\n= 42", "12 + 30 = 42"),
    ],
)
def test_what_plainly_is_a_mark_is_drawn(draw, answer, shown):
    assert " ".join(draw(answer).split()) == shown


@each_way
def test_a_row_keeps_its_extra_cell_its_bars_and_its_line_breaks(draw):
    shown = draw("| a | b |\n|---|---|\n| `x|y` | one<br>two | p \\| q |")
    assert all(each in shown for each in ("x|y", "one", "two", "p | q")) and "<br>" not in shown


def test_links_keep_their_address_and_references_stay_apart():
    answer = "见https://a.example/x，![地图](https://b.example/图)[1](https://c.example)[2](https://d.example)"
    assert on_a_page(answer).strip() == "见https://a.example/x，地图[1][2]"
    assert re.findall('href="(.*?)"', as_html(answer))[:2] == [
        "https://a.example/x",
        "https://b.example/图",
    ]
    assert "地图 (https://b.example/图)" in in_a_terminal(answer)


@pytest.mark.parametrize(
    "answer",
    [
        "".join(f"{'  ' * n}- w{n}\n" for n in range(30)),
        "|a" * 20 + "\n" + "|-" * 20 + "\n" + "|7" * 20,
    ],
    ids=["deep", "wide"],
)
def test_a_narrow_terminal_loses_nothing(answer):
    assert re.findall(r"\w", in_a_terminal(answer, 20)) == re.findall(r"\w", answer)


def test_the_saved_page_uses_this_reader():
    with record(agent := Agent(Scripted("Action: Finish[**So:**3*45*2]"), {}), "a.jsonl") as log:
        agent.run("Go.")
    assert "So:3*45*2" in re.sub(r"<[^>]*>", "", log.html())
