"""A research team. Run it with: python agent.py "Are electric buses worth it?" """

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from first_agent import (
    SIMULATED_WEB_TOOLS,
    WEB_TOOLS,
    Agent,
    FakeLLM,
    OpenAICompatibleClient,
    ToolError,
    ToolResult,
    events,
    run_typed,
)

HERE = Path(__file__).resolve().parent
BOSS = "You lead a research team. Give each new topic to the research tool."
PLANNER = "You plan research. Split the topic into at most three short questions."
RESEARCHER = "Search the web, read the best page, and answer with its facts and figures."
WRITER = (
    "Write a short report in Markdown, from the notes alone. Start with a title. "
    "After each fact, keep its reference number, such as [1]. Do not list the references."
)


@dataclass
class Plan:
    questions: list[str]


def make_agent(llm, web=WEB_TOOLS, folder=HERE):
    def research(topic: str) -> ToolResult:
        """Research a topic on the web, and write a report with references."""
        planner = Agent(llm, [], 3, name="planner", system_prompt=PLANNER)
        notes, pages = [], []
        for question in run_typed(planner, topic, Plan).questions[:3]:
            found = Agent(llm, web, 6, name="researcher", system_prompt=RESEARCHER).run(question)
            # Our code numbers the references, so that no model can make an address up.
            if found.answer and (used := pages_used(found)):
                pages += [page for page in used if page not in pages]
                numbers = "".join(f"[{pages.index(page) + 1}]" for page in used)
                notes.append(f"- {' '.join(found.answer.split())} {numbers}")
        if not notes:
            raise ToolError("The researchers found nothing, so no report was written.")

        writer = Agent(llm, [], name="writer", system_prompt=WRITER)
        draft = writer.run("\n".join([f"Topic: {topic}", "Notes:", *notes]))
        if draft.answer is None:
            raise ToolError("The writer gave no report.")
        references = [f"{number}. {page}" for number, page in enumerate(pages, 1)]
        report = "\n".join([checked(draft.answer, pages), "", "## References", "", *references, ""])
        return ToolResult(report, files=[save(report, folder)], is_answer=True)

    return Agent(llm, [research], name="Research team", system_prompt=BOSS)


def pages_used(result):
    """The pages that a researcher read; or, if it read none, those that its search gave."""
    seen = [each for step in result.steps for each in step.observations if each.ok]
    read = [page for each in seen if each.action.name == "read_page" for page in each.sources]
    return list(dict.fromkeys(read or result.sources))


def checked(draft, pages):
    """A writer may cite a page that does not exist."""
    return re.sub(
        r"\[(\d\d?)\]", lambda m: m[0] if int(m[1]) <= len(pages) else "[no source]", draft
    )


def save(report, folder):
    """As report.md; or as report-2.md and so on, so that no earlier report is lost."""
    path, number = Path(folder, "report.md"), 1
    while path.exists():
        number += 1
        path = Path(folder, f"report-{number}.md")
    path.write_text(report, encoding="utf-8")
    return path


def show(event):
    if isinstance(event, events.Inner) and isinstance(event.event, events.Step):
        for action in event.event.actions:
            print(f"{event.path[-1]}: {action}")


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")
    os.chdir(HERE)  # .env is read from here
    try:
        agent = make_agent(OpenAICompatibleClient.from_env())
    except ValueError as error:
        print(f"{error}\nUntil then the model and the web are simulated.\n")
        agent = make_agent(FakeLLM(), SIMULATED_WEB_TOOLS)
    agent.listeners.append(show)
    result = agent.run(" ".join(sys.argv[1:]) or "Are electric buses worth it?")
    print("", result.answer or result.error or result.status, *result.files, sep="\n")
