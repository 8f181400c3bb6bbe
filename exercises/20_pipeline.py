"""20. A pipeline of agents / 智能体流水线

When you know the order of the work, code should fix it. A model that is left to choose may skip the
research and write from memory. Hello-Agents compares workflows with agents in section 1.4.3, and
builds a research pipeline in sections 14.2 and 14.3.
Think about afterwards: what could go wrong if the boss typed the report out again?

1. Write run_stages. It gives the text to the first agent, that one's answer to the next, and so on,
   and returns the last answer. If an agent gives none, it raises ToolError with that agent's name.
2. Use it in write_report, on two agents: Agent(FakeLLM(), weather_tools) named "researcher", and
   one named "writer", with writer_model and no tools. Return ToolResult(report, is_answer=True), so
   that the boss need not type the report out again.

如果事先就知道工作的先后顺序，就该用代码把它定下来。交给模型去选，它可能跳过调研，凭印象就写。
《Hello-Agents》在 1.4.3 节比较了工作流和智能体，在 14.2 和 14.3 节搭建了一条研究流水线。
做完想一想：如果让上级把报告再抄一遍，可能出什么问题？

1. 写出 run_stages：把文字交给第一个智能体，再把它的回答交给下一个，依此类推，返回最后的回答。
   某个智能体没有给出回答时，抛出带有它名字的 ToolError。
2. 在 write_report 里用它串起两个智能体：名叫 "researcher" 的 Agent(FakeLLM(), weather_tools)，
   以及名叫 "writer" 的智能体，后者使用 writer_model，没有工具。
   最后返回 ToolResult(报告, is_answer=True)，这样上级就不必把报告再抄一遍。

Watch / 运行:  python exercises/20_pipeline.py
Check / 检查:  python scripts/check_exercises.py 20
Hints / 提示:  python scripts/check_exercises.py 20 --hint
"""

from _kit import Manager, Model, Reporter, Tools, say, watch

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM, ToolError, ToolResult


# >>> Write here / 在这里写
def run_stages(agents: list[Agent], text: str) -> str:
    return text


def make_boss(weather_tools: Tools, writer_model: Model) -> Agent:
    def write_report(request: str) -> ToolResult:
        """Research the weather, and write a report on it. / 调研天气，写成报告。"""
        return ToolResult(say("Nothing yet.", "还没有内容。"))

    return Agent(Manager(), [write_report])


# <<< End / 到这里为止

if __name__ == "__main__":
    watch(make_boss(SIMULATED_TOOLS, Reporter()), say("How warm is Tokyo?", "东京多少度？"))
