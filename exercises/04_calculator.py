"""04. Add a tool / 添加一个工具

A model is poor at arithmetic, and a tool makes it exact. But the model writes the tool's input, and
a web page may have told it what to write. A calculator that uses eval lets that page run any code
on your computer. Hello-Agents writes a calculator tool in section 7.5.2.
Think about afterwards: ** is only arithmetic, so why does this calculator refuse it?

Write calculator(expression: str), give it a docstring, and add it to TOOLS under that name.
Given numbers joined by + - * / and brackets, such as "-(2 + 3.5) * 4", it returns just the value.
The model chooses the text, so never run it: no eval or exec. For anything else (names, calls,
**), raise an error; the agent turns that into an Observation.

模型不擅长算术，有了工具才能算准。可是工具的输入是模型写的，而模型可能听信了某个网页。计算器如果用
了 eval，就等于允许那个网页在你的电脑上执行任意代码。《Hello-Agents》在 7.5.2 节写了一个计算器工
具。
做完想一想：** 也只是算术，这个计算器为什么要拒绝它？

写一个 calculator(expression: str)，加上文档字符串，并以这个名字放进 TOOLS。
它计算由数字、+ - * / 和括号组成的算式，例如 "-(2 + 3.5) * 4"，并且只返回数值。
算式是模型写的，所以绝不能执行它：不要用 eval 或 exec。遇到其他内容（变量、函数调用、**）
就抛出异常，智能体会把它变成 Observation。

Watch / 运行:  python exercises/04_calculator.py
Check / 检查:  python scripts/check_exercises.py 04
Hints / 提示:  python scripts/check_exercises.py 04 --hint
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
