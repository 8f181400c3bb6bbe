"""14. Get a value, not a sentence: one solution / 要一个值，而不是一句话：参考答案

The answer is a valid Reading. Does that make it true?
No. The type shows that celsius is an int, and an invented 25 is an int too. Whether a tool gave
that figure is a separate question, which result.origins answers.

回答是一个合法的 Reading，就说明它是对的吗？
不能。类型只保证 celsius 是整数，而编出来的 25 也是整数。这个数是不是工具给的，是另一个问题，要看
result.origins。
"""

from dataclasses import dataclass

from _kit import FormFiller, say, show

from first_agent import SIMULATED_TOOLS, Agent, NoAnswer, run_typed


# >>> Write here / 在这里写
@dataclass
class Reading:
    city: str
    celsius: int


def read_weather(agent: Agent, question: str) -> Reading | None:
    try:
        return run_typed(agent, question, Reading)
    except NoAnswer:
        return None


# <<< End / 到这里为止

if __name__ == "__main__":
    agent = Agent(FormFiller(), SIMULATED_TOOLS)
    show(agent)
    print(read_weather(agent, say("How warm is Tokyo?", "东京多少度？")))
