"""The simulated model's lines."""

from first_agent.core.language import Text

NEED_WEATHER = Text("I need the weather first.", "需要先查天气。")
NEED_SIGHTS = Text(
    "Now I need sights that suit this weather.", "已经知道天气，接下来找合适的景点。"
)
CAN_ANSWER = Text("I can answer now.", "可以回答了。")
SENTENCE = Text("{text}. ", "{text}。")
SORRY = Text("Sorry: ", "抱歉，")
WELCOME = Text("You are welcome. Have a good trip!", "不客气，祝旅途愉快！")
WHAT_I_DO = Text(
    "I am a simulated model. Ask me about the weather or the sights of a city.",
    "我是模拟模型，可以问我某个城市的天气或景点。",
)
UNKNOWN_CITY = Text(
    "I am a simulated model and do not know that city. I know {cities}.",
    "我是模拟模型，不认识这个城市。我认识：{cities}。",
)
NO_REQUEST = Text(
    "I am a simulated model, and I see no request in the prompt.",
    "我是模拟模型，没有在提示词里看到用户请求。",
)
NO_TRAVEL_TOOLS = Text(
    "I am a simulated model: to try another tool, spell out its call, as in tool(name=1). You said: {request}",
    "我是模拟模型，要试用别的工具，请写出调用，例如 tool(name=1)。你说的是：{request}",
)
SUMMARY = Text("(simulated summary) {facts}", "（模拟摘要）{facts}")
AS_TOLD = Text("The request spells out a call, so I make it.", "请求里写明了一次调用，照做。")
IT_GAVE = Text("The tool said: {result}", "工具返回：{result}")
