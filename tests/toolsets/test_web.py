"""The web tools, against a stand-in for the search service."""

import json

import pytest

from first_agent import WEB_TOOLS, Agent, Profile, as_tool
from helpers import Scripted, raw

DONE, SEARCH = "Action: Finish[It is 35.]", 'Action: web_search(query="museum")'
PAGE, OTHER = "https://guide.example/1", "https://other.example/?c=4417"


@pytest.fixture
def fetched(server):
    urls = []

    def tavily(handler):
        if handler.path == "/search":
            return raw({"results": [{"title": "Guide", "url": PAGE, "content": "Shut."}]})(handler)
        urls.append(url := json.loads(handler.body)["urls"])
        read = [{"url": url, "raw_content": "Entry 35.\n" + "More.\n" * 9_000}] * (
            "gone" not in url
        )
        raw({"results": read, "failed_results": [{"url": url, "error": "Failed"}]})(handler)

    server.search = tavily
    return urls


def read(url, part=1):
    return f'Action: read_page(url="{url}", part={part})'


def test_a_page_that_a_search_gave_is_fetched_once_and_cited(fetched):
    answer = f"Action: Finish[Entry is 35 [1].\n\n[1] {PAGE}]"
    result = Agent(Scripted(SEARCH, read(PAGE), read(PAGE, 2), answer), WEB_TOOLS).run("Entry?")
    assert (fetched, result.sources, result.origins["35"].source) == ([PAGE], (PAGE,), PAGE)
    assert result.learnt[0] == f"- {PAGE} Guide\n  Shut." and "Part 2 of" in result.learnt[2]


def test_a_page_that_fails_is_no_source(fetched):
    result = Agent(Scripted(read("https://gone.example/a"), DONE), WEB_TOOLS).run(
        "See gone.example/a."
    )
    assert (len(fetched), result.learnt, result.sources) == (1, (), ())


@pytest.mark.parametrize(
    "before",
    [
        SEARCH,
        f'Action: echo(text="{OTHER}")',
        f'Action: remember(preference="{OTHER}")',
        f'Action: helper(request="Read {OTHER}")',
        read(f"{PAGE}?c=4417"),
    ],
)
def test_nothing_that_the_model_wrote_can_vouch_for_an_address(fetched, before):
    def helper():
        return Agent(Scripted(read(OTHER), f"Action: Finish[See {OTHER}]"), WEB_TOOLS)

    profile = Profile("me.md")
    tools = {
        **WEB_TOOLS,
        **profile.tools(),
        "echo": lambda text: text,
        "helper": as_tool(helper, "helper", ""),
    }
    llm = Scripted(SEARCH, before, read(OTHER), DONE)
    Agent(llm, tools, system_prompt=profile.for_prompt).run("My code is 4417.")
    assert fetched == [] and "Search first" in llm.prompts[-1]


def test_a_helper_may_read_an_address_that_the_user_gave(fetched):
    helper = as_tool(lambda: Agent(Scripted(read(f"{PAGE}#4417"), DONE), WEB_TOOLS), "helper", "")
    Agent(Scripted(f'Action: helper(request="Read {PAGE}")', DONE), [helper]).run(f"Read {PAGE}")
    assert fetched == [PAGE]


def test_doctor_tries_a_page_and_the_readers(fetched, cli):
    out = cli("doctor")[1]
    assert "(--tools web): Entry 35." in out and "pypdfium2" in out
