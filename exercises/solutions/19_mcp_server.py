"""19. An MCP server and its suite: one solution / MCP 服务与评测：参考答案

Why plant bugs, when the suite already passes?
A suite that passes may be too weak to fail. The first task, for 1 kg, passes with all three bugs in
place. Planting a bug tests the suite itself.

评测已经全部通过了，为什么还要故意埋 bug？
全部通过，也可能只是题目太弱。最初那道 1 千克的题，三个 bug 一个也查不出来。埋 bug，检验的是评测本
身。
"""

import math
import sys

from _kit import Postmaster, real_or, say, watch_suite
from mcp.server import MCPServer
from mcp.types import ToolAnnotations

READ_ONLY = ToolAnnotations(read_only_hint=True)  # or each call needs approval / 否则每次都要批准


# >>> Write here / 在这里写
def add_tools(server: MCPServer) -> None:
    @server.tool(annotations=READ_ONLY)
    def postage(kilograms: float) -> int:
        """What it costs to post a parcel of this weight."""
        return 8 + 3 * max(math.ceil(kilograms - 2), 0)


SUITE = [
    {"question": say("Postage for 1 kg?", "1 千克的邮费？"), "contains": ["8"]},
    {"question": say("Postage for 2 kg?", "2 千克的邮费？"), "contains": ["8"]},
    {"question": say("Postage for 2.1 kg?", "2.1 千克的邮费？"), "contains": ["11"]},
    {"question": say("Postage for 6 kg?", "6 千克的邮费？"), "contains": ["20"]},
]
# <<< End / 到这里为止

if __name__ == "__main__":
    if "--serve" in sys.argv:
        add_tools(server := MCPServer("post-office"))
        server.run()
    else:
        watch_suite(__file__, SUITE, real_or(Postmaster()))
