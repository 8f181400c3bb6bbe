import html
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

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
    assert re.findall(r'(?:href|src)="([^"]*)"', text) == ["#step-1", "#step-2"]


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
