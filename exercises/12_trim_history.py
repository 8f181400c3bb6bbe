"""12. Trim the history / 裁剪历史

A model reads only so much text, and the history grows at every step. If you do not choose what to
drop, the server refuses the request, or silently cuts off its start. Hello-Agents treats this in
sections 9.2.3 and 9.3.
Think about afterwards: why must an Observation go when its Action goes?

Write trim so that "\\n".join(result) has at most `limit` characters. Drop entries oldest first,
and no more than you must. Never drop the latest request (see is_request). An Observation goes
with the entry before it: keep both or neither. The starter simply keeps the newest entries:
run it to see what the model then loses.

模型一次能读的文字有限，历史却每一步都在变长。你不决定丢掉什么，服务端就会拒绝请求，或者悄悄截掉开
头。《Hello-Agents》在 9.2.3 节和 9.3 节讨论了这个问题。
做完想一想：丢掉一个 Action 时，为什么必须连它的 Observation 一起丢？

写出 trim，使 "\\n".join(结果) 不超过 limit 个字符。从最早的条目开始丢弃，够用就停。
最新的那条请求（用 is_request 判断）永远不能丢。Observation 和它前面的条目是一体的：
要么都留，要么都丢。现在的代码只保留最新的几条，运行一下，看看模型因此丢了什么。

Watch / 运行:  python exercises/12_trim_history.py
Check / 检查:  python scripts/check_exercises.py 12
Hints / 提示:  python scripts/check_exercises.py 12 --hint
"""

from _kit import is_request, say, watch

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM


def trim(history: list[str], limit: int) -> list[str]:
    # >>> Write here / 在这里写
    while len("\n".join(history)) > limit:
        history = history[1:]
    return history
    # <<< End / 到这里为止


if __name__ == "__main__":
    limit = int(say("370", "219"))
    agent = Agent(FakeLLM(), SIMULATED_TOOLS, budget=lambda history, _: trim(history, limit))
    watch(agent, say("What should I see in Paris?", "巴黎有什么值得去的景点？"))
