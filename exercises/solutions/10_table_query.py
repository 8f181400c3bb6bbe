"""10. Let a query do the sums: one solution / 把计算交给查询：参考答案

The query's sum is exact. What can still be wrong?
The query itself. A model may count rows where it should add amounts, or leave out a condition. But
a query is one line that you can read and check, and a sum in its head is not. table_tools is our
version of this tool.

查询算出的和是精确的，那还有什么可能出错？
查询本身可能写错。模型也许把求和写成了计数，或者漏掉一个条件。不过查询只有一行，你读得懂，也能核对，
而它心算的过程你看不到。我们提供的同类工具是 table_tools。
"""

import sqlite3

from _kit import Clerk, compare_sums, orders, real_or, say


def make_tools(db: sqlite3.Connection):
    def read_table() -> str:
        """Every order, as city,amount."""
        return "\n".join(f"{city},{amount}" for city, amount in db.execute("SELECT * FROM orders"))

    # >>> Write here / 在这里写
    def query(sql: str) -> str:
        """Run one SQLite SELECT on the table orders(city, amount)."""
        db.execute("PRAGMA query_only = ON")  # each time, as SQL could switch it off / 每次都要设置
        cursor = db.execute(sql)
        rows = cursor.fetchall()
        lines = [",".join(column[0] for column in cursor.description)]
        lines += [",".join(map(str, row)) for row in rows[:20]]
        if len(rows) > 20:
            lines.append(say(f"({len(rows)} rows in all)", f"（共 {len(rows)} 行）"))
        return "\n".join(lines)

    # <<< End / 到这里为止

    return read_table, query


if __name__ == "__main__":
    db = orders()
    compare_sums(real_or(Clerk()), db, make_tools(db))
