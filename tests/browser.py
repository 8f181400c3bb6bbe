"""What the tests of the page do in a browser."""

import shutil

from helpers import DONE, delta

BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
ATTACK = '</textarea><img src=x onerror="document.title=1">'
FINISH = "Action: Finish[Done.]"
LOOK = "Action: get_weather('Bern')"
SHOP = """
import os
from first_agent import needs_approval

@needs_approval
def refund(order: str, euros: int = 24):
    with open("paid", "a") as file:
        file.write(order)
    if order == "fatal":
        os._exit(9)

def broken():
    return 1 / 0
"""


def send(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def last(page):
    return page.locator("article:not([aria-busy]):last-child")


def open_step(page, number):
    step = page.locator(f"article:not([aria-busy]) [data-number='{number}']")
    if step.get_attribute("open") is None:
        step.locator("summary").first.click()
    step.get_by_text("See the prompt").click()
    return step


def click_twice(page, target, pause):
    target.hover()
    for _ in range(2):
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(pause)


def in_pieces(pieces):
    """A reply that arrives as the test puts its pieces in the queue. None ends it."""

    def reply(handler):
        handler.send_response(200)
        handler.end_headers()
        while piece := pieces.get(timeout=60):
            handler.wfile.write(delta(content=piece))
        handler.wfile.write(DONE)

    return reply
