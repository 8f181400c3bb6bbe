"""The page as a student's own app: their agent, their team, their files."""

import base64
import queue
import re
import sys
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from browser import (
    ATTACK,
    BROWSER,
    FINISH,
    LOOK,
    button,
    click_twice,
    in_pieces,
    last,
    open_step,
    send,
)
from helpers import calls, fails

pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium on PATH")
TWO = 'Action: refund(order="R1")\nAction: refund(order="R2")'
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ"
PNG += "AAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
MINE = """
import os
from first_agent import *
from shop import refund
import words

def get_weather():
    "Our own weather."
    return words.SKY + os.environ.get("EXTRA", "")

def make_agent(llm, approve=None):
    clerk = as_tool(lambda: Agent(llm, [refund], approve=approve), "clerk", "Refunds.")
    return Agent(llm, [get_weather, clerk, refund], name="Tea <b>shop", approve=approve)

def forgetful(llm):
    return Agent(llm, [], system_prompt=lambda: {}["mood"])
"""


@pytest.fixture(autouse=True)
def project():
    Path("mine.py").write_text(MINE)
    Path("words.py").write_text("SKY = 'grey'")


def test_it_is_their_agent_with_their_questions_and_conversations(page, serve, server, cli):
    cli("run", "Another project", "--tools", "none")
    page.goto(serve("--agent", "mine.py"))
    for part in ("Tea <b>shop", "Our own weather.", "What can you do?"):
        expect(page.locator("#welcome")).to_contain_text(part)
    expect(page.locator("header")).to_contain_text("test-model")
    Path("suite.jsonl").write_text('{"question": "Any tea?"}')
    page.goto(serve("--agent", "mine.py"))
    click_twice(page, button(page, "Any tea?"), 30)
    expect(last(page)).to_contain_text("Done.")
    expect(page.locator(".entry a")).to_have_text([re.compile("Any tea?")])
    assert len(server.requests) == 2


def test_an_edit_is_used_by_the_next_message_and_a_bad_one_loses_nothing(page, serve, server):
    server.script(*["Action: get_weather()", FINISH] * 3)
    page.goto(serve("--agent", "mine.py"))
    Path(".env").write_text("EXTRA=1")
    send(page, "One")
    expect(last(page)).to_contain_text("grey1")
    Path("words.py").write_text("\nSKY = (")
    send(page, "Two")
    expect(page.get_by_role("alert")).to_contain_text("words.py, line 2")
    Path("words.py").write_text("SKY = 'blue'")
    Path(".env").write_text("EXTRA=2")
    expect(page.get_by_label("Your message")).to_have_value("Two")
    page.keyboard.press("Enter")
    expect(last(page)).to_contain_text(re.compile("blue2.*loaded again", re.DOTALL))
    assert "grey1" in server.requests[-1]["messages"][-1]["content"]


def test_a_waiting_action_is_shown_afresh_after_an_edit(page, serve, server):
    server.script('Action: refund(order="R1")', FINISH)
    page.goto(serve("--agent", "mine.py"))
    send(page, "Refund R1")
    expect(page.locator(".waiting")).to_contain_text("24")
    Path("shop.py").write_text(Path("shop.py").read_text() + "# edited")
    button(page, "Approve").click()
    expect(last(page)).to_contain_text("shown afresh")
    assert not Path("paid").exists()
    button(page, "Approve").click()
    expect(last(page)).to_contain_text("Done.")
    assert Path("paid").read_text() == "R1"


def test_a_helper_is_seen_live_and_asks_on_the_page(page, serve, server):
    server.script('Action: clerk(request="Do it")', 'Action: refund(order="R9")', FINISH)
    page.goto(serve("--agent", "mine.py"))
    send(page, "Refund")
    expect(page.locator("[aria-busy] .helper")).to_contain_text('refund(order="R9")')
    (other := page.context.new_page()).goto(page.url)
    expect(page.locator(".waiting")).to_contain_text("The helper clerk wants to run refund")
    expect(page.locator(".value.model")).to_have_text([re.compile("R9")])
    ticket = page.locator("[name=ticket]").input_value()
    button(page, "Approve").click()
    expect(last(other).locator(".answer")).to_have_text("Done.")
    fields = {"c": page.url.partition("c=")[2], "ticket": ticket, "yes": "yes"}
    assert (
        requests.post(page.url.replace("/?", "/decide?"), json=fields, timeout=30).status_code
        == 409
    )
    assert Path("paid").read_text() == "R9"


