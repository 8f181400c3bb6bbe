"""08. Remember the traveller: one solution / 记住旅行者的偏好：参考答案

Why keep a few facts, and not send every old conversation?
Old conversations grow without end, are paid for at every step, and hold things that are no longer
true. A table of facts stays short, and a new budget replaces the old one.

为什么只存几条事实，而不把以前的对话全都发过去？
旧对话会无限增长，每一步都要为它付费，里面还夹着已经过时的话。事实表始终很短，新的预算会直接替换旧
的。
"""

from _kit import Concierge, say, watch

from first_agent import Agent


class Traveller:
    def __init__(self) -> None:
        self.facts: dict[str, str] = {}

    # >>> Write here / 在这里写
    def remember(self, topic: str, value: str) -> str:
        """Keep one fact about the traveller. / 记下旅行者的一项情况。"""
        self.facts[topic] = value
        return say("Noted.", "已记下。")

    def briefing(self) -> str:
        return "\n".join(f"{topic}: {value}" for topic, value in self.facts.items())

    # <<< End / 到这里为止

    def new_agent(self) -> Agent:
        role = say("You are a travel guide. About this traveller:", "你是导游。这位旅行者的情况：")
        persona = f"{role}\n{self.briefing()}"
        return Agent(Concierge(), {"remember": self.remember}, system_prompt=persona)


if __name__ == "__main__":
    traveller = Traveller()
    watch(traveller.new_agent(), say("I like art. My budget is 60.", "我喜欢艺术，预算是 60。"))
    watch(traveller.new_agent(), say("Where should I go?", "我该去哪里？"))
