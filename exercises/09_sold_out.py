"""09. Tickets are sold out / 门票卖完了

A tool's result is part of the next prompt, so it steers the model as much as your instructions do.
A bare "no" leaves the model to give up, or to invent another way. Hello-Agents raises sold-out
tickets in its exercises for chapter 1.
Think about afterwards: why put the other sights in the result, and not in the system prompt?

The model gives up at "sold out", because the Observation shows it no way forward. It will try
any other sight that an Observation names. When a sight has no tickets, keep the words "sold out"
and add the sights that still have some. Name no other sight that is sold out.

工具的结果会成为下一次提示词的一部分，它对模型的引导不亚于你写的指令。只回一句“没有”，模型要么放
弃，要么自己编一条出路。《Hello-Agents》第一章的习题提到了门票售罄的情形。
做完想一想：备选景点为什么写在工具结果里，而不写进系统提示词？

模型一看到“售罄”就放弃，因为 Observation 没有给它别的出路。只要 Observation 提到另一个景点，
它就会去试。某个景点没票时，请保留“售罄”这个词，再补上仍然有票的景点。
不要提到其他同样没票的景点。

Watch / 运行:  python exercises/09_sold_out.py
Check / 检查:  python scripts/check_exercises.py 09
Hints / 提示:  python scripts/check_exercises.py 09 --hint
"""

from _kit import TicketBuyer, say, watch

from first_agent import Agent


def make_agent(stock: dict[str, int]) -> Agent:
    def check_tickets(sight: str) -> str:
        """How many tickets a sight has left. / 查一个景点的余票。"""
        if stock.get(sight):
            return f"{sight}: " + say(f"{stock[sight]} tickets left.", f"{stock[sight]} 张余票。")
        # >>> Write here / 在这里写
        return f"{sight}: " + say("sold out.", "已售罄。")
        # <<< End / 到这里为止

    return Agent(TicketBuyer(list(stock)), {"check_tickets": check_tickets})


if __name__ == "__main__":
    stock = {say("Palace", "故宫"): 0, say("Tower", "钟楼"): 0, say("Zoo", "动物园"): 12}
    watch(make_agent(stock), say("Are there tickets for the Palace?", "故宫还有门票吗？"))
