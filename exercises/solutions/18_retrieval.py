"""18. Answer from your notes: one solution / 根据笔记回答：参考答案

Which questions will a search by shared words miss?
It misses those that use other words: "How do I get in?" shares none with "The spare key is under
the pot." Embeddings compare meanings and would find it, but they need a second model.

按共有词语来检索，会漏掉什么样的问题？
换了说法的问题。“我怎么进门？”和“备用钥匙在花盆下面”没有一个共同的词。向量检索比较的是意思，能找到
这一段，但需要再用一个模型。
"""

import re
from pathlib import Path

from _kit import COMMON_WORDS, NOTES, Model, Reader, real_or, say

READER = say(
    "Answer from these notes alone, and name the file that says so.",
    "只根据这些笔记回答，并写出依据的文件名。",
)


# >>> Write here / 在这里写
def words(text: str) -> set[str]:
    pairs = re.findall(r"(?=([\u4e00-\u9fff]{2}))", text)
    return {*re.findall(r"[a-z0-9]+", text.lower()), *pairs} - COMMON_WORDS


def answer_from_notes(llm: Model, folder: Path, question: str) -> str | None:
    scored = [
        (len(words(question) & words(paragraph)), f"[{file.name}] {paragraph.strip()}")
        for file in folder.glob("*.md")
        for paragraph in file.read_text(encoding="utf-8").split("\n\n")
    ]
    best = [text for score, text in sorted(scored, reverse=True)[:2] if score]
    return llm.generate("\n".join([*best, question]), READER) if best else None


# <<< End / 到这里为止

if __name__ == "__main__":
    question = say("Where is the spare key?", "备用钥匙放在哪里？")
    print(answer_from_notes(real_or(Reader()), NOTES, question))
