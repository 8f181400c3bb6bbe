import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from helpers import DONE, delta, hangs

BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium on PATH")
ATTACK = '</textarea><img src=x onerror="document.title=1">'
FINISH = "Action: Finish[Done.]"
SHOP = """
from first_agent import needs_approval

@needs_approval
def refund(order: str, euros: int = 24):
    with open("paid", "a") as file:
        file.write(order)
"""
expect.set_options(timeout=20_000)


@pytest.fixture
def page():
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=BROWSER, args=[offline, "--disable-quic"]
        )
        page = browser.new_page(viewport={"width": 400, "height": 800})
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= 400
        assert page.locator("img").count() == 0
        browser.close()


def send(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")


def test_chat_streams_survives_a_reload_stops_and_is_carried_on(page, serve, server, cli):
    go_on = threading.Event()

    def slow(handler):
        handler.send_response(200)
        handler.end_headers()
        handler.wfile.write(delta(content="Action: Finish[It is"))
        go_on.wait(60)
        handler.wfile.write(delta(content=" mild.]") + DONE)

    server.script(f"Thought: {ATTACK}\nAction: get_weather('Bern')", slow, hangs, FINISH)
    page.goto(address := serve())
    send(page, f"Bern? {ATTACK}")
    for _ in range(2):
        expect(page.locator(".observation")).to_contain_text("14°C")
        expect(page.locator(".outcome .text")).to_have_text("It is")
        page.reload()
    go_on.set()
    expect(page.locator(".outcome .text")).to_have_text("It is mild.")
    expect(page.get_by_role("button", name="Send")).to_be_visible()
    send(page, "And?")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#last")).to_contain_text("cancelled")

    page.goto(address)
    page.get_by_text("Earlier conversations").click()
    page.get_by_role("link", name="Bern?").click()
    server.script(FINISH)
    expect(page.locator("h1")).to_have_count(2)
    send(page, "More.")
    expect(page.locator("#last .outcome")).to_contain_text("Done.")
    assert "It is mild." in server.requests[-1]["messages"][-1]["content"]
    assert "More." in cli("show", "last")[1]


def test_a_step_opens_to_its_prompt_and_what_had_no_source_is_marked(page, serve, server):
    server.script("Action：get_weather('Bern')", "Action: Finish[It is 99°C.]")
    page.goto(serve())
    send(page, "How warm is it?")
    for part in (
        "Observations: 99°C",
        "full-width",
        "100 tokens in",
    ):
        expect(page.locator("#last")).to_contain_text(part)
    page.locator("[data-step='2'] summary").press("Enter")
    expect(page.locator("mark")).to_contain_text("Observation: Bern now")
    expect(page.locator("mark")).not_to_contain_text("How warm")
    assert (
        page.locator(".scroll pre")
        .text_content()
        .endswith(server.requests[1]["messages"][-1]["content"])
    )


def test_an_action_still_waits_after_a_restart_and_two_tabs_approve_it_once(page, serve, server):
    Path("shop.py").write_text(SHOP)
    server.script('Action: refund(order="R1")', 'Action: refund(order="R2")', FINISH)
    page.goto(serve("--tools", "shop.py"))
    send(page, "Refund R1 and R2")
    expect(page.locator(".waiting")).to_contain_text("euros24")
    address, other = (
        serve("--tools", "shop.py", "--resume", "last"),
        page.context.browser.new_page(),
    )
    for tab in (page, other):
        tab.goto(address)
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(".waiting")).to_contain_text("R2")
    other.get_by_role("button", name="Approve").click()
    expect(other.get_by_role("alert")).to_contain_text("decided already")
    page.get_by_label("A reason").fill("too late")
    page.keyboard.press("Enter")
    expect(page.locator("#last .outcome")).to_contain_text("Done.")
    assert Path("paid").read_text() == "R1"
    assert "too late" in server.requests[-1]["messages"][-1]["content"]


def test_stepping_in_edits_an_observation_or_takes_the_models_turn(page, serve):
    page.goto(serve("--demo"))
    page.get_by_role("button", name="Nanjing").click()
    expect(page.locator(".outcome")).to_contain_text("Xuanwu Lake")
    page.locator("[data-step='1'] summary").click()
    page.get_by_label("Edit the Observation").fill("Nanjing now: 3°C, Heavy rain.")
    page.get_by_role("button", name="Run on").first.click()
    expect(page.locator(".outcome")).to_contain_text("Nanjing Museum")

    page.locator("[data-step='2'] summary").click()
    reply = page.get_by_label("Take the model")
    for text, told in (
        ("Action: get_wether('x')", "nearest names"),
        ("**Final Answer:** Stay in.", "Repaired"),
    ):
        reply.fill(text)
        page.get_by_role("button", name="Parse it").click()
        expect(page.locator("output")).to_contain_text(told)
    page.get_by_role("button", name="Run on").last.click()
    expect(page.locator("#last > .outcome")).to_contain_text("Stay in.")
    expect(page.locator(".observation")).to_contain_text("Heavy rain")
