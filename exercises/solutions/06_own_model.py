"""06. Swap in your own model: one solution / 换上你自己的模型：参考答案

What would happen if generate returned the error's text?
The loop would take it for the model's words. It would ask a server that is down to mend its format,
or hand "service unavailable" to the user as the answer. An exception keeps the two apart.

如果 generate 把错误信息当作返回值，会发生什么？
循环会把它当成模型说的话：要么让一个已经宕机的服务去改正格式，要么把“服务不可用”当作回答交给用户。
抛出异常，两者才不会混淆。
"""

from _kit import VendorDown, VendorSDK, say, watch

from first_agent import SIMULATED_TOOLS, Agent, ModelError


class MyModel:
    def __init__(self, sdk: VendorSDK) -> None:
        self.sdk = sdk

    def generate(self, prompt: str, system_prompt: str) -> str:
        # >>> Write here / 在这里写
        turns = [{"speaker": "human", "text": prompt}]
        try:
            response = self.sdk.chat(instructions=system_prompt, turns=turns)
        except VendorDown as error:
            raise ModelError(str(error)) from error
        return "".join(part["text"] for part in response["output"] if part["kind"] == "reply")
        # <<< End / 到这里为止


if __name__ == "__main__":
    agent = Agent(MyModel(VendorSDK()), SIMULATED_TOOLS, max_steps=4)
    watch(agent, say("What should I see in London?", "伦敦有什么值得去的景点？"))
