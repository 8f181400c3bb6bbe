"""07. The same loop, with tool_calls / 用 tool_calls 写同一个循环

Most hosted models can return a call as data, so that you need no parser. The loop stays the same,
but the server is strict: it refuses a result that does not follow its call. Hello-Agents builds
such an agent in section 7.4.5.
Think about afterwards: now that the server reads the call, what must your code still check?

With function calling, the server reads the call for you. post sends your messages with
DEFINITIONS, and returns the model's message. If that has "tool_calls", each looks like this:
    {"id": "call_7", "function": {"name": "get_weather", "arguments": "{\\"city\\": \\"Paris\\"}"}}
Note that the arguments are JSON text. Add the model's message to the list as it is. Then run each
call, add {"role": "tool", "tool_call_id": its id, "content": the result}, and post again. A message
with no call is the answer. Write run_agent without Agent; after max_steps posts, return None.

多数在线模型可以直接以数据的形式返回调用，省去了解析器。循环还是那个循环，只是服务端很严格：工具结
果如果没有跟在对应的调用后面，请求就会被拒绝。《Hello-Agents》在 7.4.5 节实现了这样的智能体。
做完想一想：解析交给了服务端，你的代码还有什么必须检查？

使用函数调用时，解析由服务端完成。post 会把消息连同 DEFINITIONS 一起发出，并返回模型的消息。
如果其中有 "tool_calls"，每一项是这样的：
    {"id": "call_7", "function": {"name": "get_weather", "arguments": "{\\"city\\": \\"巴黎\\"}"}}
注意 arguments 是 JSON 文本。先把模型的消息原样加入列表，再逐个执行调用，
追加 {"role": "tool", "tool_call_id": 它的 id, "content": 结果}，然后再次 post。
不含调用的消息就是回答。请不用 Agent 写出 run_agent；post 了 max_steps 次仍没有回答就返回 None。

Watch / 运行:  python exercises/07_tool_calls.py
Real / 真模型: python exercises/07_tool_calls.py --real
Check / 检查:  python scripts/check_exercises.py 07
Hints / 提示:  python scripts/check_exercises.py 07 --hint
"""

import json

import requests
from _kit import Server, Tools, model_server, say

from first_agent import SIMULATED_TOOLS, run_tool

CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
WEATHER = {"name": "get_weather", "description": "The weather in a city.", "parameters": CITY}
DEFINITIONS = [{"type": "function", "function": WEATHER}]


def post(server: Server, messages: list[dict]) -> dict:
    response = requests.post(
        f"{server.url}/chat/completions",
        headers={"Authorization": f"Bearer {server.key}"},
        json={"model": server.model, "messages": messages, "tools": DEFINITIONS, **server.options},
        timeout=300,
    )
    if not response.ok:
        raise RuntimeError(response.text)
    message = response.json()["choices"][0]["message"]
    print(json.dumps(message, ensure_ascii=False))
    return message


def run_agent(server: Server, tools: Tools, question: str, max_steps: int = 8) -> str | None:
    messages = [{"role": "user", "content": question}]
    # >>> Write here / 在这里写
    return post(server, messages)["content"]
    # <<< End / 到这里为止


if __name__ == "__main__":
    question = say("How warm are Paris and Tokyo?", "巴黎和东京现在多少度？")
    with model_server() as server:
        print(run_agent(server, SIMULATED_TOOLS, question))
