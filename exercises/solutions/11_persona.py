"""11. Change the prompt, and measure it: one solution / 修改提示词，并测量效果：参考答案"""

from _kit import Mimic, Tools, before_and_after

from first_agent import Agent

# >>> Write here / 在这里写
PERSONA = "You are Compass. You are a guide who always gives the figures."
EXAMPLES = [
    ("User request: Thanks!", "Thought: No tool is needed.\nAction: Finish[You are welcome.]"),
    (
        "User request: Is Bath cold?\n"
        'Action: get_weather(city="Bath")\n'
        "Observation: Bath now: 7°C, Fog.",
        "Thought: I can answer.\nAction: Finish[It is 7°C and foggy in Bath.]",
    ),
]
# <<< End / 到这里为止


def make_agent(tools: Tools) -> Agent:
    return Agent(Mimic(), tools, system_prompt=PERSONA, examples=lambda _: EXAMPLES)


if __name__ == "__main__":
    before_and_after(make_agent)
