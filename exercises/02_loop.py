"""02. Write the whole loop / 自己写出整个循环

A model can only write text. It becomes an agent when a program reads that text, runs the tool that
it names, and asks again with the result. Without the loop, the model has to guess the weather.
Hello-Agents builds this loop in section 1.3.3.
Think about afterwards: why is the loop a `for` with a limit, and not `while True`?

1. Write run_agent in about 35 lines or fewer, without using Agent.
- Keep a list of strings that starts with "User request: " + question.
- At most max_steps times: join the list with newlines, call llm.generate(prompt, system_prompt),
  read the reply with parse_action(reply, tools), and append step.text.
- If step.answer is not None, return it. If there is a step.problem, append it as an Observation.
  For each of step.actions, append "Observation: " + run_tool(action.name, action.arguments, tools).
- Return None if the steps run out.
2. Run it. The model calls nothing, as it cannot see your functions. Write tool_list, with one line
   for each tool: "- name(parameters): docstring". inspect.signature(tool) gives the parameters.

模型只会写字。要有一个程序读懂这些字，执行其中提到的工具，再带着结果回去问它，它才成了智能体。没有
这个循环，模型就只能去猜天气。《Hello-Agents》在 1.3.3 节搭建了这个循环。
做完想一想：这个循环为什么用带上限的 for，而不用 while True？

1. 不使用 Agent，用 35 行以内的代码写出 run_agent。
- 维护一个字符串列表，第一项是 "用户请求: " + question。
- 最多重复 max_steps 次：用换行拼接列表，调用 llm.generate(prompt, system_prompt)，
  用 parse_action(reply, tools) 解析回复，再把 step.text 加进列表。
- step.answer 不是 None 就返回它。有 step.problem 就把它作为 Observation 加进列表。
  对 step.actions 的每一项，加入 "Observation: " + run_tool(action.name, action.arguments, tools)。
- 步数用完则返回 None。
2. 运行一下：模型什么也不调用，因为它看不见你的函数。请写出 tool_list，为每个工具生成一行
   "- 名字(参数): 文档字符串"。参数可以用 inspect.signature(tool) 得到。

Watch / 运行:  python exercises/02_loop.py
Real / 真模型: python exercises/02_loop.py --real
Check / 检查:  python scripts/check_exercises.py 02
Hints / 提示:  python scripts/check_exercises.py 02 --hint
"""

import inspect

from _kit import Model, Tools, real_or, say

from first_agent import (
    AGENT_SYSTEM_PROMPT,
    AGENT_SYSTEM_PROMPT_EN,
    SIMULATED_TOOLS,
    FakeLLM,
    parse_action,
    run_tool,
)


# >>> Write here / 在这里写
def tool_list(tools: Tools) -> str:
    return ""


def run_agent(llm: Model, tools: Tools, question: str, max_steps: int = 8) -> str | None:
    system_prompt = say(AGENT_SYSTEM_PROMPT_EN, AGENT_SYSTEM_PROMPT) + "\n\n" + tool_list(tools)
    return None


# <<< End / 到这里为止

if __name__ == "__main__":
    question = say("What should I see in Paris?", "巴黎有什么值得去的景点？")
    print(run_agent(real_or(FakeLLM()), SIMULATED_TOOLS, question))
