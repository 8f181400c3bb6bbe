"""15. An agent as a tool / 把智能体当作工具

One agent with many tools has a long prompt and a longer history, and it chooses badly. A helper
does one job with a history of its own, and hands back only its answer. Hello-Agents treats helpers
in section 9.2.3, and designs a team in section 13.3.
Think about afterwards: what does the manager lose by seeing only the helper's answer?

The manager knows nothing of weather, but can delegate. Write the tool forecaster(request). It makes
a new Agent(FakeLLM(), weather_tools), runs it on the request, and returns its answer. If there is
none, it raises ToolError with the result's error. The manager delegates only to a tool whose
docstring mentions the weather. You have then written what we call as_tool.

一个智能体带的工具太多，提示词和历史都会很长，也更容易选错。子智能体只做一件事，用自己的历史，最后只交
回一个回答。《Hello-Agents》在 9.2.3 节介绍了子智能体，在 13.3 节设计了一个团队。
做完想一想：经理只看得到子智能体的回答，它因此失去了什么？

经理对天气一无所知，但它会委派任务。请写出工具 forecaster(request)：新建一个
Agent(FakeLLM(), weather_tools)，让它处理请求，再返回它的回答。如果没有回答，就带上结果里的 error
抛出 ToolError。只有文档字符串里提到天气，经理才会把问题交给这个工具。
写完之后你会发现，我们的 as_tool 做的就是这件事。

Watch / 运行:  python exercises/15_agent_as_tool.py
Check / 检查:  python scripts/check_exercises.py 15
Hints / 提示:  python scripts/check_exercises.py 15 --hint
"""

from _kit import Manager, Tools, say, watch

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM, ToolError


def make_manager(weather_tools: Tools) -> Agent:
    # >>> Write here / 在这里写
    def forecaster(request: str) -> str:
        return ""

    # <<< End / 到这里为止

    return Agent(Manager(), [forecaster])


if __name__ == "__main__":
    watch(make_manager(SIMULATED_TOOLS), say("How warm is Tokyo?", "东京多少度？"))
