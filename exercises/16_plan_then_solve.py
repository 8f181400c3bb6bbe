"""16. Plan, then solve / 先规划，再执行

An agent that looks only one step ahead can forget part of a long task, and finish early. A plan
turns one hard request into several easy ones. Hello-Agents treats Plan-and-Solve in chapter 4.
Think about afterwards: when is a plan made in advance worse than deciding step by step?

A ReAct agent decides one step at a time, and a small one loses its way in a long task. So ask for a
plan first: llm.generate(task, PLANNER) gives a numbered list, with chatter around it. Pick out the
steps, which may start "1." or "1)" or "1、". Have an Agent(llm, tools) do each in order, and return
the answer to the last. A later step needs the earlier results: see that it gets them.

只看眼前一步的智能体，做长任务时容易漏掉一部分就草草收尾。有了计划，一个难题就变成了几个简单的问
题。《Hello-Agents》在第四章介绍了 Plan-and-Solve。
做完想一想：什么时候事先定好计划，反而不如走一步看一步？

ReAct 智能体走一步看一步，任务一长，小模型就容易迷路。不妨先让它列出计划：
llm.generate(task, PLANNER) 会返回一个带编号的列表，前后夹着几句闲话。请把各个步骤挑出来，
编号可能写成 "1."、"1)" 或 "1、"。再让 Agent(llm, tools) 按顺序逐步执行，返回最后一步的回答。
后面的步骤要用到前面的结果，别让它们丢了。

Watch / 运行:  python exercises/16_plan_then_solve.py
Real / 真模型: python exercises/16_plan_then_solve.py --real
Check / 检查:  python scripts/check_exercises.py 16
Hints / 提示:  python scripts/check_exercises.py 16 --hint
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
    return Agent(llm, tools).run(task).answer
    # <<< End / 到这里为止


if __name__ == "__main__":
    task = say("Find the warmest of Paris, Tokyo and London.", "巴黎、东京、伦敦，找出最暖和的。")
    llm = Aloud(real_or(Planner(PLANNER)), {PLANNER: say("Plan", "计划")})
    print(plan_and_solve(llm, SIMULATED_TOOLS, task))
