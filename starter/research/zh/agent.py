"""一个研究团队。运行方法：python agent.py "电动公交车值得买吗？" """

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

BOSS = "你带领一个研究团队。新的主题交给 research，对已有报告的修改交给 revise。"
PLANNER = "你负责规划研究。请把主题拆成三个适合上网搜索的简短问题。"
READER = "你负责做笔记。请简要列出这个网页里的每一个事实和数字，不要添加任何内容。"
WRITER = (
    "只根据笔记，用 Markdown 写一份简短的报告。先写标题，笔记里的数字都要用上。"
    "每个事实后面标上所在笔记的编号，例如 [1]。不要列出参考资料。"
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
            raise ToolError("\n".join(["所有问题都没能研究。", *missing]))
        draft = ask("writer", WRITER, "\n".join([task, "笔记：", *notes]))
        if missing:
            draft += "\n".join(["\n\n## 没能研究完的问题\n", *missing])
        text = report.checked(draft)
        return ToolResult(text, files=[save_new(Path(folder, "report.md"), text)], is_answer=True)

    def research(topic: str) -> ToolResult:
        """研究一个新的主题，写出带参考资料的报告。"""
        planner = Agent(llm, [], 3, name="planner", system_prompt=PLANNER)
        questions = run_typed(planner, topic, Plan).questions[:PAGES] or [topic]
        return write(f"主题：{topic}", Report(), questions)

    def revise(change: str, look_up: str = "") -> ToolResult:
        """修改已有的报告。如果需要新的资料，look_up 是要搜索的问题。"""
        report = Report.latest()
        task = f"请修改下面的报告，保留 [1] 这样的编号。修改要求：{change}"
        return write(f"{task}\n\n{report.text}\n", report, [look_up] if look_up else [])

    return Agent(llm, [research, revise], name="研究团队", system_prompt=BOSS)


if __name__ == "__main__":
    main(make_agent, "电动公交车值得买吗？")
