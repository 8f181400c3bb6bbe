"""A data analyst. Run it with: python agent.py "Which region sold most?" """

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
PERSONA = "You are a data analyst. Get every figure from a query, and never work one out yourself."


def make_agent(llm, folder=HERE):
    tables, charts = table_tools(folder), []

    def note_charts(event):
        if isinstance(event, events.Handed) and event.path.endswith(".png"):
            charts.append(f"charts/{Path(event.path).name}")

    def save_report(markdown: str) -> ToolResult:
        """Save a report, if the user asks for one. The charts that you drew are added to it."""
        pictures = [f"![]({each})" for each in charts if f"]({each})" not in markdown]
        path = save_new(Path(folder, "report.md"), "\n\n".join([markdown, *pictures]))
        return ToolResult(f"Saved as {path.name}.", files=[path])

    # The description of query_tables lists the tables, so the model needs no step to ask for them.
    tools = [*tables.values(), calculate, save_report]
    return Agent(
        llm,
        tools,
        name="Analyst",
        system_prompt=PERSONA,
        review=check_answer,
        listeners=[note_charts],
    )


if __name__ == "__main__":
    main(make_agent, "Draw a bar chart of the amount by region, and save a report.")
