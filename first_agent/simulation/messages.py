"""The simulated model's lines."""

from first_agent.protocol.history import step_text
from first_agent.support.language import Text

NEED_WEATHER = Text("I need the weather first.", "需要先查天气。")
NEED_SIGHTS = Text(
    "Now I need sights that suit this weather.", "已经知道天气，接下来找合适的景点。"
)
PRICES_AND_HOURS = Text("prices and opening hours", "门票和开放时间")
PLAN = Text("A simulated plan for {city}:", "{city}行程（模拟）：")
DAY = Text("Day {number}", "第{number}天")
SAVE_IT = Text("The plan is ready, so I save it.", "行程排好了，把它保存下来。")
CAN_ANSWER = Text("I can answer now.", "可以回答了。")
SENTENCE = Text("{text}. ", "{text}。")
SORRY = Text("Sorry: ", "抱歉，")
WELCOME = Text("You are welcome. Have a good trip!", "不客气，祝旅途愉快！")
WHAT_I_DO = Text(
    "I am a simulated model. Ask me about the weather or the sights of a city.",
    "我是模拟模型，可以问我某个城市的天气或景点。",
)
UNKNOWN_CITY = Text(
    "I am a simulated model and do not know that city, if you named one. Say 'there' for the last city, or name one of these: {cities}.",
    "我是模拟模型。你没有说城市，或者我不认识它。可以用“那里”指上一个城市，或者从这些里选：{cities}。",
)
NO_REQUEST = Text(
    "I am a simulated model, and I see no request in the prompt.",
    "我是模拟模型，没有在提示词里看到用户请求。",
)
NO_TRAVEL_TOOLS = Text(
    "I am a simulated model, and my prompt lists no tool for the weather. To try another listed tool, spell out its call, as in tool(name=1). You said: {request}",
    "我是模拟模型，提示词里没有列出查天气的工具。要试用列出的其他工具，请写出调用，例如 tool(name=1)。你说的是：{request}",
)
SUMMARY = Text("(simulated summary) {facts}", "（模拟摘要）{facts}")
AS_TOLD = Text("The request spells out a call, so I make it.", "请求里写明了一次调用，照做。")
IT_GAVE = Text("The tool said: {result}", "工具返回：{result}")
PASS_IT_ON = Text("The team can research this.", "这个问题可以交给团队去研究。")
SEARCH_FIRST = Text("I search first.", "先搜索一下。")
READ_THE_FIRST = Text(
    "The first result looks best, so I read it.", "第一条结果最相关，打开读一读。"
)
RESEARCH_QUESTIONS = (
    Text("{topic}: fleet and riders", "{topic}：数量和乘客人次"),
    Text("Cost to buy and to run", "购买和运营的成本"),
    Text("Problems with range in winter", "冬季续航的问题"),
)
FAKE_REPORT = Text(
    "# Simulated report\n\nA simulated model wrote this from a simulated web, which has one made-up topic.",
    "# 模拟报告\n\n这份报告由模拟模型根据模拟的网络写成，那里只有一个虚构的话题。",
)


def finish(answer: str) -> str:
    return step_text(CAN_ANSWER(), answer=answer)
