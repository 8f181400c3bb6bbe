"""14. Get a value, not a sentence / 要一个值，而不是一句话

When an agent is part of a program, the next line of code needs a number and not a paragraph.
Picking the number out of prose breaks as soon as the model words it differently. Hello-Agents gives
its travel assistant typed data in section 13.2.
Think about afterwards: the answer is a valid Reading. Does that make it true?

1. Write parse_reading. It turns JSON text into a Reading, and raises ValueError if the text is not
   an object with a city that is a str and a celsius that is an int.
2. Write read_weather. Run the agent on question + FORM, and parse its answer. If that fails, run it
   again on what was wrong. After three runs in all, or a run with no answer, return None.
You have then written what we call run_typed.

智能体成为程序的一部分之后，下一行代码要的是一个数，而不是一段话。从句子里抠数字，模型换个说法就失
灵了。《Hello-Agents》在 13.2 节为旅行助手定义了带类型的数据。
做完想一想：回答是一个合法的 Reading，就说明它是对的吗？

1. 写出 parse_reading，把 JSON 文本变成 Reading。文本必须是一个对象，city 是 str，celsius 是 int，
   否则抛出 ValueError。
2. 写出 read_weather：让智能体回答 question + FORM，再解析它的回答。解析失败，就把错在哪里告诉它，
   再运行一次。总共运行三次仍不成功，或者某一次没有回答，就返回 None。
写完之后你会发现，我们的 run_typed 做的就是这件事。

Watch / 运行:  python exercises/14_typed_answer.py
Check / 检查:  python scripts/check_exercises.py 14
Hints / 提示:  python scripts/check_exercises.py 14 --hint
"""

import json
from dataclasses import dataclass

from _kit import FormFiller, say, show

from first_agent import SIMULATED_TOOLS, Agent

FORM = say(" Answer in JSON: ", " 请用 JSON 回答：") + '{"city": "…", "celsius": 0}'


@dataclass
class Reading:
    city: str
    celsius: int


# >>> Write here / 在这里写
def parse_reading(text: str) -> Reading:
    return Reading("", 0)


def read_weather(agent: Agent, question: str) -> Reading | None:
    agent.run(question)
    return None


# <<< End / 到这里为止

if __name__ == "__main__":
    agent = Agent(FormFiller(), SIMULATED_TOOLS)
    show(agent)
    print(read_weather(agent, say("How warm is Tokyo?", "东京多少度？")))
