"""07. The same loop, with tool_calls: one solution / 用 tool_calls 写同一个循环：参考答案

Now that the server reads the call, what must your code still check?
The model still chooses the name and the arguments. The tool may not exist, the JSON may be broken,
and a well-formed value may be made up. Function calling settles the shape of a call, and not
whether it is right.

解析交给了服务端，你的代码还有什么必须检查？
工具名和参数仍然是模型选的：工具可能不存在，JSON 可能残缺，格式正确的值也可能是编的。函数调用只保
证调用的形式，不保证它是对的。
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
    for _ in range(max_steps):
        message = post(server, messages)
        if not message.get("tool_calls"):
            return message["content"]
        messages.append(message)
        for call in message["tool_calls"]:
            function = call["function"]
            result = run_tool(function["name"], json.loads(function["arguments"]), tools)
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    return None
    # <<< End / 到这里为止


if __name__ == "__main__":
    question = say("How warm are Paris and Tokyo?", "巴黎和东京现在多少度？")
    with model_server() as server:
        print(run_agent(server, SIMULATED_TOOLS, question))
