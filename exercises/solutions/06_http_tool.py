"""06. A tool that calls a server: one solution / 会访问网络的工具：参考答案

Why not hand the model the server's whole reply?
It would stay in the history, and be paid for again at every later step. It also holds dozens of
temperatures, and the model may pick the wrong one. Code picks the right one every time.

为什么不把服务器的响应整个交给模型？
它会一直留在历史里，以后每一步都要再付一次费。里面还有几十个温度，模型可能挑错，而代码每次都能挑对。
"""

import requests
from _kit import say, watch, weather_server

from first_agent import Agent, FakeLLM, ToolError

TIMEOUT = 2


def make_tool(url: str):
    def get_weather(city: str) -> str:
        """The weather in a city now. / 一个城市现在的天气。"""
        # >>> Write here / 在这里写
        try:
            response = requests.get(url, params={"city": city}, timeout=TIMEOUT)
        except requests.RequestException:
            raise ToolError(say("the server did not answer.", "服务器没有响应。")) from None
        if response.status_code != 200:
            raise ToolError(f"HTTP {response.status_code}")
        now = response.json()["current"]
        return f"{city}: {now['celsius']}°C, {now['sky']}"
        # <<< End / 到这里为止

    return get_weather


if __name__ == "__main__":
    with weather_server() as server:
        agent = Agent(FakeLLM(), [make_tool(server.url)])
        watch(agent, say("How warm is Paris?", "巴黎现在多少度？"))
        server.status = 503
        agent.run(say("How warm is Tokyo?", "东京现在多少度？"))
