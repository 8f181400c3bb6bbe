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
            '{"questions": ["Fleet and riders?", "Cost?", "Winter?"]}',  # the planner
            "There are 120.",  # the reader, once for each page
            "They cost more to buy.",
            "The range falls.",
            "# Buses\n\nThere are 120 [1]. All are red [7].",  # the writer
        )
        with tempfile.TemporaryDirectory() as folder:
            result = make_agent(llm, SIMULATED_WEB_TOOLS, folder).run("Research electric buses.")
            self.assertIn(PAGE, Path(folder, "report.md").read_text(encoding="utf-8"))
        self.assertIn("[no source]", result.answer)
        self.assertEqual(result.origins["120"].source, PAGE)


if __name__ == "__main__":
    print("The model and the web are simulated: this test gives the model its replies.")
    unittest.main()
