"""在 .env 里没有设置模型，或者使用 --demo 时，由这个文件扮演模型。它只是几条规则，不是 AI。

这个文件可以删掉。`reply` 返回模型的下一条回复；返回 None 就交给 FakeLLM 处理。
"""

import json

QUESTIONS = ["数量和乘客人次", "购买和运营的成本", "冬季续航的问题"]
TITLE = "# 模拟报告\n\n不论你问的是什么，这份报告都由模拟程序根据虚构的网页写成。\n"


def reply(request, results, system_prompt):
    lines = request.splitlines()[1:]
    if system_prompt.startswith("你负责规划"):
        return json.dumps({"questions": QUESTIONS}, ensure_ascii=False)
    if system_prompt.startswith("你负责做笔记"):
        return "\n".join(f"- {line}" for line in lines or [request])
    if system_prompt.startswith("只根据笔记"):
        return "\n".join([TITLE, *(line for line in lines if line.endswith("]"))])
    return None
