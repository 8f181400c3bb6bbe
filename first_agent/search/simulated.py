"""A simulated web of three made-up pages about one made-up town. It needs no key or network."""

import re
from collections.abc import Mapping

from first_agent.search import messages as say
from first_agent.search.tavily import Found, Page
from first_agent.support.addresses import page_of
from first_agent.support.errors import ToolError
from first_agent.support.language import Text
from first_agent.support.rehearsal import current_rehearsal

# Each page has a title, then the passage that a search shows, and then the rest.
_PAGES = {
    "https://transit.example/electric-buses": Text(
        "Electric buses in Willowmere\n"
        "Willowmere now runs 120 electric buses, which are 60% of its fleet.\n"
        "They carry 85,000 riders a day. The town plans to replace its other 80 buses.",
        "柳湾市的电动公交车\n"
        "柳湾市现有 120 辆电动公交车，占全部公交车的 60%。\n"
        "它们每天运送乘客 85,000 人次。该市计划把其余 80 辆也换成电动车。",
    ),
    "https://budget.example/bus-costs": Text(
        "What the buses cost to buy and to run\n"
        "An electric bus costs 450,000 euros to buy, and a diesel bus 270,000.\n"
        "Energy and repairs cost 21,000 euros a year for the first, and 39,000 for the second.",
        "公交车的购买和运营成本\n"
        "一辆电动公交车的售价是 95 万元，柴油车是 55 万元。\n"
        "每年的能源和维修费用，电动车是 6 万元，柴油车是 11 万元。",
    ),
    "https://news.example/winter-range": Text(
        "Problems with range in winter\n"
        "In winter an electric bus goes 180 km on one charge, against 260 km in summer.\n"
        "The depot has only 40 chargers, so some buses wait. Riders like the quiet.",
        "冬季续航的问题\n"
        "电动公交车冬天充一次电只能跑 180 公里，夏天能跑 260 公里。\n"
        "车场只有 40 个充电桩，有的车要排队。乘客普遍喜欢它的安静。",
    ),
}


def search(query: str, most: int) -> Found:
    """Every page, with the one that shares most of the query's words first."""
    words, pages = set(re.findall(r"[a-z]{3,}|[\u4e00-\u9fff]", query.lower())), _pages()
    ranked = sorted(pages, key=lambda url: -sum(each in pages[url].lower() for each in words))
    parts = {url: [*extract(url).split("\n"), ""] for url in ranked[:most]}
    return Found([Page(title, url, passage) for url, (title, passage, *_) in parts.items()])


def extract(url: str) -> str:
    for address, text in _pages().items():
        if page_of(address) == page_of(url):
            return text.replace("\n", f" {say.SIMULATED()}\n", 1)
    raise ToolError(say.PAGE_FAILED(why=say.NOT_SIMULATED()))


def _pages() -> Mapping[str, str]:
    return current_rehearsal().pages or {address: text() for address, text in _PAGES.items()}
