"""09. Tickets are sold out: one solution / 门票卖完了：参考答案

Why put the other sights in the result, and not in the system prompt?
The stock changes, and only the tool knows it at the moment of the call. A result also arrives just
when it is needed, while the system prompt is paid for at every step of every run.

备选景点为什么写在工具结果里，而不写进系统提示词？
库存随时在变，只有工具知道调用那一刻的情况。而且结果恰好在需要时才出现，系统提示词却是每次运行的每
一步都要付费的。
"""

from _kit import TicketBuyer, say, watch

from first_agent import Agent


def make_agent(stock: dict[str, int]) -> Agent:
    def check_tickets(sight: str) -> str:
        """How many tickets a sight has left. / 查一个景点的余票。"""
        if stock.get(sight):
            return f"{sight}: " + say(f"{stock[sight]} tickets left.", f"{stock[sight]} 张余票。")
        # >>> Write here / 在这里写
        others = [name for name, left in stock.items() if left]
        on_sale = ", ".join(others) or say("nothing", "无")
        return f"{sight}: " + say("sold out. Still on sale: ", "已售罄。还有票的景点：") + on_sale
        # <<< End / 到这里为止

    return Agent(TicketBuyer(list(stock)), {"check_tickets": check_tickets})


if __name__ == "__main__":
    stock = {say("Palace", "故宫"): 0, say("Tower", "钟楼"): 0, say("Zoo", "动物园"): 12}
    watch(make_agent(stock), say("Are there tickets for the Palace?", "故宫还有门票吗？"))
