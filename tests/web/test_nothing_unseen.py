"""Nothing on the page runs twice, or without being seen."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser import BROWSER, FINISH, button, last, open_step, send
from helpers import fails

pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium on PATH")
REFUND = 'Action: refund(order="R1")'
TEAM = """
from first_agent import *
from shop import refund

def make_agent(llm, approve=None):
    def clerk():
        return Agent(llm, [refund], approve=approve, name="clerk")

    def both():
        return [clerk().run("Go").answer for _ in range(2)]

    async def blocking():
        return clerk().run("Go").answer

    return Agent(llm, [both, blocking, as_tool(clerk, "clerk", "Refunds.")], approve=approve)
"""
ORDER = """
from first_agent import needs_approval

@needs_approval
def order(note: str, lines: list[dict], gift: bool):
    pass
"""


def repeat_each_post(page):
    """As a double click or a flaky connection would."""
    page.evaluate("""() => {
        const real = fetch;
        window.fetch = async (...given) => (given[1] && (await real(...given)), real(...given));
    }""")


def test_a_request_that_comes_twice_starts_its_work_once(page, serve, server, home):
    Path("count.py").write_text("def count():\n    return open('ran', 'a').write('x')")
    server.script("Action: count()", FINISH, FINISH, FINISH)
    page.goto(serve("--tools", "count.py"))
    repeat_each_post(page)
    send(page, "Count")
    open_step(page, 1).get_by_role("button", name="Run on").last.click()
    expect(page.get_by_text("This is a copy")).to_be_visible()
    expect(last(page)).to_contain_text("Done.")
    assert (Path("ran").read_text(), len([*home.glob("sessions/*.jsonl")])) == ("xx", 2)
    for count in (2, 3):
        send(page, "The same")
        expect(page.locator("article:not([aria-busy])")).to_have_count(count)


def test_after_a_restart_a_yes_is_not_for_code_that_has_changed(page, serve, server):
    server.script(REFUND, FINISH)
    page.goto(serve("--tools", "shop.py"))
    send(page, "Refund R1")
    expect(page.locator(".step .badge")).to_have_text("waits for approval")
    Path("shop.py").write_text(Path("shop.py").read_text().replace("(order)", "(order * 2)"))
    page.goto(serve("--tools", "shop.py", "--resume", "last"))
    button(page, "Approve").click()
    expect(last(page)).to_contain_text("shown afresh")
    assert not Path("paid").exists()
    button(page, "Approve").click()
    expect(last(page)).to_contain_text("Done.")
    expect(page.get_by_label("Your message")).to_be_focused()


def test_a_yes_survives_a_renamed_folder_but_not_another_set_of_tools(page, serve, server):
    Path("one").mkdir()
    Path("shop.py").rename("one/shop.py")
    Path("one/a.py").write_text(
        "from first_agent import Agent\nfrom shop import refund\n"
        "def make_agent(llm): return Agent(llm, [refund])"
    )
    server.script(REFUND, 'Action: refund(order="R2")', FINISH)
    page.goto(serve("--agent", "one/a.py"))
    send(page, "Refund R1 and R2")
    expect(page.locator(".waiting")).to_be_visible()
    Path("one").rename("two")
    for flags, seen in (((), "R2"), (("--tools", "files"), "shown afresh")):
        page.goto(serve("--agent", "two/a.py", "--resume", "last", *flags))
        button(page, "Approve").click()
        expect(last(page)).to_contain_text(re.compile(f"Step 2.*{seen}.*Approve", re.DOTALL))
    assert Path("paid").read_text() == "R1"


def test_parse_uses_the_new_tools_and_refuse_needs_no_sound_file(page, serve, server):
    Path("lib").mkdir()
    Path("lib/rules.py").write_text("")
    Path("shop.py").write_text(Path("shop.py").read_text() + "import lib.rules\n")
    server.script(REFUND, FINISH)
    page.goto(serve("--tools", "shop.py"))
    send(page, "Refund R1")
    step = open_step(page, 1)
    Path("shop.py").write_text(Path("shop.py").read_text() + "def fresh(city): pass\n")
    step.get_by_label("Take the model").fill("Action: fresh(city='Bern')")
    button(step, "Parse it").click()
    expect(page.locator("output")).to_have_text('Actionfresh(city="Bern")')
    Path("lib/rules.py").write_text("\n\nx = (")
    button(page, "Approve").click()
    expect(page.get_by_role("alert")).to_contain_text(re.compile(r"lib.rules\.py, line 3"))
    button(page, "Refuse").click()
    expect(last(page)).to_contain_text(re.compile("loaded last.*Done", re.DOTALL))
    assert not Path("paid").exists()


def test_the_card_shows_text_a_table_and_a_difference(page, serve, server):
    Path("order.py").write_text(ORDER)
    Path("notes.txt").write_text("one\ntwo\n")
    server.script(
        'Action: order(note="It\'s \\u202elate", lines=[{"tea": 2}, {"tea": 5}], gift=true)',
        'Action: write_file(path="notes.txt", content="one\\n2\\n")',
    )
    page.goto(serve("--tools", "order.py,files"))
    send(page, "Order")
    expect(page.locator(".value .text")).to_have_text(["It's \\u202elate", "tea25", "true"])
    expect(page.locator(".value td")).to_have_text(["2", "5"])
    send(page, "No, take a note")
    expect(page.locator(".diff :is(del, ins)")).to_have_text(["-two", "+2"])
    Path("notes.txt").write_text("one\nTWO\n")
    button(page, "Approve").click()
    expect(page.locator(".diff del")).to_have_text("-TWO")
    for _ in range(2):
        expect(page.locator("[data-number='1'] .badge").first).to_have_text("refused")
        page.reload()


def test_a_team_is_named_and_badged_when_folded(page, serve, server):
    Path("team.py").write_text(TEAM)
    server.script("Action: both()", REFUND, FINISH, fails(401, "bad key"), FINISH, FINISH)
    page.goto(serve("--agent", "team.py"))
    send(page, "Refund R1")
    folded = page.locator(".step > summary").first
    for place in (folded, page.locator(".entry")):
        expect(place.locator(".badge")).to_have_text(["waits for approval"])
    button(page, "Refuse").click()
    expect(last(page).locator(".answer")).to_have_text("Done.")
    page.reload()
    expect(folded.locator(".badge")).to_have_text(["refused", "a helper failed"])
    expect(folded).to_contain_text("clerk ×2")
    expect(page.locator(".helper > summary")).to_have_text(["Helper clerk 1", "Helper clerk 2"])
    expect(page.locator(".entry .badge")).to_have_text(["a helper failed"])
    button(page, "Retry").click()
    expect(page.locator(".answer")).to_have_count(2)


def test_a_learners_tool_that_failed_can_be_retried_once_it_is_mended(page, serve, server):
    server.script(*["Action: broken()", FINISH] * 2)
    page.goto(serve("--tools", "shop.py"))
    send(page, "Go")
    expect(button(page, "Retry")).to_be_visible()
    Path("shop.py").write_text(Path("shop.py").read_text().replace("1 / 0", "'mended'"))
    button(page, "Retry").click()
    expect(last(page)).to_contain_text(re.compile("mended.*Done", re.DOTALL))
    expect(button(page, "Retry")).to_have_count(0)


def test_run_inside_an_async_tool_names_run_async(page, serve, server):
    Path("team.py").write_text(TEAM)
    server.script("Action: blocking()", REFUND)
    page.goto(serve("--agent", "team.py"))
    send(page, "Refund R1")
    expect(last(page)).to_contain_text("await run_async")
    expect(last(page)).not_to_contain_text("LATER")
