"""Against real servers, in processes of their own."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from first_agent import mcp_tools, parse_action, run_tool
from first_agent.functions.descriptions import tool_lines
from first_agent.functions.messages import NOBODY_TO_ASK
from first_agent.toolsets.mcp.config import read_servers
from first_agent.toolsets.mcp.functions import _as_text
from helpers import SAMPLES, calls

AWKWARD = {"command": sys.executable, "args": [str(SAMPLES / "mcp_server.py")]}
TIME = {"command": sys.executable, "args": ["-m", "mcp_server_time", "--local-timezone=UTC"]}


def config(**servers):
    Path("mcp.json").write_text(json.dumps({"mcpServers": servers}), "utf-8-sig")
    return "mcp.json"


def is_running(pid):
    if sys.platform == "win32":  # where signal 0 is Ctrl-C
        return str(pid) in subprocess.run(["tasklist"], capture_output=True, text=True).stdout
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_the_time_server_under_function_calling(server, cli):
    given = {"source_timezone": "UTC", "time": "01:15", "target_timezone": "Asia/Tokyo"}
    server.script(calls(("convert_time", given), ("get_current_time", {"timezone": "No"})), "Done.")
    flags = ("--tools=none", "--mcp", config(time=TIME), "--protocol=native", "--json")
    good, bad = json.loads(cli("run", "Convert.", *flags)[1])["steps"][0]["observations"]
    assert ("T10:15" in good["text"], bad["ok"]) == (True, False)
    assert server.requests[0]["tools"][1]["function"]["parameters"]["required"] == list(given)


def test_odd_names_approval_a_hang_and_ctrl_c():
    with pytest.raises(KeyboardInterrupt), mcp_tools(config(odd=AWKWARD), timeout=3) as tools:
        assert "files_list_all(max_count: int (at most)): List files." in tool_lines(tools)
        (call,) = parse_action("Action: files.list-all(max-count=2)", tools).actions
        listed = run_tool(call.name, call.arguments, tools)
        assert listed.startswith("2 files")
        assert NOBODY_TO_ASK.en in run_tool("hang", {}, tools)
        assert "TOOL_TIMEOUT" in run_tool("hang", {}, tools, lambda action: True)
        raise KeyboardInterrupt
    assert not is_running(int(listed.split()[-1]))


def test_a_server_that_dies_is_named_at_each_later_call():
    with mcp_tools(config(odd=AWKWARD)) as tools:
        for _ in range(2):
            assert "odd has stopped" in run_tool("die", {}, tools, lambda action: True)


@pytest.mark.parametrize(("transport", "path"), [("streamable-http", "mcp"), ("sse", "sse")])
def test_either_transport_is_found_and_needs_no_proxy_on_this_computer(
    monkeypatch, transport, path
):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [sys.executable, *AWKWARD["args"], str(port), transport]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{port}/no-proxy-here")
            with mcp_tools(config(web={"url": f"http://127.0.0.1:{port}/{path}"})) as tools:
                assert run_tool("files_list_all", {"max_count": 1}, tools).startswith("1 files")
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        ({}, "either a command or a url"),
        ({"command": ["python"]}, "command: Input should be"),
        ({"command": "no-such-program -x"}, "was not found"),
        ({"command": sys.executable, "args": ["-c", "exit('no licence')"]}, "no licence"),
    ],
)
def test_a_server_that_cannot_start_gives_the_cause(cli, entry, told):
    code, _, err = cli("demo", "Hi", "--mcp", config(mine=entry))
    assert (code, told in err) == (2, True)


def test_a_missing_extra_gives_the_command_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert "first-agent[mcp]" in cli("demo", "--mcp", config(time=TIME))[2]


def test_true_and_false_in_the_file_and_escapes_in_a_result_are_read():
    servers = read_servers(Path(config(a={"command": "x", "env": {"DEBUG": False, "PORT": 80}})))
    assert servers["a"].env == {"DEBUG": "false", "PORT": "80"}
    escaped = SimpleNamespace(text=r'{"city": "\u5317\u4eac", "price": 1.10, "path": "\\u5317"}')
    assert _as_text(escaped) == r'{"city": "北京", "price": 1.10, "path": "\\u5317"}'


def test_a_servers_chinese_error_is_readable():
    dying = {"command": sys.executable, "args": ["-c", "raise SystemExit('\\u7f3a\\u5c11')"]}
    with pytest.raises(ValueError, match="缺少"), mcp_tools(config(a=dying)):
        pass
