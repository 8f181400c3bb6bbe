import html
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from first_agent import events
from first_agent.session import lines

ATTACK = '</pre><script>document.title="ran"</script><img src="http://127.0.0.1:9/x">'
BROWSER = shutil.which("chromium") or shutil.which("google-chrome")


@pytest.fixture
def page(server, cli):
    server.script(
        f"Thought: {ATTACK}\nAction：get_weather('Bern')", f"Action: Finish[14°C {ATTACK}]"
    )
    cli("run", ATTACK)
    assert cli("show", "last", "--html", "run.html")[0] == 0
    return Path("run.html").resolve()


def test_the_page_shows_each_part_and_marks_only_the_new_lines(page, server):
    text = page.read_text("utf-8")
    first, second = (request["messages"][-1]["content"] for request in server.requests)
    assert (
        html.unescape(re.findall(r"<mark>(.*?)</mark>", text, re.DOTALL)[1])
        == second[len(first) + 1 :]
    )
    for part in ("full-width colon", "Action：get_weather", "Bern now: 14°C", "100 tokens in"):
        assert part in text
    link = "http://127.0.0.1:9/x"  # in the answer, where an address is a link and loads nothing
    assert re.findall(r'(?:href|src)="([^"]*)"', text) == [link, link, "#step-1", "#step-2"]


@pytest.mark.skipif(not BROWSER, reason="needs Chromium on PATH")
def test_in_a_browser_outside_text_stays_text(page, tmp_path):
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom"
    flags += " --disable-background-networking --disable-component-update"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " --no-sandbox"
    offline = "--host-resolver-rules=MAP * ~NOTFOUND"
    command = [BROWSER, *flags.split(), offline, f"--user-data-dir={tmp_path / 'profile'}"]
    dom = subprocess.run(
        [*command, page.as_uri()], capture_output=True, timeout=120
    ).stdout.decode()
    assert dom.count('<li id="step-') == 2
    assert "&lt;script&gt;" in dom
    assert not re.search("<script|<img|<title>ran", dom)


def test_the_page_names_the_model(page):
    assert "test-model</p>" in page.read_text("utf-8")


def test_two_runs_side_by_side_mark_the_first_call_that_differs(server, cli):
    for day, thought in (("today", "a"), ("tomorrow", ATTACK)):
        first = f"Thought: {thought}\nAction: get_weather('Bern')"
        server.script(first, f"Action: get_weather('Nice', '{day}')", f"Action: Finish[{day}]")
        cli("run", "Go.")
    a, b = cli("sessions")[1].split()[::2]
    assert (cli("show", a, b)[0], cli("show", a, b, "--html", "two.html")[0]) == (2, 0)
    before, marked = Path("two.html").read_text("utf-8").split('id="difference"')
    assert (before.count("Step 1"), "Step 2" in before, "<script" in before) == (2, False, False)
    assert marked.partition('class="pair"')[0].count("Step 2") == 2
    cli("show", a, a, "--html", "two.html")
    assert "are the same" in Path("two.html").read_text("utf-8")


def test_what_is_to_be_approved_hides_no_character():
    class Account:
        def __repr__(self):
            return "Ana\u202e"

    (line,) = lines.to_approve(events.Action("pay", {"t\u200bo": Account()}))
    assert (line.label, line.text) == (r"t\u200bo", r"Ana\u202e")
