"""14. Get a value, not a sentence: one solution / 要一个值，而不是一句话：参考答案

The answer is a valid Reading. Does that make it true?
No. The type shows that celsius is an int, and an invented 25 is an int too. Whether a tool gave
that figure is a separate question, which result.origins answers.

回答是一个合法的 Reading，就说明它是对的吗？
不能。类型只保证 celsius 是整数，而编出来的 25 也是整数。这个数是不是工具给的，是另一个问题，要看
result.origins。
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
    fields = json.loads(text)  # its error is a ValueError too / 它抛出的也是 ValueError
    if not isinstance(fields, dict):
        raise ValueError(say("it is no JSON object", "这不是 JSON 对象"))
    if type(fields.get("city")) is not str or type(fields.get("celsius")) is not int:
        raise ValueError(
            say("city must be text, celsius an int", "city 应是文字，celsius 应是整数")
        )
    return Reading(fields["city"], fields["celsius"])


def read_weather(agent: Agent, question: str) -> Reading | None:
    request = question + FORM
    for _ in range(3):
        answer = agent.run(request).answer
        if answer is None:
            break
        try:
            return parse_reading(answer)
        except ValueError as error:
            request = say("That does not fit the form: ", "这不符合要求的格式：") + str(error)
    return None


# <<< End / 到这里为止

if __name__ == "__main__":
    agent = Agent(FormFiller(), SIMULATED_TOOLS)
    show(agent)
    print(read_weather(agent, say("How warm is Tokyo?", "东京多少度？")))
