import os
import queue
import re
import shutil
import threading
from pathlib import Path

import pytest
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
from first_agent.session.messages import WAS_SIMULATED
from helpers import SAMPLES, calls, fails

pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium on PATH")
LOCAL_MODEL = os.environ.get("TEST_LOCAL_MODEL")


def test_chat_streams_survives_a_reload_and_is_carried_on(page, serve, server, cli):
    server.script(f"Thought: {ATTACK}\n{LOOK}", in_pieces(pieces := queue.Queue()), FINISH)
    page.goto(address := serve())
    send(page, f"Bern? {ATTACK}")
    page.keyboard.type("next")
    pieces.put("Thought: I ponder")
    expect(page.locator(".thinking")).to_contain_text("I ponder")
    pieces.put("\nAction: Finish[It is")
    for _ in range(2):
        expect(page.locator(".observation")).to_contain_text("14°C")
        expect(page.locator(".answer")).to_have_text("It is")
        expect(page.get_by_label("Your message")).to_have_value("next")
        page.reload()
    pieces.put(" mild.]")
    pieces.put(None)
    expect(last(page).locator(".answer")).to_have_text("It is mild.")

    page.goto(address)
    button(page, "Conversations").click()
    page.get_by_role("link", name="Bern?").click()
    expect(page.locator(".request")).to_have_count(1)
    send(page, "More.")
    expect(last(page)).to_contain_text("Done.")
    assert "It is mild." in server.requests[-1]["messages"][-1]["content"]
    assert "More." in cli("show", "last")[1]


def test_streaming_leaves_the_scroll_the_selection_and_an_opened_step_alone(page, serve, server):
    server.script(LOOK, in_pieces(pieces := queue.Queue()))
    page.goto(serve())
    send(page, "Bern?")
    pieces.put("Action: Finish[First words." + "\n\nA line that is long enough to be shown." * 40)
    expect(page.locator(".answer p")).to_have_count(41)
    page.get_by_text("See the prompt").click()
    expect(page.locator("mark")).to_be_visible()
    page.evaluate("getSelection().selectAllChildren(document.querySelector('.answer p'))")
    page.evaluate("scrollTo(0, document.documentElement.scrollHeight - innerHeight - 30)")
    before = page.evaluate("scrollY")
    pieces.put("\n\nA further line, which is also long enough to be shown.")
    expect(page.locator(".answer p")).to_have_count(42)
    assert page.evaluate("[scrollY, String(getSelection()).trim()]") == [before, "First words."]
    expect(page.locator("mark")).to_be_visible()

    button(page, "Stop").click()
    expect(last(page)).to_contain_text("A further line")
    expect(page.get_by_label("Your message")).to_be_focused()
    pieces.put(None)


def test_a_double_click_on_send_does_not_stop_and_stop_works_with_many_tabs(page, serve, server):
    closed = threading.Event()

    def silent(handler):
        handler.connection.recv(1)
        closed.set()

    server.script(silent)
    page.goto(serve())
    page.get_by_label("Your message").fill("Hello")
    click_twice(page, button(page, "Send"), 300)
    expect(page.locator(".outcome")).to_contain_text(re.compile("model, [1-9] s"))
    assert not closed.is_set()
    for _ in range(6):
        page.context.new_page().goto(page.url)
    button(page, "Stop").click()
    expect(last(page)).to_contain_text("cancelled")
    assert closed.wait(20)


def test_markdown_is_drawn_once_and_hostile_text_stays_text(page, serve, server, cli):
    answer = (
        "## Plan\n\n| day | sight |\n|---|---|\n| one | `<b>` |\n\n"
        f"{ATTACK} ![x](http://127.0.0.1:9/x.png) [bad](javascript:alert(1)) [mail](mailto:a@b.c)"
    )
    server.script("Action: get_attraction('Bern', 'rain')", f"Action: Finish[{answer}]")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(serve("--no-review"))
    send(page, "Plan")
    button(page, "Copy").click()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == answer.splitlines()
    cli("show", "last", "--html", saved := Path("saved.html").resolve())
    for address in (page.url, saved.as_uri()):
        page.goto(address)
        expect(page.get_by_role("cell", name="<b>")).to_have_count(1)
        assert page.locator("main").inner_text().count(ATTACK) == 1
        links = page.locator(".answer a, .source a").evaluate_all(
            "all => all.map(each => each.href)"
        )
        assert links == ["http://127.0.0.1:9/x.png", "https://guide.example/1"]


