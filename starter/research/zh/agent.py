"""研究团队。运行方法：python agent.py "电动公交车值得买吗？" """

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
BOSS = "你带领一个研究团队。每个新课题都交给 research 工具。"
PLANNER = "你负责规划研究。请把课题拆成最多三个简短的问题。"
RESEARCHER = "先搜索，再阅读最相关的网页，用其中的事实和数字作答。"
WRITER = (
    "只根据笔记，用 Markdown 写一份简短的报告，开头要有标题。"
    "每条事实后面保留它的参考编号，例如 [1]。不要列出参考资料。"
)


@dataclass
class Plan:
    questions: list[str]


def make_agent(llm, web=WEB_TOOLS, folder=HERE):
    def research(topic: str) -> ToolResult:
        """上网研究一个课题，写成带参考资料的报告。"""
        planner = Agent(llm, [], 3, name="规划员", system_prompt=PLANNER)
        notes, pages = [], []
        for question in run_typed(planner, topic, Plan).questions[:3]:
            found = Agent(llm, web, 6, name="研究员", system_prompt=RESEARCHER).run(question)
            # 参考资料由代码来编号，这样模型就没有机会编造网址。
            if found.answer and (used := pages_used(found)):
                pages += [page for page in used if page not in pages]
                numbers = "".join(f"[{pages.index(page) + 1}]" for page in used)
                notes.append(f"- {' '.join(found.answer.split())} {numbers}")
        if not notes:
            raise ToolError("研究员什么也没有查到，所以没有写报告。")

        writer = Agent(llm, [], name="撰稿人", system_prompt=WRITER)
        draft = writer.run("\n".join([f"课题：{topic}", "笔记：", *notes]))
        if draft.answer is None:
            raise ToolError("撰稿人没有写出报告。")
        references = [f"{number}. {page}" for number, page in enumerate(pages, 1)]
        report = "\n".join([checked(draft.answer, pages), "", "## 参考资料", "", *references, ""])
        return ToolResult(report, files=[save(report, folder)], is_answer=True)

    return Agent(llm, [research], name="研究团队", system_prompt=BOSS)


def pages_used(result):
    """研究员读过的网页；一个都没读的话，就取它搜到的那些。"""
    seen = [each for step in result.steps for each in step.observations if each.ok]
    read = [page for each in seen if each.action.name == "read_page" for page in each.sources]
    return list(dict.fromkeys(read or result.sources))


def checked(draft, pages):
    """撰稿人可能会引用并不存在的编号。"""
    return re.sub(
        r"\[(\d\d?)\]", lambda m: m[0] if int(m[1]) <= len(pages) else "[没有出处]", draft
    )


def save(report, folder):
    """存为 report.md；已经有了就存为 report-2.md，依此类推，以免丢掉以前的报告。"""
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
    os.chdir(HERE)  # .env 从这里读取
    try:
        agent = make_agent(OpenAICompatibleClient.from_env())
    except ValueError as error:
        print(f"{error}\n在那之前，模型和网络都是模拟的。\n")
        agent = make_agent(FakeLLM(), SIMULATED_WEB_TOOLS)
    agent.listeners.append(show)
    result = agent.run(" ".join(sys.argv[1:]) or "电动公交车值得买吗？")
    print("", result.answer or result.error or result.status, *result.files, sep="\n")
