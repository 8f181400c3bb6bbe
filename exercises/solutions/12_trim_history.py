"""12. Trim the history: one solution / 裁剪历史：参考答案

Why must an Observation go when its Action goes?
"Observation: 12 left" means nothing without the call that says what was counted. Left alone, it
seems to answer whatever stands before it, and the model draws a wrong conclusion from a true
result.

丢掉一个 Action 时，为什么必须连它的 Observation 一起丢？
离开了对应的调用，“Observation: 还剩 12 张”就不知道说的是什么。它会显得像在回答前面的另一条内容，
于是结果虽然是真的，模型的结论却是错的。
"""

from _kit import is_request, say, watch

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM


def trim(history: list[str], limit: int) -> list[str]:
    # >>> Write here / 在这里写
    request = max(at for at, entry in enumerate(history) if is_request(entry))
    size = len("\n".join(history))
    kept, dropping = [], False
    for at, entry in enumerate(history):
        if not entry.startswith("Observation:"):  # an Observation shares the fate of its step
            dropping = size > limit and at != request
        if dropping:
            size -= len(entry) + 1
        else:
            kept.append(entry)
    return kept
    # <<< End / 到这里为止


if __name__ == "__main__":
    limit = int(say("370", "219"))
    agent = Agent(FakeLLM(), SIMULATED_TOOLS, budget=lambda history, _: trim(history, limit))
    watch(agent, say("What should I see in Paris?", "巴黎有什么值得去的景点？"))
