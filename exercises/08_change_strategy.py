"""08. Three rejections: change strategy / 被拒绝三次后改变策略

Left alone, the model offers one sight after another for ever. Counting is a job for code.
Count rejections in a row with is_rejection(message); any other message resets the count.
On the third, append NEW_STRATEGY to self.agent.prompt_history before the agent runs, and start
counting again.

如果不管它，模型会一个接一个地推荐下去。数数这件事应该交给代码。
用 is_rejection(message) 统计连续被拒绝的次数，其他消息会让计数归零。
到第三次时，在智能体运行之前把 NEW_STRATEGY 加进 self.agent.prompt_history，然后重新计数。

Watch / 运行:  python exercises/08_change_strategy.py
Check / 检查:  python scripts/check_exercises.py 08
Hints / 提示:  python scripts/check_exercises.py 08 --hint
"""

from _kit import NEW_STRATEGY, Suggester, is_rejection, say, show

from first_agent import Agent


class Guide:
    def __init__(self) -> None:
        self.agent = Agent(Suggester(), {})
        self.rejections = 0

    def talk(self, message: str) -> str | None:
        # >>> Write here / 在这里写
        # <<< End / 到这里为止
        return self.agent.run(message).answer


if __name__ == "__main__":
    guide = Guide()
    show(guide.agent)
    for message in [say("Suggest a sight.", "推荐一个景点。"), *[say("No.", "不要。")] * 3]:
        guide.talk(message)
