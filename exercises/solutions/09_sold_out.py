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
        """How many tickets a sight has left."""
        if stock.get(sight):
            return f"{sight}: {stock[sight]} tickets left."
        # >>> Write here / 在这里写
        others = [name for name, left in stock.items() if left]
        return f"{sight}: sold out. Still on sale: {', '.join(others) or 'nothing'}."
        # <<< End / 到这里为止

    return Agent(TicketBuyer(list(stock)), {"check_tickets": check_tickets})


if __name__ == "__main__":
    agent = make_agent({"Palace": 0, "Tower": 0, "Zoo": 12})
    watch(agent, say("Are there tickets for the Palace?", "请问 Palace 还有门票吗？"))
