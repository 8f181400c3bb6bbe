"""03. The forgetful agent / 健忘的智能体

What you see on the screen and what the model sees are two different things. If a result is printed
but never put into the prompt, the model asks for it again until the steps run out. Hello-Agents
sends each result back in the loop of section 1.3.3.
Think about afterwards: why does the result start with "Observation: "?

Run it first. The tool works and you can see its result, yet the model asks again and again.
Compare the prompts that it prints: what do you see that the model never does? Mend observe.

你在屏幕上看到的，和模型看到的，是两回事。结果如果只打印出来而没有放进提示词，模型就会反复去查，直
到步数用完。《Hello-Agents》1.3.3 节的循环会把每个结果都送回给模型。
做完想一想：结果前面为什么要加上 "Observation: "？

先运行一次。工具是正常的，结果也显示出来了，模型却一遍遍地重复查询。
比较每次打印出的提示词：有什么是你看得到、模型却看不到的？请修好 observe。

Watch / 运行:  python exercises/03_forgetful.py
Check / 检查:  python scripts/check_exercises.py 03
Hints / 提示:  python scripts/check_exercises.py 03 --hint
"""

from _kit import Observation, say, watch

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM


class ForgetfulAgent(Agent):
    def observe(self, observation: Observation) -> None:
        # >>> Write here / 在这里写
        # <<< End / 到这里为止
        self.emit(observation)  # shows it on screen / 显示到屏幕上


if __name__ == "__main__":
    agent = ForgetfulAgent(FakeLLM(), SIMULATED_TOOLS, max_steps=4)
    watch(agent, say("How warm is Tokyo?", "东京多少度？"), show_prompt=True)
