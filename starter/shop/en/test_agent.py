"""Run it with: python test_agent.py. It needs no model: ScriptedLLM is a simulated one.

To score your real model: first-agent eval suite.jsonl --agent agent.py
"""

import unittest

from agent import make_agent
from tools import STOCK

from first_agent import ScriptedLLM


class AgentTest(unittest.TestCase):
    def test_the_model_is_told_the_stock(self):
        llm = ScriptedLLM('Action: stock(item="tea")', "Action: Finish[There are 12.]")
        make_agent(llm).run("How much tea is left?")
        self.assertIn("Observation: 12", llm.prompts[-1])

    def test_nothing_is_ordered_without_a_yes(self):
        llm = ScriptedLLM('Action: order(item="coffee", count=5)', "Action: Finish[OK]")
        make_agent(llm).run("Is there any coffee?")
        self.assertEqual(STOCK["coffee"], 0)


if __name__ == "__main__":
    print("The model is simulated: these tests give it its replies.")
    unittest.main()
