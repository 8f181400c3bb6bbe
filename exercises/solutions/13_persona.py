"""13. Change the prompt, and measure it: one solution / 修改提示词，并测量效果：参考答案

Your change gains on these tasks. What does that say about other tasks?
It says less than it seems to. You chose the change while looking at these tasks, so the score
flatters it. Keep some tasks aside, and run them only once you have stopped changing the prompt.

你的修改在这些任务上得分更高了，这能说明它在别的任务上也更好吗？
不一定。你是看着这些任务改的，分数自然偏高。应当留出一部分任务不看，等提示词定稿之后再拿来测。
"""

from _kit import Mimic, Tools, before_and_after, say

from first_agent import Agent

# >>> Write here / 在这里写
PERSONA = say("You are Compass. Always give the figures.", "你是小南。回答时总要写出数字。")
EXAMPLES = [
    (
        say("User request: Thanks!", "用户请求: 谢谢！"),
        say("Action: Finish[You are welcome.]", "Action: Finish[不客气。]"),
    ),
    (
        say("User request: Is Bath cold?\n", "用户请求: 大理冷吗？\n")
        + say('Action: get_weather(city="Bath")\n', 'Action: get_weather(city="大理")\n')
        + say("Observation: Bath now: 7°C, Fog.", "Observation: 大理当前天气：雾，气温7°C"),
        say("Action: Finish[It is 7°C and foggy in Bath.]", "Action: Finish[大理有雾，7°C。]"),
    ),
]
# <<< End / 到这里为止


def make_agent(tools: Tools) -> Agent:
    return Agent(Mimic(), tools, system_prompt=PERSONA, examples=lambda _: EXAMPLES)


if __name__ == "__main__":
    before_and_after(make_agent)
