"""03. Add a tool / 添加一个工具

Write calculator(expression: str), give it a docstring, and add it to TOOLS under that name.
Given numbers joined by + - * / and brackets, such as "-(2 + 3.5) * 4", it returns just the value.
The model chooses the text, so never run it: no eval or exec. For anything else (names, calls,
**), raise an error; the agent turns that into an Observation.

写一个 calculator(expression: str)，加上文档字符串，并以这个名字放进 TOOLS。
它计算由数字、+ - * / 和括号组成的算式，例如 "-(2 + 3.5) * 4"，并且只返回数值。
算式是模型写的，所以绝不能执行它：不要用 eval 或 exec。遇到其他内容（变量、函数调用、**）
就抛出异常，智能体会把它变成 Observation。

Watch / 运行:  python exercises/03_calculator.py
Check / 检查:  python scripts/check_exercises.py 03
Hints / 提示:  python scripts/check_exercises.py 03 --hint
"""

import ast
import operator

from _kit import Reckoner, say, watch

from first_agent import SIMULATED_TOOLS, Agent, ToolError

TOOLS = dict(SIMULATED_TOOLS)

# >>> Write here / 在这里写
# <<< End / 到这里为止

if __name__ == "__main__":
    watch(Agent(Reckoner(), TOOLS), say("What is (120 + 45) * 3?", "(120 + 45) * 3 是多少？"))
