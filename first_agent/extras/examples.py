"""A worked example for each optional tool set."""

import sys

from first_agent.core.examples import Story, reply
from first_agent.core.language import Text

_LIST = "dir docs" if sys.platform == "win32" else "ls docs"
_DONE = Text("Every part is done, so I answer.", "每一项都完成了，可以回答。")

COMPUTER = Story(
    ("execute_bash.command", "write_file.path", "write_file.content"),
    Text("Show me what is in docs, and save the word ready as status.txt.", "看看 docs 里有什么，再把 ready 存成 status.txt。"),
    (
        (reply(Text("First a command, then a file. Now the command.", "先运行命令，再写文件。现在运行命令。"), Text(*[f'execute_bash(command="{_LIST}")'] * 2)), Text("plan.md", "plan.md")),
        (reply(Text("First a command, then a file. Now the file.", "先运行命令，再写文件。现在写文件。"), Text(*['write_file(path="status.txt", content="ready")'] * 2)), Text("Wrote 5 characters to status.txt.", "已向 status.txt 写入 5 个字符。")),
        (reply(Text("The file is written, so I answer.", "文件已写好，可以回答。"), Text("Finish[docs holds plan.md, and I saved status.txt.]", "Finish[docs 里有 plan.md，status.txt 已保存。]")), None),
    ),
)  # fmt: skip
NOTES = Story(
    ("search_notes.query",),
    Text("Where did I leave my bicycle?", "我把自行车停在哪里了？"),
    (
        (reply(Text("The notes may say, so I search them.", "笔记里可能有，先搜索。"), Text('search_notes(query="bicycle")', 'search_notes(query="自行车")')), Text("[home.md:4] The bicycle is behind the bakery.", "[home.md:4] 自行车停在面包店后面。")),
        (reply(_DONE, Text("Finish[It is behind the bakery (home.md:4).]", "Finish[停在面包店后面（home.md:4）。]")), None),
    ),
)  # fmt: skip
PROFILE = Story(
    ("remember.preference",),
    Text("Keep in mind that I hate queues.", "记一下，我讨厌排队。"),
    (
        (reply(Text("This is a lasting preference, so I keep it.", "这是长期的偏好，应该记下来。"), Text('remember(preference="hates queues")', 'remember(preference="讨厌排队")')), Text("Remembered: hates queues", "已记住：讨厌排队")),
        (reply(_DONE, Text("Finish[I will remember that you hate queues.]", "Finish[好的，已经记住你讨厌排队。]")), None),
    ),
)  # fmt: skip
