"""A research team. Run it with: python agent.py "Are electric buses worth it?" """

from dataclasses import dataclass
from pathlib import Path

from first_agent import (
    WEB_TOOLS,
    Agent,
    Report,
    ToolError,
    ToolResult,
    call_tool,
    main,
    notes_tools,
    read_dotenv,
    run_typed,
    save_new,
)

read_dotenv(__file__)
HERE = Path(__file__).resolve().parent
PAGES = 4  # read for one report. Each costs a call of the model.

BOSS = "You lead a research team. Give a new topic to research, and any change to revise."
PLANNER = "You plan research. Split the topic into three short questions for a web search."
READER = "You take notes. List every fact and figure of the page, briefly. Add nothing."
WRITER = (
    "Write a short report in Markdown, from the notes alone. Start with a title, and use every "
    "figure. After each fact, put its note's number, such as [1]. Do not list the references."
)


@dataclass
class Plan:
    questions: list[str]


def make_agent(llm, web=WEB_TOOLS, folder=HERE):
    sources = Path(folder, "sources")  # make this folder, and put your own documents in it
    tools = {**(notes_tools(sources) if sources.is_dir() else {}), **web}

    def ask(name, persona, request):
        result = Agent(llm, [], 3, name=name, system_prompt=persona).run(request)
        if result.answer is None:
            raise ToolError(result.error or result.status)
        return result.answer

    def notes_on(question, report, pages):
        """Code searches and reads. The model only takes notes, from one page at a time."""
        if "search_notes" in tools:
            found = call_tool("search_notes", {"query": question}, tools)
            for file in found.sources:
                own = [line for line in found.text.splitlines() if line.startswith(f"[{file}:")]
                yield from (f"- {line.partition('] ')[2]} {report.cite(file)}" for line in own)
        found, failure = call_tool("web_search", {"query": question}, tools), None
        for url in [each for each in found.sources if each not in report]:
            try:
                page = call_tool("read_page", {"url": url}, tools)
            except ToolError as error:  # many a page cannot be read, so try the next
                failure = error
                continue
            facts = ask("reader", READER, page.text).splitlines()
            yield from (f"{fact} {report.cite(url)}" for fact in facts if fact.strip())
            pages, failure = pages - 1, None
            if not pages:
                break
        if failure:
            raise failure

    def write(task, report, questions):
        notes, missing = [], []
        for question in questions:
            try:
                for note in notes_on(question, report, PAGES // len(questions)):
                    if note not in notes:
                        notes.append(note)
            except ToolError as error:
                missing.append(f"- {question} ({error})")
        if not (notes or report.text):
            raise ToolError("\n".join(["Nothing could be researched.", *missing]))
        draft = ask("writer", WRITER, "\n".join([task, "Notes:", *notes]))
        if missing:
            draft += "\n".join(["\n\n## Not researched in full\n", *missing])
        text = report.checked(draft)
        return ToolResult(text, files=[save_new(Path(folder, "report.md"), text)], is_answer=True)

    def research(topic: str) -> ToolResult:
        """Research a new topic, and write a report with references."""
        planner = Agent(llm, [], 3, name="planner", system_prompt=PLANNER)
        questions = run_typed(planner, topic, Plan).questions[:PAGES] or [topic]
        return write(f"Topic: {topic}", Report(), questions)

    def revise(change: str, look_up: str = "") -> ToolResult:
        """Change the report. If the change needs new facts, look_up is what to search for."""
        report = Report.latest()
        task = f"Revise this report, and keep its numbers such as [1]. The change: {change}"
        return write(f"{task}\n\n{report.text}\n", report, [look_up] if look_up else [])

    return Agent(llm, [research, revise], name="Research team", system_prompt=BOSS)


if __name__ == "__main__":
    main(make_agent, "Are electric buses worth it?")
