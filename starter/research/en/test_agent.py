"""Run it with: python test_agent.py. It needs no key: the model and the web are simulated."""

import tempfile
import unittest
from pathlib import Path

from agent import make_agent

from first_agent import SIMULATED_WEB_TOOLS, ScriptedLLM

PAGE = "https://transit.example/electric-buses"


class TeamTest(unittest.TestCase):
    def test_the_report_cites_the_page_that_was_read(self):
        llm = ScriptedLLM(
            'Action: research(topic="electric buses")',  # the boss
            '{"questions": ["How many electric buses are there?"]}',  # the planner
            'Action: web_search(query="electric buses")',  # the researcher
            f'Action: read_page(url="{PAGE}")',
            "Action: Finish[There are 120.]",
            "# Buses\n\nThere are 120 [1]. All are red [2].",  # the writer
        )
        with tempfile.TemporaryDirectory() as folder:
            result = make_agent(llm, SIMULATED_WEB_TOOLS, folder).run("Research electric buses.")
            self.assertIn(f"1. {PAGE}", Path(folder, "report.md").read_text(encoding="utf-8"))
        self.assertIn("[no source]", result.answer)
        self.assertEqual(result.origins["120"].source, PAGE)


if __name__ == "__main__":
    print("The model and the web are simulated: this test gives the model its replies.")
    unittest.main()
