"""17. Reflect, and know when to stop: one solution / 反思，并且知道何时停下：参考答案

Which faults will a critic miss if it is the same model as the writer?
It misses what the model believes. A wrong date that it wrote will look right to it again.
Reflection helps most when the critic has something new to go on, such as a test's result or a
source.

点评者和作者是同一个模型时，哪些错误它发现不了？
模型自己信以为真的那些。它写错的日期，再看一遍还是觉得对。点评者手里有新的依据，比如测试结果或原始
资料时，反思才最有用。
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
    draft = llm.generate(task, WRITER)
    for _ in range(max_rounds):
        criticism = llm.generate(f"{task}\n\n{draft}", CRITIC)
        if criticism.strip() == "APPROVED":
            break
        before, draft = draft, llm.generate(f"{task}\n\n{draft}\n\n{criticism}", WRITER)
        if draft == before:
            break
    return draft
    # <<< End / 到这里为止


if __name__ == "__main__":
    task = say(
        "Write a notice that mentions [Friday], [room 12] and [a pencil].",
        "写一则通知，要提到[周五]、[12 号教室]和[带铅笔]。",
    )
    roles = {WRITER: say("Draft", "稿子"), CRITIC: say("Criticism", "点评")}
    print(reflect(Aloud(real_or(Editor(CRITIC)), roles), task))
