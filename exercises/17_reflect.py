"""17. Reflect, and know when to stop / 反思，并且知道何时停下

A model often sees a fault in a draft more easily than it avoids one. But a critic can always find
something more, so without a rule for stopping the two go on spending tokens. Hello-Agents treats
Reflection in chapter 4.
Think about afterwards: which faults will a critic miss if it is the same model as the writer?

llm.generate(task, WRITER) gives a draft. Show the task and the draft to CRITIC. Then show the task,
the draft and the criticism to WRITER, for a better one. Return the latest draft as soon as:
- the critic's whole reply is APPROVED ("Not APPROVED" is no approval);
- a revision is the same as the draft before it, so that more rounds would only cost more;
- or there have been max_rounds revisions.

让模型挑毛病，往往比让它一次写对容易。可是毛病总也挑不完，不规定何时停下，写的和评的就会一直耗费
token。《Hello-Agents》在第四章介绍了 Reflection。
做完想一想：点评者和作者是同一个模型时，哪些错误它发现不了？

llm.generate(task, WRITER) 写出初稿。把任务和稿子交给 CRITIC 点评，再把任务、稿子和点评一起交给
WRITER 修改。出现下面任何一种情况，就返回最新的稿子：
- 点评的全文就是 APPROVED（“还不能 APPROVED”不算通过）；
- 修改后的稿子和上一稿相同，再改下去只是浪费 token；
- 已经修改了 max_rounds 次。

Watch / 运行:  python exercises/17_reflect.py
Real / 真模型: python exercises/17_reflect.py --real
Check / 检查:  python scripts/check_exercises.py 17
Hints / 提示:  python scripts/check_exercises.py 17 --hint
"""

from _kit import Aloud, Editor, Model, real_or, say

WRITER = say(
    "Write the text that the task asks for, and nothing else. Heed any criticism.",
    "只写出任务要求的文字。如果附有点评，请照着修改。",
)
CRITIC = say(
    "Name one thing that the draft lacks. If it meets the task, reply only APPROVED.",
    "指出稿子缺少的一样东西。如果它已经符合任务要求，只回复 APPROVED。",
)


def reflect(llm: Model, task: str, max_rounds: int = 3) -> str:
    # >>> Write here / 在这里写
    return llm.generate(task, WRITER)
    # <<< End / 到这里为止


if __name__ == "__main__":
    task = say(
        "Write a notice that mentions [Friday], [room 12] and [a pencil].",
        "写一则通知，要提到[周五]、[12 号教室]和[带铅笔]。",
    )
    roles = {WRITER: say("Draft", "稿子"), CRITIC: say("Criticism", "点评")}
    print(reflect(Aloud(real_or(Editor(CRITIC)), roles), task))
