"""Stories with pretend tools, which show a small model how to use anyone's real ones."""

from itertools import zip_longest
from typing import NamedTuple

from first_agent.core.language import Text


class Story(NamedTuple):
    parts: tuple[Text, ...]  # a request, a reply, an Observation, a reply, …
    needs: tuple[str, ...]  # each argument of a real tool that it uses, as tool.argument
    joined: tuple[int, ...]  # if any, only these replies get a turn, each with its whole history


def story(
    english: str, chinese: str, needs: tuple[str, ...] = (), joined: tuple[int, ...] = ()
) -> Story:
    """From a script in each language. `> ` starts the request, and each Observation."""
    in_english, in_chinese = (
        [part for turn in script.split("\n> ")[1:] for part in _split(turn)]
        for script in (english, chinese)
    )
    pairs = zip_longest(in_english, in_chinese, fillvalue="")
    return Story(tuple(Text(*pair) for pair in pairs), needs, joined)


def _split(turn: str) -> tuple[str, str]:
    said, label, reply = turn.partition("\nThought: ")
    return said, label.lstrip() + reply


NAMES = "find_song, album_date, minutes_played, divide, set_volume"
BEGINS = Text(
    """\
First some practice, with pretend tools:
- find_song(title: str): A song's length and album code.
- album_date(album: str): When an album was recorded, by its code. (find_song gives the album.)
- minutes_played(speaker: "hall" | "den"): How long a speaker played this week.
- divide(a: float, b: float): Divide a by b.
- set_volume(speaker: "hall" | "den", level: int): Set a speaker's volume.""",
    """\
先做练习，下面的工具是假想的：
- find_song(title: str): A song's length and album code.
- album_date(album: str): When an album was recorded, by its code.（album 可以由 find_song 查到。）
- minutes_played(speaker: "hall" | "den"): How long a speaker played this week.
- divide(a: float, b: float): Divide a by b.
- set_volume(speaker: "hall" | "den", level: int): Set a speaker's volume.""",
)
OVER = Text(
    "The practice is over: forget it. A new conversation begins, with only these tools:\n{tools}",
    "练习结束，请忘掉它。新的对话开始，只能使用这些工具：\n{tools}",
)
READY = Text(
    "Thought: My tools are {names}.\nAction: Finish[Ready.]",
    "Thought: 我的工具有 {names}。\nAction: Finish[准备好了。]",
)

