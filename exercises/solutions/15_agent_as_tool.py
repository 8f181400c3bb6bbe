"""15. An agent as a tool: one solution / 把智能体当作工具：参考答案

What does the manager lose by seeing only the helper's answer?
It loses the evidence. It cannot see which tools ran, so a helper's guess reads like a fact. It also
pays for more model calls. For a small task, one agent is better.

经理只看得到子智能体的回答，它因此失去了什么？
失去的是依据。它看不到子智能体用过哪些工具，子智能体的猜测读起来和事实没有两样。模型调用的次数也变多了。任
务不大时，一个智能体反而更好。
"""

from _kit import Manager, Tools, say, watch

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM, ToolError


def make_manager(weather_tools: Tools) -> Agent:
    # >>> Write here / 在这里写
    def forecaster(request: str) -> str:
        """Answers about the weather. / 回答天气问题。"""
        result = Agent(FakeLLM(), weather_tools).run(request)
        if result.answer is None:
            raise ToolError(result.error or result.status)
        return result.answer

    # <<< End / 到这里为止

    return Agent(Manager(), [forecaster])


if __name__ == "__main__":
    watch(make_manager(SIMULATED_TOOLS), say("How warm is Tokyo?", "东京多少度？"))
