import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from browser import BROWSER, SHOP
from helpers import ROOT

expect.set_options(timeout=20_000)


@pytest.fixture
def serve(server):
    """Starts `first-agent web`, ending the one before, and gives its address."""
    started = []

    def end():
        for process in started:
            process.kill()
            process.communicate()
        started.clear()

    def start(*flags):
        end()
        command = [sys.executable, "-m", "first_agent", "web", *flags]
        no_browser = f'"{sys.executable}" -c pass %s'
        settings = {**os.environ, "BROWSER": no_browser, "PYTHONPATH": str(ROOT)}
        started.append(
            subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, encoding="utf-8")
        )
        return next(line.strip() for line in started[0].stdout if line.startswith("http"))

    start.started = started
    yield start
    end()


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session, as asyncio.run cannot be used while Playwright is open."""
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    # These start further processes for each window, which doubles the cost of a test.
    unused = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess"
    flags = [offline, "--disable-quic", "--disable-gpu", f"--disable-features={unused}"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=flags)


@pytest.fixture
def page(browser):
    Path("shop.py").write_text(SHOP)
    page = browser.new_context(viewport={"width": 400, "height": 800}, locale="en").new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    width = page.evaluate("document.documentElement.scrollWidth")
    pictures = page.locator("img:not([src^='/file'])").count()
    for context in browser.contexts:
        context.close()
    assert (width <= 400, pictures, errors) == (True, 0, [])
