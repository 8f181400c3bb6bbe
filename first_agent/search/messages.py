"""What goes wrong with the search service, and the fix."""

from first_agent.support.language import Text

FIX_SEARCH_KEY = Text("TAVILY_API_KEY is wrong or has expired.", "TAVILY_API_KEY 有误或已过期。")
SEARCH_CREDIT = Text(
    "The credit for TAVILY_API_KEY is spent, or the key may not search.",
    "TAVILY_API_KEY 的额度已用完，或者它无权搜索。",
)
GET_A_SEARCH_KEY = Text(
    "Searching without a key is limited; setting TAVILY_API_KEY raises the limit.",
    "不带密钥的搜索有次数限制，设置 TAVILY_API_KEY 可以提高限额。",
)
PAGE_FAILED = Text(
    "the page could not be read ({why}). Try another one.", "这个网页读不了（{why}）。请换一个。"
)
NO_TEXT = Text("it has no text", "它没有文字")
NOT_SIMULATED = Text("the simulated web has no such page", "模拟的网络里没有这个网页")
SIMULATED = Text("(simulated, and made up)", "（模拟数据，内容是虚构的）")
