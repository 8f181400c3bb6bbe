"""07. Tickets are sold out: one solution / 门票卖完了：参考答案"""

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
