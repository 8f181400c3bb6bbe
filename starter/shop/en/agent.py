"""Your agent. Run it with: python agent.py "How much tea is left?" """

import os
import sys
from pathlib import Path

from tools import TOOLS

from first_agent import Agent, FakeLLM, OpenAICompatibleClient, check_answer, events


def make_agent(llm, approve=None):
    persona = "You look after a small shop."
    return Agent(llm, TOOLS, system_prompt=persona, approve=approve, review=check_answer)


def ask_me(action):
    return input(f"{action.warning}\nAllow {action}? [y/N] ".lstrip()).strip().lower() == "y"


def show(event):
    if isinstance(event, events.Step):
        print(event.text)
    elif isinstance(event, events.Observation):
        print(f"Observation: {event}")


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")
    os.chdir(Path(__file__).resolve().parent)  # .env is read from here
    try:
        llm, question = OpenAICompatibleClient.from_env(), "How much tea is left?"
    except ValueError as error:
        print(f"{error}\nUntil then the model is simulated, and makes only a spelt-out call.\n")
        llm, question = FakeLLM(), 'stock(item="tea")'
    agent = make_agent(llm, ask_me)
    agent.listeners.append(show)
    result = agent.run(" ".join(sys.argv[1:]) or question)
    print(result.answer or result.error or result.status)
