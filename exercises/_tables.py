"""A made-up table, and a simulated model that is asked to add it up."""

import random
import re
import sqlite3
from collections.abc import Iterable

from _models import finish, this_run

from first_agent import Agent
from first_agent.events import Action, Model, Tool
from first_agent.support.language import Text
from first_agent.travel.cities import CITIES

QUESTION = Text("What is the total amount for {city}?", "{city}的订单总金额是多少？")
_TOTAL = Text("The true total is {total}.", "真正的总数是 {total}。")
_WAY = Text(
    "With {tool}: {answer} ({size:,} characters read)",
    "用 {tool}：{answer}（读了 {size:,} 个字符）",
)


def orders(seed: int = 0) -> sqlite3.Connection:
    dice, db = random.Random(seed), sqlite3.connect(":memory:", check_same_thread=False)
    rows = [(dice.choice(CITIES).name(), dice.randint(10, 999)) for _ in range(5_000 + seed % 99)]
    db.execute("CREATE TABLE orders(city, amount)")
    db.executemany("INSERT INTO orders VALUES (?, ?)", rows)
    db.commit()
    return db


def total_for(db: sqlite3.Connection, city: str) -> int:
    return int(db.execute("SELECT SUM(amount) FROM orders WHERE city = ?", [city]).fetchone()[0])


def compare_sums(llm: Model, db: sqlite3.Connection, tools: Iterable[Tool]) -> None:
    question = QUESTION(city=CITIES[0].name())
    print(question, _TOTAL(total=total_for(db, CITIES[0].name())), sep="\n")
    for tool in tools:
        result = Agent(llm, [tool], max_steps=4).run(question)
        size = sum(map(len, result.learnt))
        print(_WAY(tool=tool.__name__, answer=result.answer or result.error, size=size))


class Clerk:
    """Queries a table that is described to it. Else it adds up the rows that reach its prompt."""

    def generate(self, prompt: str, system_prompt: str) -> str:
        request, seen = this_run(prompt)
        city = next((x for each in CITIES for x in each.name if x in request), "")
        result = prompt.rpartition("Observation: ")[2]
        if "- read_table(" in system_prompt:
            amounts = map(int, re.findall(rf"{city},(\d+)", result))
            return f"Action: Finish[{sum(amounts)}]" if seen else "Action: read_table()"
        if seen and (totals := re.findall(r"\d{4,}", result)):
            return f"Action: Finish[{totals[-1]}]"
        if seen:
            return finish("The query gave me no total.", "查询没有给出总数。")
        if re.search(r"- query\((?=.*orders)(?=.*city)(?=.*amount)", system_prompt):
            quoted = city.replace("'", "''")
            sql = f"SELECT SUM(amount) FROM orders WHERE city = '{quoted}'"
            return f"Action: {Action('query', {'sql': sql})}"
        return finish("Nobody has told me the table's columns.", "没有人告诉我表名和列名。")