def test_files_go_in_under_a_safe_name_and_come_out(page, serve, server):
    Path("plot.py").write_text(
        "from first_agent import ToolResult\n"
        "def plot(): return ToolResult('So.', files=['uploads/a_b.png', 'uploads/a_b-2.png'])"
    )
    server.script("Action: plot()", FINISH)
    page.goto(address := serve("--tools", "files,plot.py"))
    picture = {"name": "a b.png", "mimeType": "image/png", "buffer": base64.b64decode(PNG)}
    with page.expect_file_chooser() as chooser:
        button(page, "Attach").click()
    chooser.value.set_files(picture)
    expect(page.locator("#attached span")).to_have_text(["a_b.png"])
    drop = "() => { const x = new DataTransfer(); "
    drop += "x.items.add(new File(['<svg/>'], '../a b.png')); return x }"
    page.dispatch_event("main", "drop", {"dataTransfer": page.evaluate_handle(drop)})
    expect(page.locator("#attached span")).to_have_text(["a_b.png", "a_b-2.png"])
    page.keyboard.press("Enter")
    expect(last(page).locator("img")).to_have_js_property("naturalWidth", 1)
    link = page.get_by_role("link", name="Download a_b-2.png").evaluate("a => a.href")
    assert requests.get(link, timeout=30).headers["Content-Disposition"].startswith("attachment")
    assert requests.get(link.replace("&n=2", "&n=3"), timeout=30).status_code == 404
    assert requests.get(link.replace("token=", "x="), timeout=30).status_code == 403
    upload = address.replace("/?", "/upload?")
    for name, size in (("prod.env", 1), ("big.txt", 50_000_001)):
        assert requests.post(f"{upload}&name={name}", bytes(size), timeout=60).status_code == 409
    assert sorted(each.name for each in Path("uploads").iterdir()) == [
        ".gitignore",
        "a_b-2.png",
        "a_b.png",
    ]


def test_a_click_on_a_figure_or_a_link_shows_its_origin(page, serve, server):
    server.script(LOOK, f"Action: Finish[It is **14°C**, or 8302. https://made.example/a {ATTACK}]")
    page.goto(serve("--no-review"))
    send(page, "Bern?")
    answer = last(page).locator(".answer")
    expect(answer.locator(".model")).to_have_text(["8302", "https://made.example/a", "1"])
    for name, told in (("14°C", "from step 1.*Bern now: 14°C"), ("made.example", "No passage")):
        answer.get_by_text(name).click()
        expect(page.locator(":popover-open")).to_contain_text(re.compile(told, re.DOTALL))
        page.keyboard.press("Escape")


def test_a_double_click_refuses_one_action_and_each_outcome_is_in_the_fold(page, serve, server):
    server.script(TWO, FINISH)
    page.goto(serve("--tools", "shop.py"))
    send(page, "Refund R1 and R2")
    expect(button(page, "Refuse")).to_be_enabled()
    click_twice(page, button(page, "Refuse"), 400)
    expect(page.locator(".value").first).to_contain_text("R2")
    button(page, "Approve").click()
    expect(last(page)).to_contain_text("Done.")
    folded = page.locator(".step > summary").first
    expect(folded).to_contain_text(
        re.compile(r"refused.*R1.*did not allow.*R2\s*→ \(done", re.DOTALL)
    )


