"""What is sent to an MCP server and what comes back, against a scripted one over HTTP."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from first_agent import Agent, mcp_tools
from first_agent.functions.descriptions import tool_lines
from first_agent.llm.native import definitions
from helpers import Scripted, raw

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
BY_TITLE = {"properties": {"title": TEXT}, "required": ["title"]}


def tool(name="t", read_only=True, **schema):
    hints = {"annotations": {"readOnlyHint": True}} if read_only else {}
    return {"name": name, "inputSchema": {"type": "object", **schema}, **hints}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        plan, asked = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        method, given = asked["method"], asked.get("params") or {}
        if plan.status or self.headers.get("mcp-session-id", str(plan.session)) != str(
            plan.session
        ):
            return raw(b"", plan.status or 404)(self)
        if "id" not in asked:
            return raw(b"", 202)(self)
        reply, headers = (
            {"error": {"code": -32601, "message": "No"}},
            {"Content-Type": "application/json"},
        )
        if method == "initialize":
            about = {
                "capabilities": {"tools": {}} if plan.pages else {},
                "serverInfo": {"name": "a", "version": "1"},
            }
            reply = {"result": {"protocolVersion": "2025-06-18", **about}}
            headers["Mcp-Session-Id"] = plan.session
        elif method == "tools/list" and plan.pages:
            at = len(given["cursor"]) + 1 if "cursor" in given else 0
            more = {"nextCursor": "x" * at} if plan.pages[at + 1 :] else {}
            reply = {"result": {"tools": plan.pages[at], **more}}
        elif method == "tools/call":
            plan.got.append(given.get("arguments"))
            plan.session += plan.session > 1  # a renewed one is good for one call
            reply = plan.reply or {"result": {"content": [{"type": "text", "text": "ok"}]}}
        raw({"jsonrpc": "2.0", "id": asked["id"], **reply}, headers=headers)(self)

    def log_message(self, *_):
        pass


@contextmanager
def serving(*pages, reply=None, status=0, entry=None, **options):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as plan:
        vars(plan).update(pages=pages, reply=reply, status=status, session=1, got=[])
        threading.Thread(target=plan.serve_forever, args=(0.005,), daemon=True).start()
        entry = {"url": f"http://127.0.0.1:{plan.server_port}/mcp", **(entry or {})}
        Path("mcp.json").write_text(json.dumps({"mcpServers": {"shop": entry}}))
        try:
            with mcp_tools("mcp.json", **options) as tools:
                yield tools, plan
        finally:
            plan.shutdown()


def observed(tools, call, **options):
    agent = Agent(Scripted(f"Action: {call}", "Action: Finish[Done.]"), tools, **options)
    return agent.run("Go.").steps[0].observations[0]


@pytest.mark.parametrize(
    ("schema", "written", "sent"),
    [
        (
            {"properties": {"a": {"type": "number"}}},
            "a=1234567890123456789",
            {"a": 1234567890123456789},
        ),
        ({"properties": {"a": {"anyOf": [TEXT, {"type": "null"}]}}}, "a=3.10", {"a": "3.10"}),
        ({"properties": {"a": {"type": ["string", "null"]}}}, "a=None", {"a": None}),
        ({"properties": {"a": TEXT, "b": {"type": ["string", "null"]}}}, 'a="x"', {"a": "x"}),
        ({"properties": {"a": TEXT, "b": WHOLE | {"default": 3}}}, "a=None", {}),
        ({"properties": {"a": {"anyOf": [WHOLE, {"type": "null"}]}}}, 'a="5"', {"a": 5}),
        ({"properties": {"a": {"enum": ["north"]}}}, 'a="North"', {"a": "north"}),
        (
            {"properties": {"出发地": TEXT, "from": TEXT}},
            '出发地="京", from_="x"',
            {"出发地": "京", "from": "x"},
        ),
        ({"$ref": "#/$defs/Q", "$defs": {"Q": BY_TITLE}}, 'title="E"', {"title": "E"}),
        (
            {"oneOf": [BY_TITLE, {"required": ["isbn"], "properties": {"isbn": TEXT}}]},
            'isbn="1"',
            {"isbn": "1"},
        ),
        ({"additionalProperties": TEXT}, 'colour="red"', {"colour": "red"}),
        (
            {"properties": {"a": {"type": "object", "required": True}}},
            'a={"b": 1}',
            {"a": {"b": 1}},
        ),
        ({"oneOf": [BY_TITLE, {"required": ["isbn"]}]}, "", None),
        ({"properties": {"a": WHOLE | {"maximum": 9}}}, "a=10", None),
        ({"properties": {"a": WHOLE}}, "b=1", None),
        (BY_TITLE, "", None),
    ],
)
def test_the_server_gets_what_the_model_wrote_or_nothing(schema, written, sent):
    with serving([tool(**schema)]) as (tools, plan):
        assert observed(tools, f"t({written})").ok == (sent is not None)
    assert plan.got == ([] if sent is None else [sent])


def test_a_programs_none_for_an_optional_argument_is_not_sent():
    with serving([tool(properties={"a": TEXT, "b": TEXT})]) as (tools, plan):
        tools["t"](a="x", b=None)
    assert plan.got == [{"a": "x"}]


def test_references_are_written_out_and_chinese_names_kept():
    fields = {"a": {"enum": ["north"]}, "b": {"$ref": "#/properties/a"}, "c": {"$ref": "#"}}
    with serving([tool("查库存", properties=fields)]) as (tools, _):
        assert tool_lines(tools).startswith('- 查库存(a: "north" = None, b: "north" = None')
        assert "$ref" not in json.dumps(definitions(tools))


def test_a_tool_that_is_not_said_to_be_harmless_is_approved_with_what_will_be_sent():
    seen = []
    with serving([tool(read_only=False, properties={"a": TEXT, "b": TEXT})]) as (tools, plan):
        observed(tools, 't(a="x")', approve=lambda action: seen.append(action.arguments))
    assert (seen, plan.got) == ([{"a": "x"}], [])


def text(words):
    return {"content": [{"type": "text", "text": words}]}


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        ({"result": text("Found 1.") | {"structuredContent": {"id": 7}}}, 'Found 1.\n{"id": 7}'),
        ({"result": text('{"id":7}') | {"structuredContent": {"id": 7}}}, '{"id":7}'),
        ({"result": text("7") | {"structuredContent": {"result": "7"}}}, "7"),
        (
            {"result": {"content": [], "structuredContent": {"e": 1}, "isError": True}},
            'Error: {"e": 1}',
        ),
        (
            {"error": {"code": -32000, "message": "Busy"}},
            "Error: the MCP server shop answered -32000: Busy",
        ),
        (
            {"error": {"code": -32001, "message": "Gone"}},
            "Error: the MCP server shop answered -32001: Gone",
        ),
    ],
)
def test_the_model_gets_all_that_comes_back_once(reply, told):
    with serving([tool()], reply=reply) as (tools, _):
        assert observed(tools, "t()").text == told


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({}, ["a", "b_c"]),
        ({"entry": {"disabledTools": ["a"]}}, ["b_c"]),
        ({"entry": {"tools": ["a"]}}, ["a"]),
        ({"only": ["b-c"]}, ["b_c"]),
    ],
)
def test_every_page_is_read_and_tools_can_be_chosen(options, names):
    with serving([tool("a")], [], [tool("b-c")], **options) as (tools, _):
        assert list(tools) == names


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"only": ["x"]}, "Choose from: t"),
        ({"entry": {"tools": ["x"]}}, "called x"),
        ({"status": 401}, "401.*headers"),
    ],
)
def test_what_cannot_work_is_named(options, told):
    with pytest.raises(ValueError, match=told), serving([tool()], **options):
        pass


def test_a_server_may_have_no_tools():
    with serving() as (tools, _):
        assert tools == {}


def test_a_lost_session_is_begun_again_and_the_call_made_once():
    with serving([tool()]) as (tools, plan):
        plan.session = 2
        assert (observed(tools, "t()").text, plan.got) == ("ok", [{}])
