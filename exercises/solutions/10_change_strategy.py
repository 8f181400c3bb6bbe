"""10. Three rejections: change strategy: one solution / 被拒绝三次后改变策略：参考答案

Why not write "change course after three rejections" in the prompt?
The model would have to count across a long history, and it would sometimes miscount. Code counts
right every time and can be tested. The model is left with what it does well, which is wording the
question.

为什么不直接在提示词里写“被拒绝三次就换个办法”？
那样模型就得在很长的历史里自己数数，难免数错。代码每次都数得对，还可以测试。留给模型的是它擅长的
事：把问题问得得体。
"""

from _kit import NEW_STRATEGY, Suggester, is_rejection, say, show

from first_agent import Agent


class Guide:
    def __init__(self) -> None:
        self.agent = Agent(Suggester(), {})
        self.rejections = 0

    def talk(self, message: str) -> str | None:
        # >>> Write here / 在这里写
        self.rejections = self.rejections + 1 if is_rejection(message) else 0
        if self.rejections == 3:
            self.agent.prompt_history.append(NEW_STRATEGY)
            self.rejections = 0
        # <<< End / 到这里为止
        return self.agent.run(message).answer


if __name__ == "__main__":
    guide = Guide()
    show(guide.agent)
    for message in [say("Suggest a sight.", "推荐一个景点。"), *[say("No.", "不要。")] * 3]:
        guide.talk(message)
