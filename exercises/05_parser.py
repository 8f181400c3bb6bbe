"""05. Break a parser, then harden it / 先弄坏解析器，再加固它

A model keeps to a format only most of the time. A parser that expects perfect text crashes on one
stray colon, or reads half a city's name and says nothing. Hello-Agents reads the Action with a few
regular expressions, in section 1.3.3.
Think about afterwards: when a call is cut off, why return None and not your best guess?

1. Put three different replies in BREAKERS. In each, a person can see a get_weather call with a
   city, but naive_parse crashes or misreads it.
2. Write parse with `re`, without parse_action. It returns (name, arguments), or None if there is
   no whole call. It must read your three, and cope with a full-width colon, **Action:** in bold,
   single quotes, spaces around =, brackets inside a value, and a made-up Observation and Action
   after the real one.

模型只是大体上遵守格式。解析器如果只认标准写法，一个全角冒号就能让它崩溃；更糟的是只读到半个城市
名，却一声不响。《Hello-Agents》在 1.3.3 节用几个正则表达式来解析 Action。
做完想一想：调用写到一半断了，为什么要返回 None，而不是尽量猜一个？

1. 在 BREAKERS 里写三条不同的回复：人能看出其中有一次带城市的 get_weather 调用，
   naive_parse 却会崩溃或读错。
2. 用 re 写出 parse，不要用 parse_action。它返回 (工具名, 参数字典)，没有完整的调用就返回 None。
   它要能读出你写的那三条，还要能处理：全角冒号、加粗的 **Action:**、单引号、
   等号两边的空格、值里面的括号，以及真正的调用之后模型自己编的 Observation 和 Action。

Watch / 运行:  python exercises/05_parser.py
Check / 检查:  python scripts/check_exercises.py 05
Hints / 提示:  python scripts/check_exercises.py 05 --hint
"""

import re

from _kit import Untidy, say, watch

from first_agent import SIMULATED_TOOLS, Agent

Call = tuple[str, dict[str, str]]


def naive_parse(reply: str) -> Call:
    name, inside = re.search(r"Action: (\w+)\((.*?)\)", reply).groups()
    return name, dict(re.findall(r'(\w+)="(.*?)"', inside))


# >>> Write here / 在这里写
BREAKERS: list[str] = []


def parse(reply: str) -> Call | None:
    return naive_parse(reply)


# <<< End / 到这里为止

if __name__ == "__main__":
    # Untidy's calls reach the agent only through your parse / Untidy 的调用只经过你的 parse
    watch(Agent(Untidy(parse), SIMULATED_TOOLS, 3), say("How warm is Tokyo?", "东京多少度？"))
