"""运行方法：python test_agent.py。不需要密钥，模型是模拟的。"""

import unittest

from agent import make_agent

from first_agent import ScriptedLLM


class AnalystTest(unittest.TestCase):
    def test_the_model_is_told_the_table_and_the_result_of_its_query(self):
        query = 'Action: query_tables(sql="SELECT count(*) FROM 销售")'
        llm = ScriptedLLM(query, "Action: Finish[有 60 条。]")
        result = make_agent(llm).run("一共有多少条订单？")
        self.assertIn("CREATE TABLE 销售", llm.system_prompts[0])
        self.assertEqual(result.origins["60"].kind, "result")


if __name__ == "__main__":
    print("模型是模拟的，它的回复由测试事先写好。")
    unittest.main()
