"""Stories with pretend tools, which show a small model how to use anyone's real ones."""

from typing import NamedTuple

from first_agent.core.language import Text


class Story(NamedTuple):
    parts: tuple[Text, ...]  # a request, a reply, an Observation, a reply, …
    needs: tuple[str, ...] = ()  # each argument of a real tool that it uses, as tool.argument


def story(english: str, chinese: str, needs: tuple[str, ...] = ()) -> Story:
    """From a script in each language. `> ` starts the request, and each Observation."""
    scripts = (each.strip().removeprefix("> ").split("\n> ") for each in (english, chinese))
    turns = ([part for turn in script for part in _split(turn)] for script in scripts)
    return Story(tuple(Text(*pair) for pair in zip(*turns, strict=True)), needs)


def _split(turn: str) -> tuple[str, str]:
    said, label, reply = turn.partition("\nThought: ")
    return said, label.lstrip() + reply


NAMES = "find_song, album_year, minutes_played, divide, set_volume"
BEGINS = Text(
    """\
First some practice, with pretend tools:
- find_song(title: str): A song's length and album code.
- album_year(album: str): The year of an album, by its code. (find_song gives the album.)
- minutes_played(): Minutes of music played this week.
- divide(a: float, b: float): Divide a by b.
- set_volume(speaker: "hall" | "den", level: int): Set a speaker's volume.""",
    """\
先做练习，下面的工具是假想的：
- find_song(title: str): A song's length and album code.
- album_year(album: str): The year of an album, by its code.（album 可以由 find_song 查到。）
- minutes_played(): Minutes of music played this week.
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
> Hi there.
Thought: The user only chats. No tool is needed.
Action: Finish[Hello! What can I do for you?]""",
    """
> 你好呀。
Thought: 用户只是闲聊，不需要工具。
Action: Finish[你好！有什么可以帮你的？]""",
)
STORIES = (
    GREETING,
    story(
        """
> How long is the song Qwx?
Thought: Wanted: a song's length. Tools to use: find_song.
Action: find_song(title="Qwx")
> Error: find_song failed with KeyError: 'Qwx'. If the arguments were right, tell the user that it failed.
Thought: The lookup failed, so I say so.
Action: Finish[Sorry, I could not find the song Qwx.]""",
        """
> 《阿巴》这首歌有多长？
Thought: 要的是：歌的长度。要用的工具：find_song。
Action: find_song(title="阿巴")
> 错误：find_song 执行失败：KeyError: '阿巴'。如果参数没有写错，请如实告诉用户。
Thought: 查询失败，如实说明。
Action: Finish[抱歉，没有找到《阿巴》这首歌。]""",
    ),
    story(
        """
> Turn the hall speaker down to 15.
Thought: Wanted: a lower volume. Tools to use: set_volume.
Action: set_volume(speaker="hall", level=15)
> hall: volume 15
Thought: Wanted: a lower volume. Got: volume 15. That is it.
Action: Finish[The hall speaker is now at 15.]""",
        """
> 把门厅的音箱调到 15。
Thought: 要的是：调音量。要用的工具：set_volume。
Action: set_volume(speaker="hall", level=15)
> hall: volume 15
Thought: 要的是：调音量。得到了：音量 15。可以回答。
Action: Finish[门厅音箱的音量已调到 15。]""",
    ),
    story(
        """
> A week has 7 days. How long did I listen each day?
Thought: Wanted: minutes a day. Tools to use: minutes_played, then divide.
Action: minutes_played()
> 644
Thought: Wanted: minutes a day. Got: minutes a week, 644. That is not it yet, so divide is next.
Action: divide(a=644, b=7)
> 92.0
Thought: Wanted: minutes a day. Got: 92. That is it.
Action: Finish[You listened for 92 minutes a day.]""",
        """
> 一周有 7 天，我平均每天听多久？
Thought: 要的是：每天的分钟数。要用的工具：先 minutes_played，再 divide。
Action: minutes_played()
> 644
Thought: 要的是：每天的分钟数。得到了：一周 644 分钟。还不够，接着用 divide。
Action: divide(a=644, b=7)
> 92.0
Thought: 要的是：每天的分钟数。得到了：92。可以回答。
Action: Finish[你平均每天听 92 分钟。]""",
    ),
    story(
        """
> How long are Blue Door and Night Bus?
Thought: Wanted: two lengths. Tools to use: find_song twice.
Action: find_song(title="Blue Door")
Action: find_song(title="Night Bus")
> [find_song(title="Blue Door")] {"seconds": 205, "album": "AL-3"}
Observation: [find_song(title="Night Bus")] {"seconds": 178, "album": "AL-9"}
Thought: Wanted: two lengths. Got: 205 and 178 seconds. That is it.
Action: Finish[Blue Door lasts 205 seconds, and Night Bus 178.]""",
        """
> 《蓝门》和《夜车》各有多长？
Thought: 要的是：两首歌的长度。要用的工具：find_song 两次。
Action: find_song(title="蓝门")
Action: find_song(title="夜车")
> [find_song(title="蓝门")] {"seconds": 205, "album": "AL-3"}
Observation: [find_song(title="夜车")] {"seconds": 178, "album": "AL-9"}
Thought: 要的是：两首歌的长度。得到了：205 秒和 178 秒。可以回答。
Action: Finish[《蓝门》长 205 秒，《夜车》长 178 秒。]""",
    ),
    story(
        """
> Which year is the album of song Kite from?
Thought: Wanted: a year. Tools to use: find_song, then album_year.
Action: find_song(title="Kite")
> {"seconds": 240, "album": "AL-6"}
Thought: Wanted: a year. Got: an album code, AL-6. That is not it yet, so album_year is next.
Action: album_year(album="AL-6")
> 1998
Thought: Wanted: a year. Got: 1998. That is it.
Action: Finish[The album of Kite is from 1998.]""",
        """
> 《风筝》这首歌的专辑是哪一年的？
Thought: 要的是：年份。要用的工具：先 find_song，再 album_year。
Action: find_song(title="风筝")
> {"seconds": 240, "album": "AL-6"}
Thought: 要的是：年份。得到了：专辑编号 AL-6。还不够，接着用 album_year。
Action: album_year(album="AL-6")
> 1998
Thought: 要的是：年份。得到了：1998。可以回答。
Action: Finish[《风筝》的专辑是 1998 年的。]""",
    ),
)
