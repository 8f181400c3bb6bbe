"""18. Answer from your notes, and cite the file / 根据笔记回答，并注明出处

Asked about something that it has never read, a model gives a likely answer and not a true one.
Retrieval puts the right few lines before it, and the file's name lets the user check them.
Hello-Agents treats this, as RAG, in section 8.3.
Think about afterwards: which questions will a search by shared words miss?

A model has not read your notes, and they do not all fit in its prompt. So search first. Split each
.md file in the folder into paragraphs, at blank lines, and find the one or two that share the most
words with the question. Chinese has no spaces: use pairs of neighbouring characters as its words.
Leave out the set COMMON_WORDS, or "the" would match almost any question.
Send those paragraphs, each after its file's name, and then the question, to
llm.generate(prompt, READER). The answer must name the file. If no paragraph shares a word, return
None, and do not ask the model: it would make something up.

问到没读过的内容，模型给出的只是听起来像样的答案。检索把最相关的几行放到它眼前，文件名则让用户可以
自己核对。《Hello-Agents》在 8.3 节介绍了这种做法，也就是 RAG。
做完想一想：按共有词语来检索，会漏掉什么样的问题？

模型没读过你的笔记，提示词里也装不下全部笔记，所以要先检索。把文件夹里的每个 .md 文件按空行分段，
找出与问题共有词语最多的一两段。中文没有空格，可以把相邻的两个字当作一个词。
集合 COMMON_WORDS 里的常用词不算，否则“什么”“the”几乎和任何问题都能匹配。
在每段前面写上文件名，最后附上问题，交给 llm.generate(prompt, READER)。回答里必须有文件名。
如果没有任何一段与问题有共同的词，就返回 None，不要去问模型，否则它会编造答案。

Watch / 运行:  python exercises/18_retrieval.py
Real / 真模型: python exercises/18_retrieval.py --real
Check / 检查:  python scripts/check_exercises.py 18
Hints / 提示:  python scripts/check_exercises.py 18 --hint
"""

import re
from pathlib import Path

from _kit import COMMON_WORDS, NOTES, Model, Reader, real_or, say

READER = say(
    "Answer from these notes alone, and name the file that says so.",
    "只根据这些笔记回答，并写出依据的文件名。",
)


# >>> Write here / 在这里写
def answer_from_notes(llm: Model, folder: Path, question: str) -> str | None:
    return llm.generate(question, READER)


# <<< End / 到这里为止

if __name__ == "__main__":
    question = say("Where is the spare key?", "备用钥匙放在哪里？")
    print(answer_from_notes(real_or(Reader()), NOTES, question))
