"""Read the replies that break the protocol. Start with reader.py; a beginner need not."""

import re

from first_agent.events import Reply, Step, Tools

MAX_CALLS = 20
# What stands in Finish[...] when a model has only echoed its instructions.
NO_REAL_ANSWER = (
    r"[<{]?(?:(?:your|the)[ _])?(?:final[ _])?(?:answer|你的回答|最终答案|最终回答|答案)"
    r"(?:[ ]here)?[>}]?|\.\.\.|…*"
)
# A reply may have the right form and still need a closer look.
DOUBTFUL = re.compile(
    rf"""  think(?:ing)?[>\]▷] | reasoning> | </thought> | <[|｜]  # reasoning, or template tokens
         | ="(?: [<{{\[] | \.\.\." | 参数值" )                     # a placeholder, or JSON as text
         | [:.]\\                                                 # a Windows path
         | Action:[ ]\w+\[ \s* (?: (?:{NO_REAL_ANSWER}) [ ]?\] | \w+[ ]?=[ ]?["'“] )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def repair(reply: Reply, tools: Tools) -> Step:
    from first_agent.repair.reader import read_loosely  # its many patterns are slow to compile

    return read_loosely(reply, tools)
