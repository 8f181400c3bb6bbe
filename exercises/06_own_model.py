"""06. Swap in your own model / 换上你自己的模型

Vendors change, and your loop should not have to. If an SDK's details leak into the loop, a new
model means a rewrite, and an outage may be read as the model's reply. Hello-Agents adds other
providers behind one interface in section 7.2.
Think about afterwards: what would happen if generate returned the error's text?

An agent needs one thing of a model: generate(prompt, system_prompt) -> str. Adapt this made-up
vendor's SDK, which works differently:
    sdk.chat(instructions="...", turns=[{"speaker": "human", "text": "..."}])
    -> {"output": [{"kind": "reasoning", "text": "..."}, {"kind": "reply", "text": "..."}, ...]}
Return all the "reply" pieces joined with nothing between, and no reasoning. If the SDK raises
VendorDown, raise ModelError with its message: an error must never pass as the model's words.

模型厂商可以换，循环不该跟着改。SDK 的细节一旦渗进循环，换个模型就得重写，服务故障还可能被当成模型
的回复。《Hello-Agents》在 7.2 节用统一的接口接入了其他厂商。
做完想一想：如果 generate 把错误信息当作返回值，会发生什么？

智能体对模型只有一个要求：generate(prompt, system_prompt) -> str。下面这家虚构厂商的 SDK
接口不一样，请为它写一个适配器：
    sdk.chat(instructions="...", turns=[{"speaker": "human", "text": "..."}])
    -> {"output": [{"kind": "reasoning", "text": "..."}, {"kind": "reply", "text": "..."}, ...]}
把所有 "reply" 片段直接拼起来返回，不要包含思考内容。SDK 抛出 VendorDown 时，
请带上它的消息抛出 ModelError：错误信息绝不能冒充模型说的话。

Watch / 运行:  python exercises/06_own_model.py
Check / 检查:  python scripts/check_exercises.py 06
Hints / 提示:  python scripts/check_exercises.py 06 --hint
"""

from _kit import VendorDown, VendorSDK, say, watch

from first_agent import SIMULATED_TOOLS, Agent, ModelError


class MyModel:
    def __init__(self, sdk: VendorSDK) -> None:
        self.sdk = sdk

    def generate(self, prompt: str, system_prompt: str) -> str:
        # >>> Write here / 在这里写
        return ""
        # <<< End / 到这里为止


if __name__ == "__main__":
    agent = Agent(MyModel(VendorSDK()), SIMULATED_TOOLS, max_steps=4)
    watch(agent, say("What should I see in London?", "伦敦有什么值得去的景点？"))
