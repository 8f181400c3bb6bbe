"""15. An agent as a tool / 把智能体当作工具

One agent with many tools has a long prompt and a longer history, and it chooses badly. A helper
does one job with a history of its own, and hands back only its answer. Hello-Agents treats helpers
in section 9.2.3, and designs a team in section 13.3.
Think about afterwards: what does the manager lose by seeing only the helper's answer?

The manager knows nothing of weather, but can delegate. Give it one tool, made with
as_tool(make_agent, "forecaster", description). make_agent is a function that returns a new
Agent(FakeLLM(), weather_tools). The manager delegates only to a tool whose description mentions
the weather. See how little of the forecaster's work reaches its history.

一个智能体带的工具太多，提示词和历史都会很长，也更容易选错。助手只做一件事，用自己的历史，最后只交
回一个回答。《Hello-Agents》在 9.2.3 节介绍了子智能体，在 13.3 节设计了一个团队。
做完想一想：经理只看得到助手的回答，它因此失去了什么？

经理对天气一无所知，但它会委派任务。请用 as_tool(make_agent, "forecaster", 描述) 给它做一个工具。
make_agent 是一个函数，每次返回一个新的 Agent(FakeLLM(), weather_tools)。只有描述里提到天气，
经理才会把问题交给这个工具。运行时看看预报员的工作有多少进入了经理的历史。

Watch / 运行:  python exercises/15_agent_as_tool.py
Check / 检查:  python scripts/check_exercises.py 15
Hints / 提示:  python scripts/check_exercises.py 15 --hint
"""

from _kit import Manager, Tools, say, watch

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM, as_tool


def make_manager(weather_tools: Tools) -> Agent:
    # >>> Write here / 在这里写
    return Agent(Manager(), [])
    # <<< End / 到这里为止


if __name__ == "__main__":
    watch(make_manager(SIMULATED_TOOLS), say("How warm is Tokyo?", "东京多少度？"))
