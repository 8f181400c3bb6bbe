"""20. A pipeline of agents: one solution / 智能体流水线：参考答案

What could go wrong if the boss typed the report out again?
A model does not copy: it writes the text anew. It may shorten the report, change a figure or drop a
source, and you would pay for every word twice.

如果让上级把报告再抄一遍，可能出什么问题？
模型不会照抄，它是重新写一遍。报告可能被缩短，数字可能被改动，出处可能被漏掉，而且每个字都要付两次
钱。
"""

from _kit import Manager, Model, Reporter, Tools, say, watch

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM, ToolError, ToolResult


# >>> Write here / 在这里写
def run_stages(agents: list[Agent], text: str) -> str:
    for agent in agents:
        result = agent.run(text)
        if result.answer is None:
            raise ToolError(f"{agent.name}: {result.error or result.status}")
        text = result.answer
    return text


def make_boss(weather_tools: Tools, writer_model: Model) -> Agent:
    def write_report(request: str) -> ToolResult:
        """Research the weather, and write a report on it. / 调研天气，写成报告。"""
        researcher = Agent(FakeLLM(), weather_tools, name="researcher")
        writer = Agent(writer_model, [], name="writer")
        return ToolResult(run_stages([researcher, writer], request), is_answer=True)

    return Agent(Manager(), [write_report])


# <<< End / 到这里为止

if __name__ == "__main__":
    watch(make_boss(SIMULATED_TOOLS, Reporter()), say("How warm is Tokyo?", "东京多少度？"))
