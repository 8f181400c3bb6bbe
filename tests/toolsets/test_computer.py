import json
import os
import sys
import time
from pathlib import Path

import pytest

from first_agent import ToolError, run_tool
from first_agent.toolsets.computer import computer_tools

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell or links")


def use(name, seconds=30, **arguments):
    tools = computer_tools(Path.cwd(), os.environ, seconds)
    return run_tool(name, arguments, tools, approve=lambda action: True)


def test_write_then_read():
    use("write_file", path="a/你好.txt", content="你好\n世界")
    assert use("read_file", path="a/你好.txt") == "你好\n世界"
    assert [path.name for path in Path("a").iterdir()] == ["你好.txt"]


@pytest.mark.parametrize("path", ["../x", "a/../../x", "~/x", ".env", "a/.ENV", ".env.local", "."])
def test_file_tools_stay_inside_and_refuse_dotenv(path):
    assert use("read_file", path=path).startswith("Error")
    assert use("write_file", path=path, content="x").startswith("Error")
    assert Path(".env").read_text() == ""


@posix
def test_links_are_resolved():
    Path("out").symlink_to("..")
    Path("soft").symlink_to(".env")
    os.link(".env", "hard")
    assert "outside" in use("write_file", path="out/x", content="x")
    assert "keys" in use("read_file", path="soft")
    assert "keys" in use("read_file", path="hard")


def test_a_command_gives_output_and_exit_code():
    assert use("execute_bash", command="echo hello") == "hello"
    assert "exit code 3" in use("execute_bash", command="exit 3")


@posix
def test_output_is_bounded():
    assert len(use("execute_bash", command="yes | head -c 20000000")) < 4100


@posix
def test_a_timeout_ends_the_children_too():
    command = "echo began; (while :; do echo x >> beats; sleep 0.01; done) & wait"
    assert "TOOL_TIMEOUT).\nbegan" in use("execute_bash", seconds=0.5, command=command)
    beats = Path("beats").read_text()
    time.sleep(0.1)
    assert Path("beats").read_text() == beats


@pytest.mark.parametrize("yes", [False, True])
def test_with_no_terminal_only_yes_approves(server, cli, yes):
    server.script("Action: write_file('hello.txt', 'hi')", "Action: Finish[Done.]")
    cli("run", "Create it.", "--tools", "computer", *["--yes"] * yes)
    assert Path("hello.txt").exists() == yes


@posix
def test_commands_do_not_get_our_keys(server, cli, monkeypatch):
    monkeypatch.setenv("LLM_API_KEY", "sk-computer-0123456789")
    monkeypatch.setenv("MY_COPY", "sk-computer-0123456789")
    server.script('Action: execute_bash("echo x${#LLM_API_KEY}${#MY_COPY}")', "Action: Finish[.]")
    out = cli("run", "Look.", "--tools", "computer", "--yes", "--json")[1]
    assert json.loads(out)["learnt"] == ["x00"]


@pytest.mark.parametrize("name", [".env~", "prod.env", "#.env#", ".envrc"])
def test_any_settings_file_is_refused(name):
    Path(name).write_text("KEY=1")
    Path("my.environment.md").write_text("trees")
    tools = computer_tools(Path.cwd(), {}, 1)
    assert "may hold keys" in run_tool("read_file", {"path": name}, tools)
    assert run_tool("read_file", {"path": "my.environment.md"}, tools) == "trees"


@pytest.mark.parametrize("command", ["echo 目录", f'"{sys.executable}" -c "print(\'目录\')"'])
def test_a_command_is_told_which_encoding_to_write(tmp_path, command):
    environment = {**os.environ, "PYTHONUTF8": "0", "PYTHONIOENCODING": "gbk"}
    assert computer_tools(tmp_path, environment, 60)["execute_bash"](command) == "目录"


@posix
@pytest.mark.parametrize(("codeset", "saved_as"), [("GBK", "gbk"), ("ANSI_X3.4-1968", "utf-8")])
def test_output_is_read_in_the_locales_encoding(monkeypatch, codeset, saved_as):
    monkeypatch.setattr("locale.nl_langinfo", lambda _: codeset)
    Path("list.txt").write_bytes("目录".encode(saved_as))
    execute = computer_tools(Path.cwd(), os.environ, 60)["execute_bash"]
    assert execute("cat list.txt") == "目录"
    assert execute(f'"{sys.executable}" -c "print(\'目录\')"') == "目录"


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows would misread them")
def test_what_windows_would_misread_is_refused(tmp_path):
    tools = computer_tools(tmp_path, os.environ, 60)
    for name, given in (("execute_bash", ["echo 1>a\necho 2>b"]), ("write_file", ["ab:c.txt", ""])):
        with pytest.raises(ToolError):
            tools[name](*given)
    assert not list(tmp_path.glob("a*"))


def test_the_last_line_of_a_flood_of_output_is_kept(tmp_path):
    command = f"\"{sys.executable}\" -c \"print('step\\n' * 400_000 + 'FAILED')\""
    tools = computer_tools(tmp_path, dict(os.environ), 30)
    told = run_tool("execute_bash", {"command": command}, tools, lambda action: True)
    assert ("bytes in all" in told, told.endswith("FAILED")) == (True, True)
