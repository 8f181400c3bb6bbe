"""运行方法：python test_agent.py。不需要真实模型，ScriptedLLM 是模拟的。

给真实模型打分：first-agent eval suite.jsonl --agent agent.py
"""

import sys
import unittest

from agent import make_agent
from tools import STOCK

from first_agent import ScriptedLLM


class AgentTest(unittest.TestCase):
    def test_the_model_is_told_the_stock(self):
        llm = ScriptedLLM('Action: stock(item="绿茶")', "Action: Finish[还剩 12 件。]")
        make_agent(llm).run("绿茶还剩多少？")
        self.assertIn("Observation: 12", llm.prompts[-1])

    def test_nothing_is_ordered_without_a_yes(self):
        llm = ScriptedLLM('Action: order(item="咖啡", count=5)', "Action: Finish[OK]")
        make_agent(llm).run("还有咖啡吗？")
        self.assertEqual(STOCK["咖啡"], 0)


if __name__ == "__main__":
    print("模型是模拟的，它的回复由测试事先写好。", file=sys.stderr)
    unittest.main()
