"""04. Break a parser, then harden it: one solution / 先弄坏解析器，再加固它：参考答案"""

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
