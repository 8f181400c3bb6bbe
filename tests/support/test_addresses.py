"""The guard, the origins and the drawing agree on what an address is."""

import json

import pytest

from first_agent import WEB_TOOLS, Agent
from first_agent.markdown.spans import spans
from helpers import Scripted, raw

W = "https://w.example/"


def read(server, request, url):
    """The result of reading the page, and what the service was asked for."""
    sent = []

    def tavily(handler):
        sent.append(json.loads(handler.body)["urls"])
        raw({"results": [{"raw_content": "Text."}]})(handler)

    server.search = tavily
    llm = Scripted(f"Action: read_page(url={json.dumps(url)})", f"Action: Finish[{request}]")
    return Agent(llm, WEB_TOOLS).run(request), sent


@pytest.mark.parametrize(
    "text, path",
    [
        ("See @.", "wiki/Bose–Einstein"),
        ("看 @ 吧", "列夫·托尔斯泰"),
        ("原文在@。", "files/2026年公报.pdf"),
        ("见@了解详情", "about"),
        ("见@，然后", "x1"),
        ("See @ now", "web/*/a.example"),
        ("See **@**", "x"),
        ("See @, then", "?a[0]=1&b[]=2"),
        ("See @[1].", "x"),
        ("See (@)", "wiki/Tea_(meal)"),
        ("See @!", "sale-50%off"),
        ("See [it](@).", "wiki/Apple_Inc."),
        ("See @", "course/#/chapter4/loops"),
        ("| @| 5 |", "x"),
    ],
)
def test_an_address_is_read_whole(server, text, path):
    text = text.replace("@", W + path)
    result, sent = read(server, text, W + path)
    assert sent == [W + path] and result.origins[W + path].kind == "user"
    nodes = [each for node in spans(text) for each in (node, *node.children)]
    assert [each.text for each in nodes if each.kind == "link"] == [W + path]


def test_a_final_dot_may_belong_to_the_address_but_nothing_else_may_be_added(server):
    assert read(server, f"Read {W}Apple_Inc.", f"{W}Apple_Inc.")[1] == [f"{W}Apple_Inc."]
    assert read(server, f"Read {W}a", f"{W}a#/pin4711")[1] == []
    assert read(server, f"Read {W}a", f"{W}a#pin4711")[1] == [f"{W}a"]


def test_the_model_is_told_that_a_page_behind_a_hash_may_be_the_front_page(server):
    assert "front page" in read(server, f"Read {W}#/two", f"{W}#/two")[0].learnt[0]


@pytest.mark.parametrize(
    "reply, told",
    [
        (raw({"error": "Slow down."}, 429, {"retry-after": "60"}), "rate limit. Wait 60 seconds"),
        (raw({"results": [{"raw_content": "x" * 8_100_000}]}), "over the limit of 8 MB"),
    ],
    ids=["busy", "big"],
)
def test_a_failure_of_the_service_is_explained(server, monkeypatch, reply, told):
    monkeypatch.setenv("TAVILY_API_KEY", "tvly-made-up-key")
    server.search, llm = reply, Scripted(f'Action: read_page(url="{W}")', "Action: Finish[No.]")
    Agent(llm, WEB_TOOLS).run(f"Read {W}")
    assert told in llm.prompts[-1]


@pytest.mark.parametrize(
    "text", [r"$\hat{y}_{i} = \sum_{j} w_{j}$", r"\(a _b + c_ d\)", r"\hat{y}_{i} + \sum_{j} x"]
)
def test_a_formula_keeps_its_subscripts(text):
    assert [each.text for each in spans(text)] == [text]


def test_two_prices_are_no_formula():
    assert [each.kind for each in spans("From $5 for **one** to $9")] == ["text", "strong", "text"]