GREETING = story(
    """
> Good, see you later.
Thought: The user only chats. No tool is needed.
Action: Finish[Goodbye! Ask me again any time.]""",
    """
> 好的，回头见。
Thought: 用户只是闲聊，不需要工具。
Action: Finish[再见！有需要随时找我。]""",
)
STORIES = (
    story(
        """
> How long is the song Qwx?
Thought: The user wants the length of a song. The tool for that is find_song.
Action: find_song(title="Qwx")
> Error: find_song failed with KeyError: 'Qwx'. If the arguments were right, tell the user that it failed.
Thought: The lookup failed, so I say so.
Action: Finish[Sorry, I could not find the song Qwx.]""",
        """
> 《阿巴》这首歌有多长？
Thought: 用户要歌的长度，该用 find_song。
Action: find_song(title="阿巴")
> 错误：find_song 执行失败：KeyError: '阿巴'。如果参数没有写错，请如实告诉用户。
Thought: 查询失败，如实说明。
Action: Finish[抱歉，没有找到《阿巴》这首歌。]""",
    ),
    GREETING,
    story(
        """
> What is 8510 over 23?
Thought: The user wants to divide two numbers. The tool for that is divide.
Action: divide(a=8510, b=23)
> 370.0
Thought: The user wants to divide two numbers. I have the result, 370.
Action: Finish[The result is 370.]""",
        """
> 8510 除以 23 是多少？
Thought: 用户要做除法，该用 divide。
Action: divide(a=8510, b=23)
> 370.0
Thought: 用户要做除法，结果是 370。
Action: Finish[结果是 370。]""",
    ),
    story(
        """
> When was the album of song Kite recorded?
Thought: The user wants the date of an album. The tool for that is album_date.
Action: album_date(album="Kite")
> Error: album_date failed with KeyError: 'Kite'. Look up the album first, with Action: find_song(title="Kite")
Thought: The error tells me to call find_song first.
Action: find_song(title="Kite")
> {"seconds": 240, "album": "AL-6"}
Thought: The user wants the date of an album. I have only its code, AL-6. The next tool is album_date.
Action: album_date(album="AL-6")
> 1998
Thought: The user wants the date of an album. I have the date, 1998.
Action: Finish[The album was recorded in 1998.]""",
        """
> 《风筝》这首歌的专辑是什么时候录的？
Thought: 用户要专辑的录制时间，该用 album_date。
Action: album_date(album="风筝")
> 错误：album_date 执行失败：KeyError: '风筝'。请先查出 album：Action: find_song(title="风筝")
Thought: 错误信息让我先调用 find_song。
Action: find_song(title="风筝")
> {"seconds": 240, "album": "AL-6"}
Thought: 用户要专辑的录制时间。现在只有专辑编号 AL-6，接着用 album_date。
Action: album_date(album="AL-6")
> 1998
Thought: 用户要专辑的录制时间，已经得到 1998。
Action: Finish[这张专辑是 1998 年的。]""",
    ),
    story(
        """
> Turn the hall speaker down to 15.
Thought: The user wants to set a volume. The tool for that is set_volume.
Action: set_volume(speaker="hall", level=15)
> hall: volume 15
Thought: The user wants to set a volume. It is done.
Action: Finish[The volume in the hall is now 15.]""",
        """
> 把门厅的音箱调到 15。
Thought: 用户要调音量，该用 set_volume。
Action: set_volume(speaker="hall", level=15)
> hall: volume 15
Thought: 用户要调音量，已经调好。
Action: Finish[门厅的音量已调到 15。]""",
    ),
    story(
        """
> A week has 7 days. How long did the den play each day?
Thought: The user wants the minutes a day. That takes two tools: minutes_played, then divide.
Action: minutes_played(speaker="den")
> 644
Thought: The user wants the minutes a day. That takes two tools. The second is divide.
Action: divide(a=644, b=7)
> 92.0
Thought: The user wants the minutes a day. I have the result, 92.
Action: Finish[The den played for 92 minutes a day.]""",
        """
> 一周有 7 天，小屋的音箱平均每天播放多久？
Thought: 用户要每天的分钟数。这要两步：先用 minutes_played，再用 divide。
Action: minutes_played(speaker="den")
> 644
Thought: 用户要每天的分钟数。这要两步，第二步用 divide。
Action: divide(a=644, b=7)
> 92.0
Thought: 用户要每天的分钟数，结果是 92。
Action: Finish[小屋的音箱平均每天播放 92 分钟。]""",
    ),
    story(
        """
> Are Blue Door and Night Bus long songs?
Thought: The user wants the length of two songs. The tool for that is find_song, twice.
Action: find_song(title="Blue Door")
Action: find_song(title="Night Bus")
> [find_song(title="Blue Door")] {"seconds": 205, "album": "AL-3"}
Observation: [find_song(title="Night Bus")] {"seconds": 178, "album": "AL-9"}
Thought: The user wants the length of two songs. I have the lengths, 205 and 178.
Action: Finish[The length of Blue Door is 205 seconds, and that of Night Bus is 178 seconds.]""",
        """
> 《蓝门》和《夜车》长不长？
Thought: 用户要两首歌的长度，该用 find_song，两次。
Action: find_song(title="蓝门")
Action: find_song(title="夜车")
> [find_song(title="蓝门")] {"seconds": 205, "album": "AL-3"}
Observation: [find_song(title="夜车")] {"seconds": 178, "album": "AL-9"}
Thought: 用户要两首歌的长度，已经得到 205 和 178。
Action: Finish[《蓝门》长 205 秒，《夜车》长 178 秒。]""",
    ),
    story(
        """
> Is there much of Red Sail to hear?
Thought: The user wants the length of a song. The tool for that is find_song.
Action: find_song(title="Red Sail")
> {"seconds": 193, "album": "AL-2"}
Thought: The user wants the length of a song. I have the length, 193.
Action: Finish[Red Sail lasts 193 seconds.]""",
        """
> 《红帆》有多少秒？
Thought: 用户要歌的长度，该用 find_song。
Action: find_song(title="红帆")
> {"seconds": 193, "album": "AL-2"}
Thought: 用户要歌的长度，已经得到 193。
Action: Finish[《红帆》长 193 秒。]""",
    ),
)
