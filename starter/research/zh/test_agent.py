"""运行方法：python test_agent.py。不需要密钥，模型和网页都是模拟的。"""

import tempfile
import unittest
from pathlib import Path

from agent import make_agent

from first_agent import SIMULATED_WEB_TOOLS, ScriptedLLM

PAGE = "https://transit.example/electric-buses"


class TeamTest(unittest.TestCase):
    def test_the_report_cites_the_page_that_was_read(self):
        llm = ScriptedLLM(
            'Action: research(topic="电动公交车")',  # the boss
            '{"questions": ["数量和乘客人次？", "成本？", "冬季续航？"]}',  # the planner
            "有 120 辆。",  # the reader, once for each page
            "售价更高。",
            "续航下降。",
            "# 公交车\n\n有 120 辆 [1]。都是红色的 [7]。",  # the writer
        )
        with tempfile.TemporaryDirectory() as folder:
            result = make_agent(llm, SIMULATED_WEB_TOOLS, folder).run("研究电动公交车。")
            self.assertIn(PAGE, Path(folder, "report.md").read_text(encoding="utf-8"))
        self.assertIn("[无出处]", result.answer)
        self.assertEqual(result.origins["120"].source, PAGE)


if __name__ == "__main__":
    print("模型和网页都是模拟的，模型的回复由测试事先写好。")
    unittest.main()
