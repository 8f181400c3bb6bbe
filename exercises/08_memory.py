"""08. Remember the traveller / 记住旅行者的偏好

A model learns nothing from a conversation. What looks like memory is text that a program saved, and
put into a later prompt. Without that, the user must repeat everything each time. Hello-Agents
raises this in its exercises for chapter 1, and builds a memory in section 8.2.
Think about afterwards: why keep a few facts, and not send every old conversation?

Each new_agent() starts with an empty history, so what the traveller said before is gone.
The model already calls remember(topic, value) for "likes" and "budget". Make that store the fact,
and make briefing() return one "topic: value" line for each. A newer value replaces the older.

模型不会从对话里学到任何东西。所谓记忆，不过是程序把文字存下来，再放进以后的提示词。没有这一步，用
户每次都得从头说起。《Hello-Agents》第一章的习题提出了这个问题，8.2 节实现了记忆系统。
做完想一想：为什么只存几条事实，而不把以前的对话全都发过去？

每次 new_agent() 都从空的历史开始，旅行者以前说过的话就丢了。
模型已经会为“喜欢”和“预算”调用 remember(topic, value)。请让它真的把内容存下来，
并让 briefing() 为每一项返回一行 "topic: value"。新的值要替换旧的值。

Watch / 运行:  python exercises/08_memory.py
Check / 检查:  python scripts/check_exercises.py 08
Hints / 提示:  python scripts/check_exercises.py 08 --hint
"""

from _kit import Concierge, say, watch

from first_agent import Agent


class Traveller:
    def __init__(self) -> None:
        self.facts: dict[str, str] = {}

    # >>> Write here / 在这里写
    def remember(self, topic: str, value: str) -> str:
        """Keep one fact about the traveller. / 记下旅行者的一项情况。"""
        return say("Noted.", "已记下。")

    def briefing(self) -> str:
        return ""

    # <<< End / 到这里为止

    def new_agent(self) -> Agent:
        role = say("You are a travel guide. About this traveller:", "你是导游。这位旅行者的情况：")
        persona = f"{role}\n{self.briefing()}"
        return Agent(Concierge(), {"remember": self.remember}, system_prompt=persona)


if __name__ == "__main__":
    traveller = Traveller()
    watch(traveller.new_agent(), say("I like art. My budget is 60.", "我喜欢艺术，预算是 60。"))
    watch(traveller.new_agent(), say("Where should I go?", "我该去哪里？"))
