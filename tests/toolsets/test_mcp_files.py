"""MCP files, as each client writes them. No server is started."""

import base64
import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from first_agent.support.text import redact
from first_agent.toolsets.mcp.config import read_servers
from first_agent.toolsets.mcp.functions import as_function


def read(text, name="mcp.json"):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text if isinstance(text, str) else json.dumps({"mcpServers": text}), "utf-8")
    return read_servers(path)


def test_vs_codes_file_with_comments_and_its_workspace():
    text = """{ // mine
      "servers": { /* a, } */ "a": {"command": "run//x", "args": ["${workspaceFolder}", ",]",],}, },
      "inputs": [],
    }"""
    server = read(text, ".vscode/mcp.json")["a"]
    assert (server.command, server.args) == ("run//x", [str(Path.cwd()), ",]"])


@pytest.mark.parametrize(
    "switch", [{"disabled": True}, {"isActive": False}, {"enabled": False}, {"type": "inMemory"}]
)
def test_a_server_that_is_off_is_left_out_whatever_else_is_wrong_with_it(switch):
    assert list(read({"on": {"command": "a"}, "off": {"command": "${UNSET_ONE}", **switch}})) == [
        "on"
    ]


def test_cherry_studios_entry():
    entry = {
        "baseUrl": "http://a/mcp",
        "command": "",
        "env": None,
        "isActive": True,
        "disabledTools": ["x"],
    }
    server = read({"a": entry})["a"]
    assert (server.url, server.off) == ("http://a/mcp", ["x"])


def test_variables_come_from_the_environment_dotenv_a_default_or_an_env_file(monkeypatch):
    monkeypatch.setenv("FROM_SHELL", "1")
    Path(".env").write_text("FROM_FILE=2\nFROM_SHELL=no")
    Path("more.env").write_text("D=4\nA=no")
    env = {"A": "${env:FROM_SHELL}", "B": "x${FROM_FILE}", "C": "${UNSET_ONE:-3}"}
    server = read({"a": {"command": "a", "env": env, "envFile": "more.env"}})["a"]
    assert server.env == {"A": "1", "B": "x2", "C": "3", "D": "4"}


@pytest.mark.parametrize(
    ("entry", "named"),
    [
        ({"args": ["${UNSET_ONE}"]}, "UNSET_ONE"),
        ({"env": {"A": "${input:key}"}}, "VS Code"),
        ({"cwd": "moved-away"}, "moved-away"),
        ({"url": "http://a"}, "either"),
    ],
)
def test_what_cannot_be_used_is_named(entry, named):
    with pytest.raises(ValueError, match=named):
        read({"a": {"command": "a", **entry}})


def test_keys_in_the_file_are_hidden_from_output(monkeypatch):
    monkeypatch.setenv("MAP_KEY", "in-the-address-0123")
    headers = {"Authorization": "Bearer in-a-header-0123"}
    read(
        {
            "a": {"url": "http://a/?k=${MAP_KEY}", "headers": headers},
            "b": {"command": "b", "env": {"TOKEN": "in-the-env-0123"}},
        }
    )
    assert redact("in-a-header-0123 in-the-address-0123 in-the-env-0123") == "*** *** ***"


def test_a_picture_inside_structured_content_is_not_pasted():
    picture = SimpleNamespace(type="image", mime_type="image/png")
    data = {"content": [{"data": base64.b64encode(bytes(range(256)) * 9).decode()}], "size": 7}
    result = SimpleNamespace(content=[picture], structured_content=data, is_error=False)
    listed = SimpleNamespace(name="shot", input_schema={}, description="", annotations=None)
    text = as_function("shot", listed, SimpleNamespace(call=lambda *_: result))()
    assert "image/png" in text and '"size": 7' in text and len(text) < 200
