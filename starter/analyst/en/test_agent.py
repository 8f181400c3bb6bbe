"""Run it with: python test_agent.py. It needs no key: the model is simulated."""

import unittest

from agent import make_agent

from first_agent import ScriptedLLM


class AnalystTest(unittest.TestCase):
    def test_the_model_is_told_the_table_and_the_result_of_its_query(self):
        query = 'Action: query_tables(sql="SELECT count(*) FROM sales")'
        llm = ScriptedLLM(query, "Action: Finish[There are 60.]")
        result = make_agent(llm).run("How many orders are there?")
        self.assertIn("CREATE TABLE sales", llm.system_prompts[0])
        self.assertEqual(result.origins["60"].kind, "result")


if __name__ == "__main__":
    print("The model is simulated: this test gives it its replies.")
    unittest.main()
