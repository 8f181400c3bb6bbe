"""01. Call the model by hand / 亲手调用模型

Everything that an agent does rests on one HTTP request, and the server keeps nothing from one
request to the next. If you forget that, your agent forgets the user's name, and you cannot tell why
its bill grows. Hello-Agents makes this call through an SDK, in section 1.3.2.
Think about afterwards: why does the tenth question of a chat cost more than the first?

Calling a model is one HTTP request. With requests.post, send this JSON to
f"{server.url}/chat/completions", with the header Authorization: Bearer <server.key>:
    {"model": server.model, "messages": [{"role": "system", "content": "..."}, ...],
     **server.options}
The reply's text is at ["choices"][0]["message"]["content"]. Its cost is at
["usage"]["total_tokens"]: a token is a piece of a word, and both what you send and what comes back
are paid for. Write talk. It asks each question in turn, as the role "user", and returns the answers
and the sum of the tokens. The server remembers nothing, so send the earlier messages again, with
its own answers as the role "assistant". If the server refuses, raise an exception.

智能体做的每件事，归根到底都是一次 HTTP 请求，而服务端不会记得上一次请求。不明白这一点，就搞不懂智
能体为什么忘了用户的名字，账单又为什么越来越高。《Hello-Agents》在 1.3.2 节借助 SDK 完成了这次调
用。
做完想一想：同一段对话里，第十个问题为什么比第一个贵？

调用模型就是发一次 HTTP 请求。用 requests.post 把下面的 JSON 发到
f"{server.url}/chat/completions"，并带上请求头 Authorization: Bearer <server.key>：
    {"model": server.model, "messages": [{"role": "system", "content": "..."}, ...],
     **server.options}
回复的文字在 ["choices"][0]["message"]["content"]，用量在 ["usage"]["total_tokens"]。
token 是模型处理文字的单位，大约一个汉字或半个单词，发出和收到的都要计费。
请写出 talk：以 "user" 角色逐个提问，返回全部回答和 token 总数。服务端没有记忆，
所以每次都要把之前的消息再发一遍，模型的回答用 "assistant" 角色。请求被拒绝时要抛出异常。

Watch / 运行:  python exercises/01_call_by_hand.py
Real / 真模型: python exercises/01_call_by_hand.py --real
Check / 检查:  python scripts/check_exercises.py 01
Hints / 提示:  python scripts/check_exercises.py 01 --hint
"""

import requests
from _kit import Server, model_server, say


# >>> Write here / 在这里写
def talk(server: Server, system_prompt: str, questions: list[str]) -> tuple[list[str], int]:
    return [], 0


# <<< End / 到这里为止

if __name__ == "__main__":
    with model_server() as server:
        questions = [say("My name is Ada.", "我叫小雨。"), say("What is my name?", "我叫什么？")]
        answers, tokens = talk(server, say("Be brief.", "请简短回答。"), questions)
    for question, answer in zip(questions, answers, strict=False):
        print(f"user: {question}\nassistant: {answer}")
    print(say(f"{tokens} tokens in all", f"共 {tokens} 个 token"))
