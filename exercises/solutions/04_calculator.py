"""04. Add a tool: one solution / 添加一个工具：参考答案

** is only arithmetic, so why does this calculator refuse it?
9 ** 9 ** 9 is a few characters long, and would keep your computer busy for hours. A tool must be
safe in the time and memory that it takes, as well as in what it can reach.

** 也只是算术，这个计算器为什么要拒绝它？
9 ** 9 ** 9 只有几个字符，却能让电脑算上几个小时。工具是否安全，不只看它能碰到什么，还要看它会耗掉
多少时间和内存。
"""

import ast
import operator

from _kit import Reckoner, say, watch

from first_agent import SIMULATED_TOOLS, Agent, ToolError

TOOLS = dict(SIMULATED_TOOLS)

# >>> Write here / 在这里写
OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def value_of(node: ast.expr) -> float:
    if isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
        return node.value
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return -value_of(node.operand)
    if isinstance(node, ast.BinOp) and type(node.op) in OPERATIONS:
        return OPERATIONS[type(node.op)](value_of(node.left), value_of(node.right))
    raise ToolError("use only numbers, + - * / and brackets.")


def calculator(expression: str) -> float:
    """Work out arithmetic with + - * / and brackets."""
    return value_of(ast.parse(expression.strip(), mode="eval").body)


TOOLS["calculator"] = calculator

# <<< End / 到这里为止

if __name__ == "__main__":
    watch(Agent(Reckoner(), TOOLS), say("What is (120 + 45) * 3?", "(120 + 45) * 3 是多少？"))
