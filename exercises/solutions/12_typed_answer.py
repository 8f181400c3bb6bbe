"""12. Get a value, not a sentence: one solution / 要一个值，而不是一句话：参考答案"""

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
