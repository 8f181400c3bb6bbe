"""Your agent. Run it with: python agent.py "How much tea is left?" """

from tools import TOOLS

from first_agent import Agent, check_answer, main


def make_agent(llm, approve=None):
    persona = "You look after a small shop."
    return Agent(llm, TOOLS, system_prompt=persona, approve=approve, review=check_answer)


if __name__ == "__main__":
    main(make_agent, "How much tea is left?")
