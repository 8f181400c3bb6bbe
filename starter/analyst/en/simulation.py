"""Plays the model when .env names none, and under --demo. It is a few rules, and no AI.

You may delete this file. `reply` gives the model's next reply, or None to leave it to FakeLLM.
"""

import json

QUERIES = {
    "What is the total amount?": ("SELECT sum(amount) FROM sales"),
    "Which region sold most, by amount?": (
        "SELECT region FROM sales GROUP BY 1 ORDER BY sum(amount) DESC LIMIT 1"
    ),
    "What was the total amount in March 2026?": (
        "SELECT sum(amount) FROM sales WHERE month(day) = 3"
    ),
    "How many orders came from the North?": ("SELECT count(*) FROM sales WHERE region = 'North'"),
    "What quantity of tea was sold in all?": (
        "SELECT sum(quantity) FROM sales WHERE product = 'tea'"
    ),
    "What is the largest amount of one order?": ("SELECT max(amount) FROM sales"),
    "Which product has the highest total quantity?": (
        "SELECT product FROM sales GROUP BY 1 ORDER BY sum(quantity) DESC LIMIT 1"
    ),
    "How many orders have an amount above 1000?": (
        "SELECT count(*) FROM sales WHERE amount > 1000"
    ),
    "What is the total amount of tea in the East?": (
        "SELECT sum(amount) FROM sales WHERE product = 'tea' AND region = 'East'"
    ),
}
CHART = "SELECT region, sum(amount) AS amount FROM sales GROUP BY 1 ORDER BY 2 DESC"


def reply(request, results, system_prompt):
    if request in QUERIES and not results:
        return f'Action: query_tables(sql="{QUERIES[request]}")'
    if request in QUERIES:
        return f"Action: Finish[(Simulated) The query gave {results[0].splitlines()[1]}.]"
    if "chart" not in request:
        return "Action: Finish[I am simulated, and know only the questions in suite.jsonl.]"
    if not results:
        return f'Action: draw_chart(sql="{CHART}", kind="bar", title="Amount by region")'
    rows = [f"| {line.replace(',', ' | ')} |" for line in results[0].splitlines()[1:6]]
    table = "\n".join([*rows[:1], "| --- | ---: |", *rows[1:]]) if rows else results[0]
    report = f"# Simulated report\n\n{table}"
    if "report" in request and not results[1:]:
        return f"Action: save_report(markdown={json.dumps(report, ensure_ascii=False)})"
    return f"Action: Finish[{report}]"
