"""When a reply of the right form still needs a closer look."""

import re

MAX_CALLS = 20
# What stands in Finish[...] when a model has only echoed its instructions.
NO_REAL_ANSWER = (
    r"[<{]?(?:(?:your|the)[ _])?(?:final[ _])?(?:answer|你的回答|最终答案|最终回答|答案)"
    r"(?:[ ]here)?[>}]?|\.\.\.|…*"
)
DOUBTFUL = re.compile(
    rf"""  think(?:ing)?[>\]▷] | reasoning> | </thought> | <[|｜]  # reasoning, or template tokens
         | ="(?: [<{{\[] | \.\.\." | 参数值" )                     # a placeholder, or JSON as text
         | [:.~%]\\ | \\n(?-i:[a-z]|[\w-]*\.)                      # a path or a formula
         | Action:[ ]\w+\[ \s* (?: (?:{NO_REAL_ANSWER}) [ ]?\] | \w+[ ]?=[ ]?["'“] )
    """,
    re.IGNORECASE | re.VERBOSE,
)
