"""14. Get a value, not a sentence / 要一个值，而不是一句话

When an agent is part of a program, the next line of code needs a number and not a paragraph.
Picking the number out of prose breaks as soon as the model words it differently. Hello-Agents gives
its travel assistant typed data in section 13.2.
Think about afterwards: the answer is a valid Reading. Does that make it true?

A program cannot compare sentences. Give Reading two fields, city (a str) and celsius (an int), and
make read_weather return a Reading by calling run_typed(agent, question, Reading). If that raises
NoAnswer, return None. Watch the model's first answer being sent back.

智能体成为程序的一部分之后，下一行代码要的是一个数，而不是一段话。从句子里抠数字，模型换个说法就失
灵了。《Hello-Agents》在 13.2 节为旅行助手定义了带类型的数据。
做完想一想：回答是一个合法的 Reading，就说明它是对的吗？

程序没法比较句子。请给 Reading 加上两个字段：city（str）和 celsius（int），再让 read_weather 调用
run_typed(agent, question, Reading) 并返回一个 Reading。如果它抛出 NoAnswer，就返回 None。
运行时留意模型的第一次回答是怎样被退回的。

Watch / 运行:  python exercises/14_typed_answer.py
Check / 检查:  python scripts/check_exercises.py 14
Hints / 提示:  python scripts/check_exercises.py 14 --hint
"""

from dataclasses import dataclass

from _kit import FormFiller, say, show

from first_agent import SIMULATED_TOOLS, Agent, NoAnswer, run_typed


# >>> Write here / 在这里写
@dataclass
class Reading:
    pass


def read_weather(agent: Agent, question: str) -> Reading | None:
    agent.run(question)
    return None


# <<< End / 到这里为止

if __name__ == "__main__":
    agent = Agent(FormFiller(), SIMULATED_TOOLS)
    show(agent)
    print(read_weather(agent, say("How warm is Tokyo?", "东京多少度？")))
