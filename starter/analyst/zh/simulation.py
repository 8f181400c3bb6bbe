"""在 .env 里没有设置模型，或者使用 --demo 时，由这个文件扮演模型。它只是几条规则，不是 AI。

这个文件可以删掉。`reply` 返回模型的下一条回复；返回 None 就交给 FakeLLM 处理。
"""

import json

QUERIES = {
    "销售额一共是多少？": ("SELECT sum(销售额) FROM 销售"),
    "哪个区域的销售额最高？": (
        "SELECT 区域 FROM 销售 GROUP BY 1 ORDER BY sum(销售额) DESC LIMIT 1"
    ),
    "2026 年 3 月的销售额是多少？": ("SELECT sum(销售额) FROM 销售 WHERE month(日期) = 3"),
    "华北有多少条订单？": ("SELECT count(*) FROM 销售 WHERE 区域 = '华北'"),
    "绿茶一共卖出了多少件？": ("SELECT sum(数量) FROM 销售 WHERE 产品 = '绿茶'"),
    "单笔订单的最高销售额是多少？": ("SELECT max(销售额) FROM 销售"),
    "哪种产品的总销量最高？": ("SELECT 产品 FROM 销售 GROUP BY 1 ORDER BY sum(数量) DESC LIMIT 1"),
    "销售额超过 1000 的订单有多少条？": ("SELECT count(*) FROM 销售 WHERE 销售额 > 1000"),
    "华东的绿茶销售额是多少？": (
        "SELECT sum(销售额) FROM 销售 WHERE 产品 = '绿茶' AND 区域 = '华东'"
    ),
}
CHART = "SELECT 区域, sum(销售额) AS 销售额 FROM 销售 GROUP BY 1 ORDER BY 2 DESC"


def reply(request, results, system_prompt):
    if request in QUERIES and not results:
        return f'Action: query_tables(sql="{QUERIES[request]}")'
    if request in QUERIES:
        return f"Action: Finish[（模拟）查询的结果是 {results[0].splitlines()[1]}。]"
    if "图" not in request:
        return "Action: Finish[我是模拟模型，只会回答 suite.jsonl 里的问题。]"
    if not results:
        return f'Action: draw_chart(sql="{CHART}", kind="bar", title="各区域的销售额")'
    rows = [f"| {line.replace(',', ' | ')} |" for line in results[0].splitlines()[1:6]]
    table = "\n".join([*rows[:1], "| --- | ---: |", *rows[1:]]) if rows else results[0]
    report = f"# 模拟报告\n\n{table}"
    if "报告" in request and not results[1:]:
        return f"Action: save_report(markdown={json.dumps(report, ensure_ascii=False)})"
    return f"Action: Finish[{report}]"
