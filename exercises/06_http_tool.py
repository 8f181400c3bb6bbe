"""06. A tool that calls a server / 会访问网络的工具

Most useful tools ask a server, and a server can be slow, refuse, or say far too much. With no
timeout the agent hangs, and an error page that passes as a result becomes a wrong answer.
Hello-Agents writes two such tools in section 1.3.1.
Think about afterwards: why not hand the model the server's whole reply?

Write get_weather. A simulated server runs on your own computer, and answers GET url?city=... with:
    {"city": "Paris", "current": {"celsius": 13, "sky": "Light rain"}, "hourly": [...]}
1. Ask it with requests.get. A city's name may hold any character, even &.
2. Return one line of under 200 characters, with the city, the temperature and the sky.
3. If the status is not 200, raise ToolError with the status. The model is told your message.
4. Wait at most TIMEOUT seconds, and then raise ToolError too.

有用的工具大多要访问服务器，而服务器可能很慢，可能拒绝，也可能返回一大堆内容。不设超时，智能体就会
卡住；把错误页面当成结果，回答就会出错。《Hello-Agents》在 1.3.1 节写了两个这样的工具。
做完想一想：为什么不把服务器的响应整个交给模型？

请写出 get_weather。你的电脑上会运行一个模拟的服务器，对 GET url?city=... 返回这样的内容：
    {"city": "巴黎", "current": {"celsius": 13, "sky": "小雨"}, "hourly": [...]}
1. 用 requests.get 发请求。城市名里可能有任何字符，包括 &。
2. 返回一行不到 200 个字符的文字，写明城市、气温和天气状况。
3. 状态码不是 200 时，抛出带有状态码的 ToolError。你写的消息会交给模型。
4. 最多等 TIMEOUT 秒，超时也抛出 ToolError。

Watch / 运行:  python exercises/06_http_tool.py
Check / 检查:  python scripts/check_exercises.py 06
Hints / 提示:  python scripts/check_exercises.py 06 --hint
"""

import requests
from _kit import say, watch, weather_server

from first_agent import Agent, FakeLLM, ToolError

TIMEOUT = 2


def make_tool(url: str):
    def get_weather(city: str) -> str:
        """The weather in a city now. / 一个城市现在的天气。"""
        # >>> Write here / 在这里写
        return requests.get(url).text
        # <<< End / 到这里为止

    return get_weather


if __name__ == "__main__":
    with weather_server() as server:
        agent = Agent(FakeLLM(), [make_tool(server.url)])
        watch(agent, say("How warm is Paris?", "巴黎现在多少度？"))
        server.status = 503
        agent.run(say("How warm is Tokyo?", "东京现在多少度？"))
