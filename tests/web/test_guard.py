import re
import signal
import socket
import sys
import time
from pathlib import Path

import pytest
import requests

from helpers import fails, hangs


def post(address, path, **fields):
    return requests.post(address.replace("/?", f"/{path}?"), json=fields, timeout=30)


def finished(address, name):
    """The conversation's HTML, once its run has ended."""
    for _ in range(600):
        update = requests.get(address.replace("/?", f"/update?c={name}&"), timeout=30).json()
        if not update["busy"]:
            return update["html"]
        time.sleep(0.05)
    raise TimeoutError


def test_only_its_own_address_is_answered_and_only_within_bounds(serve, server):
    address = serve()
    bare = address.partition("?")[0]
    assert requests.get(address, timeout=30).text.count('name="text" value=') == 3
    for url, headers in (
        (bare, {}),
        (f"{bare}?token=猜", {}),
        (address, {"Host": "other.test"}),
        (address, {"Origin": "http://other.test"}),
        (address, {"Origin": "null"}),
    ):
        for method in ("GET", "POST"):
            assert requests.request(method, url, headers=headers, timeout=30).status_code == 403
    for text in ("x" * 40_001, "x" * 10**6):
        assert "40,000" in post(address, "ask", text=text).text
    assert "no such" in post(address, "ask", c="../../work/x", text="Hi").text
    assert server.requests == []


def test_two_tabs_cannot_run_one_conversation_at_once(serve, server):
    server.script(hangs)
    name = post(address := serve(), "ask", text="Hi").json()["go"]
    assert "is running" in post(address, "ask", c=name, text="Hi").text


def test_a_failure_gives_its_cause_and_fix_in_chinese(serve, server, home):
    server.script(fails(401, "bad key"))
    name = post(address := serve("--lang", "zh", "--no-save"), "ask", text="Hi").json()["go"]
    finished(address, name)
    assert re.search(
        "已停止.*请检查 LLM_API_KEY", requests.get(f"{address}&c={name}", timeout=30).text
    )
    assert not home.exists()


@pytest.mark.parametrize("missing", ["starlette", "uvicorn"])
def test_without_the_extra_the_command_says_how_to_install_it(cli, monkeypatch, missing):
    monkeypatch.setitem(sys.modules, missing, None)
    code, _, err = cli("web", "--demo")
    assert (code, "pip install" in err) == (2, True)


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = cli("web", "--demo", "--port", taken.getsockname()[1])
    assert (code, "--port" in err) == (2, True)


def test_approval_shows_hidden_characters_and_a_bare_refusal_refuses(serve, server):
    server.script(r'Action: write_file(path="a.txt", content="x\u202ey")', "Action: Finish[No.]")
    name = post(address := serve("--tools", "computer"), "ask", text="Write.").json()["go"]
    finished(address, name)
    form = requests.get(f"{address}&c={name}", timeout=30).text.partition('class="waiting"')[2]
    assert r"x\u202ey" in form
    ticket = re.search('name="ticket" value="(.*?)"', form)[1]
    post(address, "decide", c=name, ticket=ticket, yes="", text="")
    finished(address, name)
    assert len(server.requests) == 2
    assert not Path("a.txt").exists()


def test_an_unknown_conversation_is_refused(serve):
    assert requests.get(serve().replace("/?", "/update?c=x&"), timeout=30).status_code == 409


DESK = """
from first_agent import Agent, needs_approval

@needs_approval
def pay(euros: int):
    print(__file__[-4], euros, file=open("paid", "a"), flush=True)

def make_agent(llm, approve=None):
    def rule(action):
        said = approve(action)
        return said if said is not True else action.arguments["euros"] <= 100

    return Agent(llm, [pay], approve=rule)
"""


def approve(address, name):
    ticket = re.search('name="ticket" value="(.*?)"', finished(address, name))
    return post(address, "decide", c=name, ticket=ticket[1] if ticket else "", yes="yes")


@pytest.mark.parametrize(("euros", "is_paid"), [(50, True), (5000, False)])
def test_the_agents_own_rule_stands_after_a_yes_on_the_page(serve, server, euros, is_paid):
    Path("a.py").write_text(DESK)
    server.script(f"Action: pay(euros={euros})", "Action: Finish[Done.]")
    name = post(address := serve("--agent", "a.py"), "ask", text="Pay.").json()["go"]
    approve(address, name)
    assert "Done." in finished(address, name) and Path("paid").exists() == is_paid


def test_only_the_agent_that_asked_can_be_given_the_yes(serve, server, cli):
    Path("a.py").write_text(DESK)
    Path("b.py").write_text(DESK)
    server.script("Action: pay(euros=5)", "Action: Finish[Done.]")
    name = post(address := serve("--agent", "a.py"), "ask", text="Pay.").json()["go"]
    finished(address, name)
    assert "a.py:make_agent" in post(serve("--agent", "b.py"), "decide", c=name, yes="yes").text
    code, _, err = cli("chat", "--agent", "b.py", "--resume", name, typed="Go on\n")
    assert (code, "a.py:make_agent" in err, Path("paid").exists()) == (2, True, False)
    approve(address := serve("--agent", "./a.py:make_agent"), name)
    finished(address, name)
    assert Path("paid").read_text().split() == ["a", "5"]


def test_an_agent_is_made_once_for_each_conversation(serve):
    Path("mine.py").write_text(
        "from first_agent import Agent\ndef make_agent(llm):\n"
        "    with open('made', 'a') as file: file.write('x')\n    return Agent(llm, {})"
    )
    address, name = serve("--agent", "mine.py"), ""
    for is_new in (True, False, True):
        name = post(address, "ask", c="" if is_new else name, text="Hi").json()["go"]
        finished(address, name)
    assert Path("made").read_text() == "xx"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_no_save_leaves_nothing_after_a_signal(serve, server, monkeypatch, tmp_path, name):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    server.script(hangs)
    post(serve("--no-save"), "ask", text="A private matter")
    assert list(folder.rglob("*.jsonl"))
    serve.started[0].send_signal(getattr(signal, name))
    serve.started[0].wait(30)
    assert not list(folder.iterdir())


def test_with_no_model_the_command_names_its_demo(cli):
    code, _, err = cli("web")
    assert (code, "first-agent web --demo" in err) == (2, True)
