"""在 .env 里没有设置模型，或者使用 --demo 时，由这个文件扮演模型。它只是几条规则，不是 AI。

这个文件可以删掉。`reply` 返回模型的下一条回复；返回 None 就交给 FakeLLM 处理。
"""

ITEMS = ("绿茶", "咖啡")


def reply(request, results, system_prompt):
    item = next((each for each in ITEMS if each in request.lower()), None)
    if not item:
        return None
    if not results:
        return f'Action: stock(item="{item}")'
    return f"Action: Finish[（模拟）{item}的库存是 {results[-1]}。]"
