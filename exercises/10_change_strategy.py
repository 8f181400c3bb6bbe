"""10. Three rejections: change strategy / 被拒绝三次后改变策略

An agent that only reacts to the last message can repeat a failing approach for ever. Somebody has
to notice the pattern, and code does that more surely than a model. Hello-Agents raises repeated
rejections in its exercises for chapter 1.
Think about afterwards: why not write "change course after three rejections" in the prompt?

Left alone, the model offers one sight after another for ever. Counting is a job for code.
Count rejections in a row with is_rejection(message); any other message resets the count.
On the third, append NEW_STRATEGY to self.agent.prompt_history before the agent runs, and start
counting again.

只对最后一句话作出反应的智能体，会把行不通的办法一直用下去。总得有谁发现“这样不行”，而这件事代码比
模型可靠。《Hello-Agents》第一章的习题提到了连续被拒绝的情形。
做完想一想：为什么不直接在提示词里写“被拒绝三次就换个办法”？

如果不管它，模型会一个接一个地推荐下去。数数这件事应该交给代码。
用 is_rejection(message) 统计连续被拒绝的次数，其他消息会让计数归零。
到第三次时，在智能体运行之前把 NEW_STRATEGY 加进 self.agent.prompt_history，然后重新计数。

Watch / 运行:  python exercises/10_change_strategy.py
Check / 检查:  python scripts/check_exercises.py 10
Hints / 提示:  python scripts/check_exercises.py 10 --hint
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
