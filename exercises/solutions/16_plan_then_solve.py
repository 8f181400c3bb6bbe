"""16. Plan, then solve: one solution / 先规划，再执行：参考答案

When is a plan made in advance worse than deciding step by step?
It is worse when a result decides what should come next. The plan was written before any tool ran,
so it carries on even if step one finds that the museum is shut. You then need to plan again, or to
use ReAct.

什么时候事先定好计划，反而不如走一步看一步？
当下一步该做什么取决于上一步的结果时。计划是在调用任何工具之前写好的，即使第一步就发现博物馆闭馆，
它也会照走不误。这时就得重新规划，或者改用 ReAct。
"""

import re

from _kit import Aloud, Model, Planner, Tools, real_or, say

from first_agent import SIMULATED_TOOLS, Agent

PLANNER = say(
    "Make a plan: split the task into short questions, as a numbered list. Do not answer them.",
    "请制定计划：把任务拆成几个简短的问题，写成带编号的列表。不要回答它们。",
)


def plan_and_solve(llm: Model, tools: Tools, task: str) -> str | None:
    # >>> Write here / 在这里写
    plan = llm.generate(task, PLANNER)
    agent, answer = Agent(llm, tools), None  # one agent, so its history has the earlier results
    for step in re.findall(r"^\s*\d+[.)、]\s*(.+)", plan, re.MULTILINE):
        answer = agent.run(step).answer
    return answer
    # <<< End / 到这里为止


if __name__ == "__main__":
    task = say("Find the warmest of Paris, Tokyo and London.", "巴黎、东京、伦敦，找出最暖和的。")
    llm = Aloud(real_or(Planner(PLANNER)), {PLANNER: say("Plan", "计划")})
    print(plan_and_solve(llm, SIMULATED_TOOLS, task))
