"""20. A pipeline of agents: one solution / 智能体流水线：参考答案"""

from _kit import Manager, Model, Reporter, Tools, say, watch

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM, ToolResult


def make_boss(weather_tools: Tools, writer_model: Model) -> Agent:
    def write_report(request: str) -> ToolResult:
        """Research the weather, and write a report on it."""
        # >>> Write here / 在这里写
        notes = Agent(FakeLLM(), weather_tools, name="researcher").run(request).answer
        report = Agent(writer_model, [], name="writer").run(str(notes)).answer
        return ToolResult(str(report), is_answer=True)
        # <<< End / 到这里为止

    return Agent(Manager(), [write_report])


if __name__ == "__main__":
    watch(make_boss(SIMULATED_TOOLS, Reporter()), say("How warm is Tokyo?", "东京多少度？"))
