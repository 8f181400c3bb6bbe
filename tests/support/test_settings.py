import os
from pathlib import Path

import pytest

from first_agent import OpenAICompatibleClient
from first_agent.cli.wiring import SETTINGS
from first_agent.support import settings as module
from first_agent.support.errors import UsageError
from first_agent.support.settings import Settings, load_settings
from helpers import ROOT

URL, OTHER = "https://one.example/v1", "https://two.example/v1"


def load(content):
    Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(SETTINGS)


@pytest.mark.parametrize(
    "content",
    [
        f"LLM_BASE_URL={URL}\nLLM_API_KEY=k${{x}}\nLLM_MODEL_ID=m",
        f'\ufeffLLM_BASE_URL="{URL}/"\r\n# 注释\r\n\r\n'
        f"LLM_API_KEY='k${{x}}'\r\nLLM_MODEL_ID=m\r\n",
        f"export LLM_BASE_URL = {URL} # note\n"
        f"  LLM_API_KEY= k${{x}}\u3000\nLLM_MODEL_ID=m\nodd line",
    ],
)
def test_a_dotenv_as_people_save_it(content):
    settings = load(content)
    assert (settings.endpoint(), settings.values["LLM_MODEL_ID"]) == ((URL, "k${x}"), "m")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "gbk"])
def test_another_encoding_is_named(encoding):
    with pytest.raises(UsageError, match="not UTF-8"):
        load("# 设置\nLLM_MODEL_ID=m".encode(encoding))


@pytest.mark.parametrize(
    "line",
    [
        "LLM_API_KEY＝secret",
        "set LLM_API_KEY=secret",
        '$env:LLM_API_KEY="secret"',
        "LLM_API_KEY: secret",
        'LLM_API_KEY="secret\nLLM_MODEL_ID="m"',
    ],
)
def test_a_line_that_would_be_skipped_is_named_without_its_value(line):
    with pytest.raises(UsageError, match="line 3: cannot read LLM_API_KEY") as refusal:
        load(f"A=1\n\n{line}\n")
    assert "secret" not in str(refusal.value)


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("LLM_MODEL_ID", "outer")
    monkeypatch.setenv("LLM_API_KEY", "")
    values = load("LLM_MODEL_ID=inner\nLLM_API_KEY=inner").values
    assert (values["LLM_MODEL_ID"], values["LLM_API_KEY"]) == ("outer", "inner")


def test_the_clones_dotenv_is_read_only_if_there_is_none_here():
    module.CLONE_ROOT.mkdir()
    (module.CLONE_ROOT / "pyproject.toml").touch()
    (module.CLONE_ROOT / ".env").write_text("LLM_MODEL_ID=root")
    assert "LLM_MODEL_ID" not in load_settings().values
    Path(".env").unlink()
    assert load_settings().values["LLM_MODEL_ID"] == "root"


@pytest.mark.parametrize(
    ("values", "endpoint"),
    [
        ({"OPENAI_API_KEY": "o"}, ("https://api.openai.com/v1", "o")),
        ({"OPENAI_API_KEY": "o", "OPENAI_BASE_URL": OTHER}, (OTHER, "o")),
        ({"OPENAI_API_KEY": "o", "LLM_BASE_URL": URL}, (URL, "")),
    ],
)
def test_a_key_goes_only_to_its_own_url(values, endpoint):
    assert Settings({"LLM_MODEL_ID": "m", **values}).endpoint() == endpoint


def test_our_key_is_not_sent_to_the_other_pairs_url():
    with pytest.raises(UsageError, match="Set LLM_BASE_URL"):
        Settings({"LLM_MODEL_ID": "m", "LLM_API_KEY": "k", "OPENAI_BASE_URL": OTHER}).endpoint()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LLM_BASE_URL", "localhost:11434"),
        ("LLM_BASE_URL", "http://host:port"),
        ("LLM_API_KEY", "你的密钥"),
        ("TAVILY_API_KEY", "a\u200b"),
        ("LLM_TIMEOUT", "nan"),
        ("TOOL_TIMEOUT", "0"),
        ("LLM_TEMPERATURE", "0,5"),
        ("LLM_TEMPERATURE", "7"),
        ("LLM_CONTEXT_TOKENS", "4k"),
        ("LLM_EXTRA_BODY", "{thinking: off}"),
        ("LLM_EXTRA_BODY", '{"messages": []}'),
    ],
)
def test_a_bad_setting_exits_2_and_is_named(server, cli, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    code, _, err = cli("run", "Hi")
    assert (code, name in err, server.requests) == (2, True, [])


def test_the_example_file_explains_every_setting_and_sets_none():
    example = (ROOT / ".env.example").read_bytes()
    assert [name for name in module.NAMES if name.encode() not in example] == []
    assert set(load(example).values) == {"FIRST_AGENT_HOME"}


def test_an_option_of_from_env_wins_over_the_environment(server, monkeypatch):
    monkeypatch.setenv("LLM_TEMPERATURE", "1.5")
    OpenAICompatibleClient.from_env(model="mine", temperature=0).generate("p", "s")
    assert (server.requests[0]["model"], server.requests[0]["temperature"]) == ("mine", 0)


def test_dotenv_adds_to_the_environment_of_a_users_tools_and_replaces_nothing(monkeypatch):
    monkeypatch.setattr(os, "environ", {"SHOP_CITY": "Bern"})
    load("SHOP_CITY=Oslo\nSHOP_NAME=Kiosk\n").share_dotenv()
    assert os.environ == {"SHOP_CITY": "Bern", "SHOP_NAME": "Kiosk"}
