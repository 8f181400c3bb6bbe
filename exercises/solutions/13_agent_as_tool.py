"""13. An agent as a tool: one solution / 把智能体当作工具：参考答案"""

from _kit import Manager, Tools, say, watch

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM, as_tool


def make_manager(weather_tools: Tools) -> Agent:
    # >>> Write here / 在这里写
    def make_agent() -> Agent:
        return Agent(FakeLLM(), weather_tools)

    return Agent(Manager(), [as_tool(make_agent, "forecaster", "Answers about the weather.")])
    # <<< End / 到这里为止


if __name__ == "__main__":
    watch(make_manager(SIMULATED_TOOLS), say("How warm is Tokyo?", "东京多少度？"))
