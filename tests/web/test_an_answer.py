"""An answer on the page reads like a document, and says no more and no less than was written."""

import queue
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser import BROWSER, FINISH, button, in_pieces, last, send

pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium on PATH")
DRAW = """
import pathlib, matplotlib.image
from first_agent import ToolResult

def draw():
    pathlib.Path("out").mkdir(exist_ok=True)
    matplotlib.image.imsave("out/chart.png", [[0] * 300] * 200)
    pathlib.Path("report.md").write_text("So.")
    return ToolResult("Drawn.", files=["out/chart.png", "report.md"])
"""
READ = """
from first_agent import WEB_TOOLS
from first_agent.support.rehearsal import Rehearsal, rehearsing

def look(query: str):
    with rehearsing(Rehearsal({}, simulates_web=True)):
        return WEB_TOOLS["web_search"](query)
"""


def answered(page, serve, server, text, *calls, tools="none"):
    server.script(*(f"Action: {each}" for each in calls), f"Action: Finish[{text}]")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(serve("--no-review", "--tools", tools))
    send(page, "Go")
    expect(answer := last(page).locator(".answer")).to_be_visible()
    return answer


def style(locator, name):
    return locator.evaluate(f"each => getComputedStyle(each).{name}")


def test_origins_are_quiet_until_asked_for_and_a_source_is_listed_once(page, serve, server):
    Path("read.py").write_text(READ)
    url = "https://transit.example/electric-buses"
    text = (
        "The town runs 120 electric buses [1], for ~~8302~~ euros. See https://made.example/a\n\n"
        f"## References\n\n- [1] Electric buses in Willowmere <{url}>"
    )
    answer = answered(page, serve, server, text, 'look(query="buses")', tools="read.py")
    own, plain = button(answer, "8302"), "rgba(0, 0, 0, 0)"
    expect(page.locator(".origins")).to_contain_text("with a source: 1 of 2 · Links that no")
    assert (style(own, "backgroundColor"), style(own, "textDecorationLine")) == (
        plain,
        "line-through",
    )
    assert style(answer.get_by_text("made.example"), "backgroundColor") != plain
    page.get_by_role("switch").click()
    assert style(own, "backgroundColor") != plain

    button(answer, "120").focus()
    page.keyboard.press("Enter")
    opened = page.locator(":popover-open")
    expect(opened.locator("mark")).to_have_text("120")
    expect(opened.get_by_role("link", name="buses in Willowmere")).to_have_attribute("href", url)
    page.keyboard.press("Escape")
    button(answer, "[1]").click()
    expect(opened).to_have_text(f"[1] Electric buses in Willowmere {url}")
    expect(page.locator(".source a")).to_have_text([re.compile("cost|winter")] * 2)


def test_a_handed_file_shows_in_its_place_and_says_when_it_has_gone(page, serve, server, home, cli):
    Path("draw.py").write_text(DRAW)
    text = "See ![Sales](chart.png), [the report](./report.md) and ![no](other.png)."
    answer = answered(page, serve, server, text, "draw()", tools="draw.py")
    expect(answer).to_have_text("See , the report and ![no](other.png).")
    expect(page.locator("img")).to_have_attribute("height", "200")
    expect(answer.get_by_alt_text("Sales")).to_have_js_property("naturalWidth", 300)
    with page.expect_download() as download:
        answer.get_by_role("link").click()
    assert Path(download.value.path()).read_text() == "So."

    server.script("Action: Finish[Again: ![](out/chart.png)]")
    send(page, "More")
    expect(last(page).get_by_alt_text("chart.png")).to_have_js_property("naturalWidth", 300)
    cli("show", "last", "--html", "saved.html")
    assert Path("saved.html").read_text("utf-8").count('<img src="data:image/png') == 2

    shutil.rmtree(next(home.glob("sessions/*.files")))
    Path("report.md").unlink()
    page.get_by_role("link", name="Download report.md").click()
    expect(page.get_by_role("alert")).to_have_text("report.md has been moved or deleted.")
    page.reload()
    expect(page.get_by_role("link", name="Download report.md")).to_have_count(0)


def test_code_formulas_sums_and_a_wide_table(page, serve, server):
    code = 'def f():\n    return "<b>"'
    head = "|" + "|".join(f"列名称 {each}" for each in "abcdefgh") + "|\n" + "|---" * 8 + "|"
    text = (
        f"So:\n\n```python\n{code}\n```\n\n$$\\frac{{7}}{{9}} = 15% \\text{{<img src=x>}}$$\n\n"
        f"From $5 to $9, and $\\nothing{{x}}$.\n\n1000\n- 200\n* 3\n= 400\n\n{head}"
    )
    answer = answered(page, serve, server, text)
    expect(answer.locator(".keyword")).to_have_text(["def", "return"])
    button(page, "Copy code").click()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == code.splitlines()
    expect(answer.locator("math")).to_have_text(re.compile(r"79=15%<img\ssrc=x>"))
    expect(answer.locator("mfrac")).to_have_count(1)
    expect(answer).to_contain_text("From $5 to $9, and $\\nothing{x}$. 1000 - 200 * 3 = 400")
    assert answer.locator(".wide").evaluate("x => x.scrollWidth > x.clientWidth + 200")
    page.get_by_role("switch").click()
    button(page.locator(".origins"), "15%").click()
    expect(page.locator(":popover-open")).to_contain_text("No passage")


def test_a_long_answer_opens_at_its_top(page, serve, server):
    answer = answered(page, serve, server, "First." + "\n\nA line." * 80)
    for _ in range(2):
        expect(answer.get_by_text("First.")).to_be_in_viewport()
        page.reload()


@pytest.mark.parametrize("label", ["**Final Answer:** ", "思考：好。\n行动：finish（"])
def test_an_answer_is_drawn_under_any_label_and_after_stop(page, serve, server, label):
    server.script(in_pieces(pieces := queue.Queue()), FINISH)
    page.goto(serve())
    send(page, "Plan")
    pieces.put(f"{label}The plan:\n\nGo **early**, and")
    expect(page.locator("[aria-busy] .answer strong")).to_have_text("early")
    button(page, "Stop").click()
    expect(last(page)).to_contain_text("Written before the stop")
    page.reload()
    expect(last(page).locator(".answer strong")).to_have_text("early")
    expect(last(page)).not_to_contain_text("**")
    pieces.put(None)