def test_a_step_opens_to_the_prompt_that_was_answered(page, serve, server):
    refusal = fails(400, "System role not supported")
    server.script(refusal, "Action：get_weather('Bern')", "Action: Finish[It is 99°C.]")
    page.goto(serve())
    send(page, "How warm is it?")
    for part in ("with a source: 0 of 1", "full-width", "100 tokens in"):
        expect(last(page)).to_contain_text(part)
    sent = open_step(page, 1).locator(".scroll pre").text_content()
    assert sent.startswith("[user]\n" + server.requests[1]["messages"][0]["content"])
    expect(open_step(page, 2).locator("mark")).to_contain_text("Observation: Bern now")


def test_a_failed_tool_names_its_fix_under_its_own_step(page, serve, server):
    server.weather = fails(503, "down")
    server.script(LOOK, "Action: broken()", FINISH)
    page.goto(serve("--tools", "travel,shop.py"))
    send(page, "Bern?")
    steps = last(page).locator(".step")
    expect(steps.nth(0)).to_contain_text(re.compile("503.*first-agent doctor"))
    expect(steps.nth(1)).to_contain_text("shop.py, line 13")
    expect(steps.nth(1)).not_to_contain_text("503")


def test_a_model_error_shows_its_prompt_and_is_retried_without_the_tool(page, serve, server):
    server.script(LOOK, fails(401, "bad key"), FINISH)
    page.goto(serve())
    send(page, "Bern?")
    page.get_by_text("got no reply").click()
    expect(page.locator("mark")).to_contain_text("Observation: Bern now")
    button(page, "Retry").click()
    expect(last(page).locator(".answer")).to_have_text("Done.")
    expect(page.locator("main")).not_to_contain_text("401")
    assert server.requests[1] == server.requests[2]


def test_a_second_click_does_not_approve_the_next_action(page, serve, server):
    server.script('Action: refund(order="R1")\nAction: refund(order="R2")', FINISH)
    page.goto(serve("--tools", "shop.py"))
    send(page, "Refund R1 and R2")
    expect(button(page, "Approve")).to_be_enabled()
    button(page, "Approve").click()
    expect(page.locator(".value").first).to_contain_text("R2")
    assert button(page, "Approve").is_disabled()
    button(page, "Approve").click(force=True)
    expect(button(page, "Approve")).to_be_enabled()
    assert Path("paid").read_text() == "R1"


def test_an_action_still_waits_after_a_restart_and_two_tabs_approve_it_once(page, serve, server):
    server.script('Action: refund(order="R1")', 'Action: refund(order="R2")', FINISH)
    page.goto(serve("--tools", "shop.py"))
    send(page, "Refund R1 and R2")
    expect(page.locator(".waiting")).to_contain_text("euros24by default")
    address, other = serve("--tools", "shop.py", "--resume", "last"), page.context.new_page()
    for tab in (page, other):
        tab.goto(address)
    button(page, "Approve").click()
    expect(page.locator(".value").first).to_contain_text("R2")
    button(other, "Approve").click()
    expect(other.get_by_role("alert")).to_contain_text("decided already")
    page.get_by_label("A reason").fill("too late")
    page.keyboard.press("Enter")
    expect(last(page)).to_contain_text("Done.")
    assert Path("paid").read_text() == "R1"
    assert "too late" in server.requests[-1]["messages"][-1]["content"]


def test_a_message_refuses_what_waits_after_a_warning(page, serve, server):
    server.script('Action: refund(order="R1")', FINISH)
    page.goto(serve("--tools", "shop.py"))
    send(page, "Refund R1")
    expect(page.get_by_text("Sending a message refuses")).to_be_visible()
    button(page, "Conversations").click()
    expect(page.locator("nav")).to_contain_text("waits for approval")
    page.mouse.click(380, 300)
    send(page, "Never mind")
    expect(last(page)).to_contain_text("Done.")
    expect(page.locator("article").first).to_contain_text("Refused, and not run")
    expect(page.get_by_text("Sending a message refuses")).to_be_hidden()
    assert not Path("paid").exists()


def test_a_crash_in_an_approved_action_says_that_it_may_have_run(page, serve, server):
    server.script('Action: refund(order="fatal")')
    page.goto(serve("--tools", "shop.py"))
    send(page, "Refund it")
    button(page, "Approve").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.goto(serve("--resume", "last"))
    expect(last(page)).to_contain_text('may have run: refund(order="fatal")')


def test_a_copy_labels_what_was_changed_and_keeps_its_fresh_steps(page, serve, server):
    search = "Action: get_attraction('Bern', 'rain')"
    server.script(search, FINISH, 'Action: refund(order="R1")', "Action: Finish[Again.]")
    page.goto(serve("--tools", "travel,shop.py", "--max-steps", "2"))
    send(page, "Sights?")
    step, original = open_step(page, 1), page.url
    step.get_by_label("Edit the Observation").fill("Try the zoo.")
    step.get_by_role("button", name="Run on").first.click()
    button(page, "Approve").click()
    expect(last(page).locator(".answer")).to_have_text("Again.")
    assert server.requests[2]["messages"][-1]["content"].endswith("Try the zoo.")
    expect(page.locator("[data-number='1'] .badge")).to_have_text("edited")
    expect(page.locator(".source")).to_have_count(0)
    button(page, "Conversations").click()
    expect(page.locator(".entry .badge")).to_have_text(["copy"])
    page.mouse.click(380, 300)
    page.get_by_role("link", name="Open the original").click()
    expect(page).to_have_url(original)


