"""05. Break a parser, then harden it: one solution / 先弄坏解析器，再加固它：参考答案

When a call is cut off, why return None and not your best guess?
A guess runs a call that the model never made: transfer(amount="10 may have been going on to say
1000. Asking the model again costs one step, and a wrong call may cost far more.

调用写到一半断了，为什么要返回 None，而不是尽量猜一个？
一猜，就可能执行模型根本没有发出的调用：transfer(amount="10 后面也许还有两个零。再问模型一次只多花
一步，执行错了代价可能大得多。
"""

import re

from _kit import Untidy, say, watch

from first_agent import SIMULATED_TOOLS, Agent

Call = tuple[str, dict[str, str]]


def naive_parse(reply: str) -> Call:
    name, inside = re.search(r"Action: (\w+)\((.*?)\)", reply).groups()
    return name, dict(re.findall(r'(\w+)="(.*?)"', inside))


# >>> Write here / 在这里写
BREAKERS = [
    'Action：get_weather(city="Paris")',
    "Action: get_weather(city='Paris')",
    'Action: get_weather(city="Frankfurt (Oder)")',
]
LABEL = re.compile(r"^\**Action\**[:：]\**\s*", re.MULTILINE)
PAIR = r"""(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')"""
CALL = re.compile(rf"(\w+)\(((?:\s*{PAIR}\s*,?)*)\)")


def parse(reply: str) -> Call | None:
    label = LABEL.search(reply)
    call = label and CALL.match(reply, label.end())
    if not call:
        return None
    return call[1], {key: double or single for key, double, single in re.findall(PAIR, call[2])}


# <<< End / 到这里为止

if __name__ == "__main__":
    # Untidy's calls reach the agent only through your parse / Untidy 的调用只经过你的 parse
    watch(Agent(Untidy(parse), SIMULATED_TOOLS, 3), say("How warm is Tokyo?", "东京多少度？"))
