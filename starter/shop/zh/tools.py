"""你的工具。模型能看到每个函数的名字、参数和文档字符串。"""

from first_agent import ToolError, needs_approval, read_dotenv, read_only

read_dotenv(__file__)  # your own settings, such as a map key, are now in os.environ
STOCK = {"绿茶": 12, "咖啡": 0}


@read_only
def stock(item: str) -> int:
    """查询一种商品的库存数量。"""
    if item not in STOCK:
        raise ToolError(f"没有{item}。店里的商品有：{'、'.join(STOCK)}。")
    return STOCK[item]


@needs_approval
def order(item: str, count: int) -> str:
    """为一种商品补货。"""
    STOCK[item] = stock(item) + count
    return f"已订购 {count} 件{item}。"


TOOLS = [stock, order]
