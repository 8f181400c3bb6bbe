"""运行方法：python test_agent.py。不需要密钥：模型和网络都是模拟的。"""

import sys
import tempfile
import unittest
from pathlib import Path

from agent import make_agent

from first_agent import SIMULATED_WEB_TOOLS, ScriptedLLM

PAGE = "https://transit.example/electric-buses"


class TeamTest(unittest.TestCase):
    def test_the_report_cites_the_page_that_was_read(self):
        llm = ScriptedLLM(
            'Action: research(topic="电动公交车")',  # 负责人
            '{"questions": ["有多少辆电动公交车？"]}',  # 规划员
            'Action: web_search(query="电动公交车")',  # 研究员
            f'Action: read_page(url="{PAGE}")',
            "Action: Finish[共有 120 辆。]",
            "# 公交车\n\n共有 120 辆 [1]。它们都是红色的 [2]。",  # 撰稿人
        )
        with tempfile.TemporaryDirectory() as folder:
            result = make_agent(llm, SIMULATED_WEB_TOOLS, folder).run("研究一下电动公交车。")
            self.assertIn(f"1. {PAGE}", Path(folder, "report.md").read_text(encoding="utf-8"))
        self.assertIn("[没有出处]", result.answer)
        self.assertEqual(result.origins["120"].source, PAGE)


if __name__ == "__main__":
    print("模型和网络都是模拟的，模型的回复由测试事先写好。", file=sys.stderr)
    unittest.main()
