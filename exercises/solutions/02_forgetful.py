"""02. The forgetful agent: one solution / 健忘的智能体：参考答案"""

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
