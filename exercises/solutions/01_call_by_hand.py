"""01. Call the model by hand: one solution / 亲手调用模型：参考答案

Why does the tenth question of a chat cost more than the first?
Each request carries every earlier message, so the tenth pays for nine questions and nine answers
again. The cost of a whole chat therefore grows with the square of its length.

同一段对话里，第十个问题为什么比第一个贵？
每次请求都要带上之前的全部消息，所以问第十个问题时，前面九问九答又被计费了一遍。整段对话的费用因此
随轮数的平方增长。
"""

import requests
from _kit import Server, model_server, say


# >>> Write here / 在这里写
def talk(server: Server, system_prompt: str, questions: list[str]) -> tuple[list[str], int]:
    messages = [{"role": "system", "content": system_prompt}]
    answers, tokens = [], 0
    for question in questions:
        messages.append({"role": "user", "content": question})
        response = requests.post(
            f"{server.url}/chat/completions",
            headers={"Authorization": f"Bearer {server.key}"},
            json={"model": server.model, "messages": messages, **server.options},
            timeout=300,
        )
        response.raise_for_status()
        reply = response.json()
        answers.append(reply["choices"][0]["message"]["content"])
        tokens += reply["usage"]["total_tokens"]
        messages.append({"role": "assistant", "content": answers[-1]})
    return answers, tokens


# <<< End / 到这里为止

if __name__ == "__main__":
    with model_server() as server:
        questions = [say("My name is Ada.", "我叫小雨。"), say("What is my name?", "我叫什么？")]
        answers, tokens = talk(server, say("Be brief.", "请简短回答。"), questions)
    for question, answer in zip(questions, answers, strict=False):
        print(f"user: {question}\nassistant: {answer}")
    print(say(f"{tokens} tokens in all", f"共 {tokens} 个 token"))
