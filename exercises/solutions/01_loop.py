"""01. Write the whole loop: one solution / 自己写出整个循环：参考答案"""

from _kit import Model, Tools, say

from first_agent import AGENT_SYSTEM_PROMPT, SIMULATED_TOOLS, FakeLLM, parse_action, run_tool


def run_agent(llm: Model, tools: Tools, question: str, max_steps: int = 8) -> str | None:
    tool_list = "\n".join(f"- {name}(...): {tool.__doc__}" for name, tool in tools.items())
    system_prompt = f"{AGENT_SYSTEM_PROMPT}\n\n{tool_list}"
    # >>> Write here / 在这里写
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
    print(run_agent(FakeLLM(), SIMULATED_TOOLS, question))