def test_it_may_have_run_stays_after_the_next_message(page, serve, server):
    server.script('Action: refund(order="fatal")', FINISH)
    page.goto(serve("--tools", "shop.py"))
    send(page, "Refund fatal")
    button(page, "Approve").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.goto(serve("--tools", "shop.py", "--resume", "last"))
    send(page, "Well?")
    expect(last(page)).to_contain_text("Done.")
    page.reload()
    expect(page.locator(".step .badge")).to_have_text(["may have run"])
    expect(page.locator(".outcome").first).to_contain_text("so it may have run")


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_is_named_and_loses_no_text(page, serve, server):
    import resource

    server.script('Action: refund(order="R1")', FINISH)
    page.goto(serve("--tools", "shop.py"))

    def cap(size):
        resource.prlimit(
            serve.started[0].pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY)
        )

    for act in (lambda: send(page, "Refund R1"), button(page, "Approve").click):
        cap(10)
        act()
        expect(page.get_by_role("alert")).to_contain_text("cannot be saved")
        assert not Path("paid").exists()
        cap(resource.RLIM_INFINITY)
        if page.locator("#welcome").count():
            expect(page.get_by_label("Your message")).to_have_value("Refund R1")
        act()
        expect(last(page)).to_contain_text(re.compile("wants to run|Done"))
    expect(last(page)).to_contain_text("Done.")
    assert Path("paid").read_text() == "R1"


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_turn_that_the_disk_had_no_room_for_is_kept_and_saved_later(page, serve, server, home):
    import resource

    server.script("Action: Finish[One.]", "Action: Finish[Two.]", "Action: Finish[Three.]")
    page.goto(serve("--tools", "none"))
    send(page, "First")
    expect(last(page)).to_contain_text("Copy")
    (log,) = home.glob("sessions/*.jsonl")
    limit = serve.started[0].pid, resource.RLIMIT_FSIZE
    resource.prlimit(*limit, (log.stat().st_size + 450, resource.RLIM_INFINITY))
    send(page, "Second")
    expect(last(page)).to_contain_text(re.compile(r"not being saved.*Two\..*Copy", re.DOTALL))
    send(page, "Third")
    expect(page.get_by_role("alert")).to_contain_text("cannot be saved")
    expect(last(page)).to_contain_text("Two.")
    resource.prlimit(*limit, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    send(page, "Third")
    expect(last(page)).to_contain_text("Three.")
    page.reload()
    expect(page.locator(".answer")).to_have_text(["One.", "Two.", "Three."])
    assert "Two." in server.requests[-1]["messages"][-1]["content"]


def test_stop_before_the_first_word_says_only_cancelled(page, serve, server):
    server.script(lambda handler: handler.connection.recv(1))
    page.goto(serve())
    for number in range(1, 6):
        send(page, "Hello")
        expect(page.locator("[aria-busy]")).to_contain_text("Waiting for the model")
        button(page, "Stop").click()
        expect(page.get_by_text("The run was cancelled")).to_have_count(number)
    expect(page.locator("main")).not_to_contain_text("Trying again")


@pytest.mark.parametrize("replies", [[LOOK] * 3, [LOOK, "Action: Finish[Sorry.]"]])
def test_a_failing_service_shows_its_cause_its_fix_and_retry(page, serve, server, replies):
    working, server.weather = server.weather, fails(503, "down", {"Retry-After": "0.01"})
    server.script(*replies, LOOK, FINISH)
    page.goto(serve())
    send(page, "Bern?")
    expect(last(page).locator(".outcome")).to_contain_text(re.compile("503.*first-agent doctor"))
    server.weather = working
    button(page, "Retry").click()
    expect(last(page).locator(".answer")).to_have_text("Done.")
    expect(button(page, "Retry")).to_have_count(0)


@pytest.mark.parametrize(
    ("protocol", "opening"), [("native", ""), ("text", "Thought: One.\nTwo.\nAction: Finish[")]
)
def test_an_answer_is_drawn_as_it_comes(page, serve, server, protocol, opening):
    server.script(in_pieces(pieces := queue.Queue()))
    page.goto(serve("--protocol", protocol))
    send(page, "Plan")
    pieces.put(f"{opening}# The plan\n\nGo **early**, and")
    expect(page.locator("[aria-busy] .answer :is(h1, strong)")).to_have_text(["The plan", "early"])
    pieces.put(None)


def test_a_native_call_is_under_raw_reply(page, serve, server):
    server.script(calls(("get_weather", {"city": "Bern"})), "Mild.")
    page.goto(serve("--protocol", "native"))
    send(page, "Bern?")
    expect(open_step(page, 1).locator(".raw")).to_contain_text('"name": "get_weather"')


def test_a_bug_in_the_persona_names_its_line(page, serve):
    page.goto(serve("--agent", "mine.py:forgetful"))
    send(page, "Hello")
    expect(last(page)).to_contain_text(re.compile("KeyError: 'mood'.*mine.py, line 16"))
    expect(last(page)).not_to_contain_text("Interrupted")


def test_a_step_that_is_being_read_stays_in_its_place_and_open(page, serve, server):
    server.script(LOOK, in_pieces(pieces := queue.Queue()))
    page.goto(serve())
    send(page, "Bern?")
    (seen := page.locator(".observation")).click()
    before = seen.bounding_box()
    pieces.put("Action: Finish[A line." + "\n\nAnother line." * 60 + "]")
    pieces.put(None)
    expect(last(page).locator(".answer p")).to_have_count(61)
    assert seen.bounding_box() == before


def test_a_recording_opens_with_its_models_name_in_sight(serve, page):
    page.goto(serve("--demo", "--resume", "example-repaired"))
    expect(page.get_by_text("a real model, SmolLM3-3B")).to_be_visible()
    expect(last(page)).to_contain_text("the Louvre")


def test_a_response_that_breaks_after_its_headers_is_asked_for_again(serve, page):
    page.goto(serve("--demo"))
    page.evaluate("""() => {
        const real = fetch;
        window.fetch = async (address, options) => {
            if (!address.startsWith("/update")) return real(address, options);
            window.fetch = real;
            const start = (body) => body.error(new Error("cut"));
            return new Response(new ReadableStream({ start }));
        };
    }""")
    send(page, "How warm is Tokyo?")
    expect(last(page).locator(".answer")).to_contain_text("20°C")
