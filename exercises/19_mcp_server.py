"""19. An MCP server, and a suite that catches its bugs / 写一个 MCP 服务，再用评测抓出它的 bug

MCP lets any agent use your tool, without importing your code. A wrong price then reaches all of
them, and each repeats it with confidence, so the tool needs tests that can fail. Hello-Agents
builds an MCP server in section 10.5, and treats evaluation in chapter 12.
Think about afterwards: why plant bugs, when the suite already passes?

This one needs: pip install "mcp>=2.3,<3"
1. In add_tools, define postage(kilograms: float) -> int, with a docstring, under
   @server.tool(annotations=READ_ONLY). Up to and including 2 kg it costs 8. Each further kilogram,
   or part of one, adds 3. This file is then started as a server, in a process of its own.
2. Fill SUITE with tasks like the one there. They must all pass. Then a bug is planted in your
   server, three times over, and each must fail a task. Where do price lists go wrong?

有了 MCP，任何智能体不必导入你的代码就能使用你的工具。价格一旦算错，它们都会理直气壮地照着报，所以
工具需要真能查出问题的测试。《Hello-Agents》在 10.5 节构建了 MCP 服务，在第十二章介绍评估。
做完想一想：评测已经全部通过了，为什么还要故意埋 bug？

这道题需要先安装：pip install "mcp>=2.3,<3"
1. 在 add_tools 里定义 postage(kilograms: float) -> int，写上文档字符串，并加上装饰器
   @server.tool(annotations=READ_ONLY)。2 千克以内（含）邮费是 8；之后每千克加 3，
   不足一千克按一千克算。本文件会作为服务，在单独的进程里启动。
2. 仿照已有的那一项，在 SUITE 里写几道题，它们必须全部通过。随后你的服务会被先后埋入三个 bug，
   每个 bug 都要至少让一道题失败。想一想：计价最容易在哪里出错？

Watch / 运行:  python exercises/19_mcp_server.py
Real / 真模型: python exercises/19_mcp_server.py --real
Check / 检查:  python scripts/check_exercises.py 19
Hints / 提示:  python scripts/check_exercises.py 19 --hint
"""

import math
import sys

from _kit import Postmaster, real_or, say, watch_suite
from mcp.server import MCPServer
from mcp.types import ToolAnnotations

READ_ONLY = ToolAnnotations(read_only_hint=True)  # or each call needs approval / 否则每次都要批准


# >>> Write here / 在这里写
def add_tools(server: MCPServer) -> None:
    pass


SUITE = [{"question": say("Postage for 1 kg?", "1 千克的邮费？"), "contains": ["8"]}]
# <<< End / 到这里为止

if __name__ == "__main__":
    if "--serve" in sys.argv:
        add_tools(server := MCPServer("post-office"))
        server.run()
    else:
        watch_suite(__file__, SUITE, real_or(Postmaster()))
