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
TOO_BIG = Text(
    "the page is too big: its text is over the limit of {megabytes} MB. Try another one.",
    "这个网页太大，内容超过了 {megabytes} MB 的上限。请换一个。",
)
TOO_MANY_SEARCHES = Text(
    "There were too many requests for this key's rate limit.",
    "请求太频繁，超过了这个密钥的速率限制。",
)
WAIT_SECONDS = Text(" Wait {seconds:.0f} seconds.", "请等待 {seconds:.0f} 秒。")
WAIT_A_WHILE = Text(" Wait a minute, and try again.", "请过一分钟再试。")
