"""一个数据分析师。运行方法：python agent.py "哪个区域的销售额最高？" """

from pathlib import Path

from first_agent import (
    Agent,
    ToolResult,
    calculate,
    check_answer,
    events,
    main,
    read_dotenv,
    save_new,
    table_tools,
)

read_dotenv(__file__)
HERE = Path(__file__).resolve().parent  # every CSV file and workbook in here is a table
PERSONA = "你是一位数据分析师。每个数字都要通过查询得到，不要自己心算。"


def make_agent(llm, folder=HERE):
    tables, charts = table_tools(folder), []

    def note_charts(event):
        if isinstance(event, events.Handed) and event.path.endswith(".png"):
            charts.append(f"charts/{Path(event.path).name}")

    def save_report(markdown: str) -> ToolResult:
        """用户要报告时，用它保存报告。你画过的图会自动加在后面。"""
        pictures = [f"![]({each})" for each in charts if f"]({each})" not in markdown]
        path = save_new(Path(folder, "report.md"), "\n\n".join([markdown, *pictures]))
        return ToolResult(f"已保存为 {path.name}。", files=[path])

    # The description of query_tables lists the tables, so the model needs no step to ask for them.
    tools = [*tables.values(), calculate, save_report]
    return Agent(
        llm,
        tools,
        name="数据分析师",
        system_prompt=PERSONA,
        review=check_answer,
        listeners=[note_charts],
    )


if __name__ == "__main__":
    main(make_agent, "画出各区域销售额的柱状图，并保存一份报告。")
