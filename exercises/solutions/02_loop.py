"""02. Write the whole loop: one solution / 自己写出整个循环：参考答案

Why is the loop a `for` with a limit, and not `while True`?
Nothing makes a model write Finish. It may repeat one call, or one mistake, for ever, and each round
costs money. Only the program can promise that the run ends.

这个循环为什么用带上限的 for，而不用 while True？
没有什么能保证模型一定会写出 Finish。它可能永远重复同一个调用或同一个错误，而每一轮都要花钱。只有
程序才能保证运行一定会结束。
"""

import inspect

from _kit import Model, Tools, real_or, say

from first_agent import (
    AGENT_SYSTEM_PROMPT,
    AGENT_SYSTEM_PROMPT_EN,
    SIMULATED_TOOLS,
    FakeLLM,
    parse_action,
    run_tool,
)


# >>> Write here / 在这里写
def tool_list(tools: Tools) -> str:
    lines = [f"- {name}{inspect.signature(tool)}: {tool.__doc__}" for name, tool in tools.items()]
    return "\n".join(lines)


def run_agent(llm: Model, tools: Tools, question: str, max_steps: int = 8) -> str | None:
    system_prompt = say(AGENT_SYSTEM_PROMPT_EN, AGENT_SYSTEM_PROMPT) + "\n\n" + tool_list(tools)
    prompt_history = [say("User request: ", "用户请求: ") + question]
    for _ in range(max_steps):
        reply = llm.generate("\n".join(prompt_history), system_prompt)
        step = parse_action(reply, tools)
        prompt_history.append(step.text)
        if step.answer is not None:
            return step.answer
        if step.problem:
            prompt_history.append(f"Observation: {step.problem}")
        for action in step.actions:
            result = run_tool(action.name, action.arguments, tools)
            prompt_history.append(f"Observation: {result}")
    return None


# <<< End / 到这里为止

if __name__ == "__main__":
    question = say("What should I see in Paris?", "巴黎有什么值得去的景点？")
    print(run_agent(real_or(FakeLLM()), SIMULATED_TOOLS, question))
