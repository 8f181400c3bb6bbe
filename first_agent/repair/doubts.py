"""The signs that a reply may not mean what its form says. At worst they cost a second try."""

import re

from first_agent.protocol.markers import CLOSES, OPENS
from first_agent.support.patterns import compiled_when_used

MAX_CALLS, MAX_VALUES = 20, 10_000
# A blank left to be filled in: <city name>, {{city}}, [your city]. Markup such as <br> is none.
BLANK = r"""
      < (?=[^<>]*(?:[ _]|[^ -~])) \w[\w ,'-]{0,80} > | \$?\{\{?[ ]?[^\W\d][\w .]{0,40}\}?\}
    | \[ (?=.{0,80}(?:insert|your|name|here|result|名|此处|结果)) [^\W\d][\w ]{0,80} \]
    | \.\.\. | …+
"""
NO_REAL_ANSWER = rf"""
      [<{{]? (?:(?:your|the)[ _])? (?:final[ _])? (?:answer|你的回答|最终答案|最终回答|答案)
      (?:[ ]here)? [>}}]? | {BLANK} |
"""
# With any of these, even a reply in the protocol's exact form goes to the repairs.
DOUBTFUL = re.compile(
    rf"""  {OPENS.pattern} | {CLOSES.pattern} | </thought> | <[|｜]  # reasoning, or template tokens
         | [:：][ \n]{{1,9}}Action:                                    # the Thought runs on into it
         | ="(?: [<{{\[$…] | \.\.\." | 参数值" | (?-i:[A-Z]+_) )    # a blank, or JSON as text
         | \A(?:[^,]*,){{{MAX_VALUES - 2}}}                          # perhaps too many values
         | [:.~%]\\ | \\n(?-i:[a-z]|[\w-]{{0,80}}\.)                # a path or a formula
         | Action:[ ]\w+\[ \s* (?: (?:{NO_REAL_ANSWER})[ ]?\]     # no real answer,
             | \w+[ ]?=[ ]?["'“] | `*(?:Action:[ ])?[\w.]+[(（] )  # or a field or call in its place
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Before a call, these make it a possibility. After one, they may take it back.
HEDGE = compiled_when_used(
    r"\b(?:not|never|no|if|unless|instead|without|later|could|would|might|example|for \w+ in)\b"
    r"|n['’]t|e\.g\.|不|别|无需|如果|若|例如|比如|稍后",
    re.IGNORECASE,
)
RETRACTS = compiled_when_used(
    r"\b(?:not|never|no|unless|instead|actually|sorry|oops|meant?|wrong|mistake|correction|ignore"
    r"|cancel|scratch|disregard|rather|only if|but|hold|second thought|wait(?! for))\b|n['’]t"
    r"|不|别|错|等等|等一下|作废|取消|算了|抱歉|更正|改[为成]|应该是|但",
    re.IGNORECASE,
)
# How a program writes an error, where a model writes a sentence.
ERROR_SHAPE = r"""
      \W? (?:\w+[ ])? [\w.]{0,60} (?i:error|exception|错误) (?:[ ]code)? (?:[ ]\d+)? [:：\]]
    | (?:HTTP\S*[ ])? [45]\d\d (?:[ ][A-Z][a-z]+){1,4} (?:\Z|[.:\n])  # a status line
    | <(?i:!doctype|html)                                            # a proxy's page
"""
