"""10. Let a query do the sums / 把计算交给查询

A model that reads a table sees only the rows that fit in its prompt, and adds them no better than
you would in your head. It still answers with confidence. Let it write a query, and code does the
sum. Hello-Agents explains why a model errs with confidence in section 3.3.2.
Think about afterwards: the query's sum is exact. What can still be wrong?

Run it first, and compare the answer from reading the table with the true total. Then write query.
1. Run the SQL with db.execute. Return a line of column names, and then a line for each row.
   The cursor's .description has the names, each as the first item of a tuple.
2. Show at most 20 rows. If there are more, say how many there are in all.
3. Name the table, orders(city, amount), in the docstring. The model knows nothing else about it.
4. Let no SQL change the data. After db.execute("PRAGMA query_only = ON"), SQLite refuses to.

让模型读表格，它只看得到装得进提示词的那些行，加起来也不比你心算更准，却照样答得理直气壮。让它写一条
查询，求和就由代码来做。《Hello-Agents》在 3.3.2 节解释了模型为什么会自信地出错。
做完想一想：查询算出的和是精确的，那还有什么可能出错？

先运行一次，比较“读表格”得到的回答和真正的总数。然后写出 query。
1. 用 db.execute 执行 SQL。先返回一行列名，再为每条记录返回一行。
   列名在游标的 .description 里，是每个元组的第一项。
2. 最多显示 20 行。超过时，要说明一共有多少行。
3. 在文档字符串里写明这张表：orders(city, amount)。除此之外，模型对它一无所知。
4. 不能让任何 SQL 改动数据。执行 db.execute("PRAGMA query_only = ON") 之后，SQLite 就会拒绝写入。

Watch / 运行:  python exercises/10_table_query.py
Check / 检查:  python scripts/check_exercises.py 10
Hints / 提示:  python scripts/check_exercises.py 10 --hint
"""

import sqlite3

from _kit import Clerk, compare_sums, orders, real_or, say


def make_tools(db: sqlite3.Connection):
    def read_table() -> str:
        """Every order, as city,amount."""
        return "\n".join(f"{city},{amount}" for city, amount in db.execute("SELECT * FROM orders"))

    # >>> Write here / 在这里写
    def query(sql: str) -> str:
        return ""

    # <<< End / 到这里为止

    return read_table, query


if __name__ == "__main__":
    db = orders()
    compare_sums(real_or(Clerk()), db, make_tools(db))
