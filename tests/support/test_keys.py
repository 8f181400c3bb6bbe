"""Which values are keys, and that none reaches a prompt, a listener or the page."""

import json
import os
from urllib.parse import quote, quote_plus

import pytest

from first_agent import Agent
from first_agent.events import Streamed
from first_agent.support.keys import names_a_secret
from first_agent.support.text import keep_secret
from first_agent.web.live import Live
from helpers import Scripted

KEY = 'made+up/key "0123=='


@pytest.mark.parametrize(
    "name",
    [
        "PGPASSWORD",
        "AMAP_APIKEY",
        "GH_TOKEN",
        "AWS_SECRET_ACCESS_KEY",
        "API_KEY_2",
        "KEY2",
        "apiKeyId",
        "x-api-key",
        "DB_PASS",
        "MYSQL_PWD",
        "Authorization",
        "BASIC_AUTH",
    ],
)
def test_names_of_keys(name):
    assert names_a_secret(name)


@pytest.mark.parametrize(
    "name",
    [
        "SEARCH_KEYWORDS",
        "TOKENIZER",
        "KEYBOARD",
        "SECRETARY",
        "PWD",
        "PROXY_BYPASS",
        "SSH_AUTH_SOCK",
    ],
)
def test_other_names(name):
    assert not names_a_secret(name)


@pytest.mark.parametrize("spelt", [str, quote, quote_plus, json.dumps, lambda x: quote(quote(x))])
def test_a_key_that_a_tool_loads_for_itself_is_hidden_however_it_is_spelt(monkeypatch, spelt):
    def find():
        monkeypatch.setenv("MAPS_KEY", KEY)
        raise OSError(f"no reply to ?key={spelt(os.environ['MAPS_KEY'])}")

    llm = Scripted("Action: find()", "Action: Finish[Done.]")
    Agent(llm, [find]).run("Find it.")
    assert "***" in llm.prompts[-1] and "0123" not in llm.prompts[-1]


def test_the_page_holds_back_what_may_be_the_start_of_a_key():
    keep_secret(KEY)
    live = Live()
    live.hear(Streamed(f"It is {KEY[:9]}"))
    assert live.writing() == ("", "It is", "")