def test_taking_the_models_turn_under_function_calling(page, serve, server):
    server.script(calls(("get_weather", {"city": "Bern"})), "Mild.")
    page.goto(serve("--protocol", "native"))
    send(page, "Bern?")
    step = open_step(page, 1)
    button(step, "Parse it").click()
    expect(page.locator("output")).to_have_text('Actionget_weather(city="Bern")')
    step.get_by_label("Take the model").fill("Action: get_wether('x')")
    button(step, "Parse it").click()
    expect(page.locator("output")).to_contain_text("nearest names")
    step.get_by_label("Take the model").fill("**Final Answer:** Stay in.")
    step.get_by_role("button", name="Run on").last.click()
    expect(last(page).locator(".answer")).to_have_text("Stay in.")
    expect(page.locator(".step .badge")).to_have_text("typed by hand")


def test_a_demo_stays_labelled_and_a_real_model_is_told(page, serve, server):
    page.goto(serve("--demo"))
    page.get_by_label("Your message").fill("a draft")
    page.get_by_role("button", name="Nanjing").click()
    expect(last(page)).to_contain_text("Xuanwu Lake")
    expect(page.get_by_label("Your message")).to_have_value("a draft")
    page.goto(serve("--resume", "last"))
    send(page, "And now?")
    expect(last(page)).to_contain_text("Done.")
    expect(page.locator(".simulated")).to_have_count(1)
    assert WAS_SIMULATED.en in server.requests[0]["messages"][-1]["content"]


def test_the_language_follows_the_browser_and_can_be_switched(page, serve):
    chinese = page.context.browser.new_page(locale="zh-CN")
    chinese.goto(serve("--demo"))
    chinese.get_by_role("button", name="南京").click()
    expect(button(chinese, "复制")).to_be_visible()
    chinese.get_by_role("link", name="English").click()
    expect(button(chinese, "Copy")).to_be_visible()
    chinese.goto(serve("--demo", "--lang", "en"))
    expect(button(chinese, "Send")).to_be_visible()


def test_an_old_conversation_can_be_reached_and_deleted(page, serve, home):
    (home / "sessions").mkdir(parents=True)
    for number in range(51):
        shutil.copy(SAMPLES / "log-v1.jsonl", home / "sessions" / f"{number:02}.jsonl")
    page.goto(serve("--demo"))
    button(page, "Conversations").click()
    page.get_by_role("link", name="Older").click()
    expect(button(page, "Delete")).to_have_count(0)
    page.get_by_label("Options").click()
    page.on("dialog", lambda dialog: dialog.accept())
    button(page, "Delete").click()
    expect(page.locator(".entry")).to_have_count(0)
    assert len(list(home.glob("sessions/*.jsonl"))) == 50


@pytest.mark.skipif(not LOCAL_MODEL, reason="set TEST_LOCAL_MODEL to a model that Ollama serves")
@pytest.mark.parametrize("protocol", ["text", "native"])
def test_an_approval_and_an_edit_through_a_real_model(page, serve, monkeypatch, protocol):
    monkeypatch.setenv("LLM_BASE_URL", "http://127.0.0.1:11434/v1")
    monkeypatch.setenv("LLM_MODEL_ID", LOCAL_MODEL)
    monkeypatch.setenv("LLM_EXTRA_BODY", '{"reasoning_effort": "none", "temperature": 0}')
    Path("till.py").write_text(
        "from first_agent import needs_approval\n@needs_approval\ndef refund(order: str):\n"
        '    """Refund an order."""\n    open("paid", "a").write(order)\n'
        '    return "Refunded 24 euros."'
    )
    page.set_default_timeout(slow := 600_000)
    page.goto(serve("--tools", "till.py", "--protocol", protocol))
    send(page, "Refund order R31, and tell me how much was refunded.")
    button(page, "Approve").click()
    expect(last(page).locator(".answer")).to_contain_text("24", timeout=slow)
    number = page.locator(".step:has(.observation)").get_attribute("data-number")
    step = open_step(page, number)
    step.get_by_label("Edit the Observation").fill("Refunded 57 euros.")
    step.get_by_role("button", name="Run on").first.click()
    expect(last(page).locator(".answer")).to_contain_text("57", timeout=slow)
    assert Path("paid").read_text() == "R31"
