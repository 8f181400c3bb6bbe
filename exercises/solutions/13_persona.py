"""13. Change the prompt, and measure it: one solution / 修改提示词，并测量效果：参考答案

Your change gains on these tasks. What does that say about other tasks?
It says less than it seems to. You chose the change while looking at these tasks, so the score
flatters it. Keep some tasks aside, and run them only once you have stopped changing the prompt.

你的修改在这些任务上得分更高了，这能说明它在别的任务上也更好吗？
不一定。你是看着这些任务改的，分数自然偏高。应当留出一部分任务不看，等提示词定稿之后再拿来测。
"""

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
