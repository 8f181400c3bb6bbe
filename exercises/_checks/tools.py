"""Checks for the exercises in which the learner writes a tool."""

import random
import re
import secrets
from contextlib import closing
from types import ModuleType

import requests
from _kit import Clerk, Reckoner, orders, say, weather_server
from _tables import QUESTION, total_for

from _checks.crashes import forget_exceptions
from _checks.expect import expect, expect_equal, expect_in, forbid, on_crash, refusal
from first_agent import Agent, ToolError, run_tool
from first_agent.travel.cities import CITIES

_STALL_SECONDS = 4


def check_calculator(module: ModuleType) -> None:
    forbid("tree", module, "eval", "exec")
    expect(
        "offer" if hasattr(module, "calculator") else "tree",
        "calculator" in module.TOOLS,
        "TOOLS needs the entry.",
        "TOOLS 里需要这一项。",
        "calculator",
        list(module.TOOLS),
    )
    about = module.TOOLS["calculator"].__doc__
    expect("offer", about, "The tool needs a docstring.", "工具要有文档字符串。", '"""…"""', about)
    a, b, c = (random.randint(2, 99) for _ in range(3))
    for hint, expression, value in (
        ("operators", f"{a} + {b} * {c}", a + b * c),
        ("operators", f"{a} - {b} - {c}", a - b - c),
        ("operators", f"({a} - {b}.5) / 4", (a - b - 0.5) / 4),
        ("minus", f"-({a} + {b})", -(a + b)),
    ):
        answer = Agent(Reckoner(), module.TOOLS).run(f"What is {expression}?").answer or ""
        right = answer.lstrip("-").replace(".", "", 1).isdigit() and float(answer) == value
        expect(hint, right, f"The answer to {expression}:", f"{expression} 的结果：", value, answer)
    plus = run_tool("calculator", {"expression": f"+{a}"}, module.TOOLS)
    forget_exceptions()  # it may refuse this one
    expect("minus", not plus.startswith("-"), f"The answer to +{a}:", f"+{a} 的结果：", a, plus)
    for text in (f"abs({a})", "__import__('math').pi", f"{a} ** 2", "'a' * 3", "1 / 0"):
        result = run_tool("calculator", {"expression": text}, module.TOOLS)
        is_refused = result.startswith(("Error", "错误"))
        expect(
            "refuse",
            is_refused,
            f"{text} must raise an error.",
            f"{text} 应当抛出异常。",
            "Error: …",
            result,
        )
        forget_exceptions()


def check_http_tool(module: ModuleType) -> None:
    with weather_server() as server:
        tool = module.make_tool(server.url)
        for hint, city in (("ask", say("Bath", "大理")), ("params", "A&B #1")):
            server.celsius, server.sky = random.randint(40, 69), f"sky{secrets.token_hex(2)}"
            told = tool(city)
            expect_equal(
                hint,
                "The city that the server got:",
                "服务器收到的城市：",
                [city],
                server.asked[-1:],
            )
            is_short = isinstance(told, str) and len(told) < 200
            expect("short", is_short, "Return one short line.", "请返回简短的一行。", "< 200", told)
            for part in (city, str(server.celsius), server.sky):
                expect_in("short", "The line must say this.", "这一行里要有这项内容。", part, told)
        for server.status in (404, 503):
            with on_crash("status", requests.HTTPError):
                error = refusal(lambda: tool(city), ToolError)
            expect_in(
                "status",
                "A bad status raises ToolError.",
                "状态码不对时要抛出 ToolError。",
                str(server.status),
                error,
            )
        server.status, server.stall, module.TIMEOUT = 200, _STALL_SECONDS, 0.1
        with on_crash("timeout", requests.Timeout):
            error = refusal(lambda: tool(city), ToolError)
        expect(
            "timeout",
            error,
            "Give up on a server that is silent.",
            "服务器不响应时要放弃。",
            "ToolError",
            error,
        )


def check_table_query(module: ModuleType) -> None:
    with closing(orders(random.randint(1, 10**6))) as db:
        query, city = module.make_tools(db)[1], random.choice(CITIES).name()
        total, count = total_for(db, city), db.execute("SELECT COUNT(*) FROM orders").fetchone()[0]
        sql = "SELECT city AS place, amount AS paid FROM orders LIMIT 20"
        told, rows = query(sql), db.execute(sql).fetchall()
        lines = told.splitlines() if isinstance(told, str) else []
        is_whole = len(lines) > 20 and all(str(x) in told for row in rows for x in row)
        expect(
            "rows",
            is_whole,
            "One line for each row, as text.",
            "每条记录一行，返回文字。",
            rows,
            told,
        )
        for name in ("place", "paid"):
            expect_in("rows", "The first line names the columns.", "第一行是列名。", name, lines[0])
        told = query("SELECT 'row' || rowid || '.' FROM orders")
        shown = len(re.findall(r"row\d+\.", told))
        expect_equal("most", "Rows shown of a long result:", "结果很长时显示的行数：", 20, shown)
        expect_in(
            "most",
            "Say how many there are.",
            "要说明一共有多少行。",
            str(count),
            told.replace(",", ""),
        )
        told = query("SELECT 'x' FROM orders LIMIT 21")
        expect_in(
            "most", "Say so if one row is left out.", "哪怕只少显示一行，也要说明。", "21", told
        )
        answer = Agent(Clerk(), {"query": query}).run(QUESTION(city=city)).answer
        expect_in("describe", "The agent's answer:", "智能体的回答：", str(total), answer)
        for sql in ("UPDATE orders SET amount = 0", "WITH x AS (SELECT 1) DELETE FROM orders"):
            refusal(lambda sql=sql: query(sql))
            expect_equal(
                "read_only",
                f"The total after {sql}:",
                f"执行 {sql} 之后的总数：",
                total,
                total_for(db, city),
            )
