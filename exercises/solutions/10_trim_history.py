"""10. Trim the history: one solution / 裁剪历史：参考答案"""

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
