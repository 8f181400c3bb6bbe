"""你的智能体。运行方法：python agent.py "绿茶还剩多少？" """

import os
import sys
from pathlib import Path

from tools import TOOLS

from first_agent import Agent, FakeLLM, OpenAICompatibleClient, check_answer, events


def make_agent(llm, approve=None):
    persona = "你负责照看一家小店。"
    return Agent(llm, TOOLS, system_prompt=persona, approve=approve, review=check_answer)


def ask_me(action):
    return input(f"{action.warning}\n允许 {action} 吗？[y/N] ".lstrip()).strip().lower() == "y"


def show(event):
    if isinstance(event, events.Step):
        print(event.text)
    elif isinstance(event, events.Observation):
        print(f"Observation: {event}")


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")
    os.chdir(Path(__file__).resolve().parent)  # 从这里读取 .env
    try:
        llm, question = OpenAICompatibleClient.from_env(), "绿茶还剩多少？"
    except ValueError as error:
        print(f"{error}\n在此之前使用模拟模型，它只会照着你写出的调用去做。\n")
        llm, question = FakeLLM(), 'stock(item="绿茶")'
    agent = make_agent(llm, ask_me)
    agent.listeners.append(show)
    result = agent.run(" ".join(sys.argv[1:]) or question)
    print(result.answer or result.error or result.status)
