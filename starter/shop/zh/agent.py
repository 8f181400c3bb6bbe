"""你的智能体。运行方法：python agent.py "绿茶还剩多少？" """

from tools import TOOLS

from first_agent import Agent, check_answer, main


def make_agent(llm, approve=None):
    persona = "你负责照看一家小店。"
    return Agent(llm, TOOLS, system_prompt=persona, approve=approve, review=check_answer)


if __name__ == "__main__":
    main(make_agent, "绿茶还剩多少？")
