"""03. The forgetful agent: one solution / 健忘的智能体：参考答案

Why does the result start with "Observation: "?
The history reaches the model as one string. The label is all that tells it which words came from a
tool, and which it wrote itself. The system prompt uses the same word.

结果前面为什么要加上 "Observation: "？
历史是拼成一个字符串交给模型的。哪些话来自工具，哪些是它自己写的，全靠这个标签来区分。系统提示词里
用的也是同一个词。
"""

from _kit import Observation, say, watch

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM


class ForgetfulAgent(Agent):
    def observe(self, observation: Observation) -> None:
        # >>> Write here / 在这里写
        self.prompt_history.append(f"Observation: {observation}")
        # <<< End / 到这里为止
        self.emit(observation)  # shows it on screen / 显示到屏幕上


if __name__ == "__main__":
    agent = ForgetfulAgent(FakeLLM(), SIMULATED_TOOLS, max_steps=4)
    watch(agent, say("How warm is Tokyo?", "东京多少度？"), show_prompt=True)
