"""The list of conversations, what is done with one, and the files that go into it."""

import json
import queue
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser import BROWSER, FINISH, LOOK, button, in_pieces, last, send
from helpers import SAMPLES

pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium on PATH")
AGENT = """
from first_agent import *

def make_agent(llm):
    return Agent(llm, [as_tool(lambda: Agent(llm, file_tools("data")), "reader", "Reads.")])
"""
FILE = {"name": "sales.csv", "mimeType": "text/csv", "buffer": b"a,b\n1,2\n"}


@pytest.fixture(autouse=True)
def projects():
    for folder in ("one", "data"):
        Path(folder).mkdir()
    Path("one/agent.py").write_text(AGENT)


def titles(page):
    return page.locator(".entry > a")


def test_a_project_keeps_its_conversations_and_no_other_can_run_them(page, serve, home, cli):
    cli("run", "First", "--agent", "one/agent.py")
    (log,) = home.glob("sessions/*.jsonl")
    opened, *rest = (SAMPLES / "log-v1.jsonl").read_text("utf-8").splitlines(True)
    owner = f"--agent {Path('one/agent.py').resolve()}:make_agent"
    old = json.dumps(json.loads(opened) | {"owner": owner}) + "\n"
    log.with_stem("old").write_text("".join([old, *rest]), "utf-8")

    Path("one").rename("two")
    page.goto(serve("--agent", "two/agent.py", "--tools", "shop.py") + f"&c={log.stem}")
    expect(titles(page)).to_have_count(2)
    send(page, "More")
    expect(page.locator(".answer")).to_have_count(2)

    shutil.copytree("two", "copy")
    page.goto(serve("--agent", "copy/agent.py") + f"&c={log.stem}")
    send(page, "Mine now")
    expect(page.get_by_role("alert")).to_contain_text("belongs to another project")
    expect(titles(page)).to_have_count(0)
    assert "Mine now" not in log.read_text("utf-8")


def test_listed_at_once_then_searched_and_renamed_each_with_its_draft(page, serve, server, cli):
    server.script("Action: Finish[Try Oolong.]", in_pieces(pieces := queue.Queue()))
    page.goto(address := serve())
    send(page, "Tea?")
    expect(last(page)).to_contain_text("Oolong")
    page.get_by_label("Your message").fill("about tea")
    page.goto(address)
    expect(page.get_by_label("Your message")).to_have_value("")
    send(page, "Coffee?")
    expect(titles(page)).to_contain_text(["Coffee?", "Tea?"])
    expect(page.locator(".entry .badge")).to_have_text(["running"])
    pieces.put(FINISH)
    pieces.put(None)
    expect(page.locator(".entry .badge")).to_have_count(0)

    button(page, "Conversations").click()
    page.get_by_label("Search").fill("oolong")
    expect(titles(page)).to_have_count(1)
    page.get_by_label("Options").click()
    page.get_by_label("Title").fill("茶 <b>")
    page.keyboard.press("Enter")
    expect(titles(page)).to_contain_text(["茶 <b>"])
    assert "茶 <b>" in cli("sessions")[1]
    titles(page).click()
    expect(page.get_by_label("Your message")).to_have_value("about tea")
    button(page, "Conversations").click()
    page.keyboard.press("Escape")
    expect(page.get_by_label("Your message")).to_be_focused()


def test_edit_and_regenerate_are_copies_and_repeat_no_tool(page, serve, server, home):
    server.script(FINISH, LOOK, *(f"Action: Finish[{x}.]" for x in ("Mild", "Cool", "Other")))
    page.goto(serve())
    for text in ("Hello", "Bern?"):
        send(page, text)
        expect(last(page).locator(".request")).to_have_text(text)
    button(page, "Regenerate").click()
    expect(page.locator(".answer")).to_have_text(["Done.", "Cool."])
    assert server.requests[-1] == server.requests[-2]
    page.get_by_text("Edit", exact=True).click()
    page.get_by_label("The edited message").fill("Basel?")
    button(page, "Send, in a copy").click()
    expect(page.locator(".answer")).to_have_text(["Done.", "Other."])
    assert "Bern" not in server.requests[-1]["messages"][-1]["content"]
    logs = "".join(each.read_text("utf-8") for each in home.glob("sessions/*.jsonl"))
    assert all(each in logs for each in ("Mild.", "Cool.", "Other."))


@pytest.mark.parametrize("is_offered", [False, True])
def test_a_message_waits_for_its_file_which_a_helper_can_read(page, serve, server, is_offered):
    page.goto(serve("--agent", "one/agent.py"))
    held = []
    page.route("**/upload?*", lambda route: held.append(route))
    page.locator("#files").set_input_files(FILE)
    expect(page.get_by_role("progressbar")).to_be_visible()
    button(page, "What can you do?").click() if is_offered else send(page, "What can you do?")
    page.wait_for_timeout(300)
    assert server.requests == []
    held[0].continue_()
    expect(last(page)).to_contain_text("Done.")
    assert "do?\nAttached file: uploads/sales.csv" in server.requests[0]["messages"][-1]["content"]
    assert Path("data/uploads/sales.csv").is_file()
    expect(page.locator("#attached li")).to_have_count(0)
    expect(titles(page)).not_to_contain_text("Attached")
