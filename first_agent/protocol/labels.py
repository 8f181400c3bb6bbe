"""Find the labels: Thought, Action, Observation, and the other ways that models spell them."""

import re

from first_agent.support.patterns import compiled_when_used

# Every repeat is bounded, so a label costs the same to rule out however long the line is.
_NAMES = r"""
    (?: (?P<input>       action[ _]?input | tool[ _]input | (?:行动|动作|工具)(?:输入|参数) )
      | (?P<thought>     thoughts? | thinking | reasoning | 思考过程 | 思考 | 想法 | 思路 )
      | (?P<action>      (?:next[ ]|final[ ])?actions? | tool[ _]call
                       | 行动 | 动作 | 调用工具 | 工具调用 )
      | (?P<observation> observations? | tool[ _](?:result|response|output) | 观察结果 | 观察 )
      | (?P<answer>      final[ _]?answer | answer | finish
                       | 最终答案 | 最终回答 | 最终回复 | 答案 | 回答 )
    )
"""
LABEL = rf"""
    [ \t\u3000]{{0,16}}
    (?: (?P<heading>\#{{1,6}}) | [-*+>•] | \d{{1,2}}[.)、] | step[ ]\d{{1,2}}[:.] | assistant: )?
    [ ]{{0,4}} (?P<open>\*\*|__|[*`【\[<])?
    {_NAMES}
    (?: [ ]?\d{{1,3}} )? (?: [ ]?[(（]\w{{1,12}}[)）](?=[*]{{0,2}}[:：]) )?
    (?(open) (?: (?:\*\*|__|[*`】\]]) [ ]?[:：] | [:：](?:\*\*|__|[*`])?
               | [】\]>] | \*\*(?=[ ]?\n) )
           | (?: [ ]{{0,2}}[:：] | (?(heading)(?=[ ]?\n)|(?!)) ) )
"""
_FLAGS = re.VERBOSE | re.IGNORECASE | re.MULTILINE
LINE_LABEL = compiled_when_used(rf"(?: ^ | (?<=</thought>) | (?<=</action>) ) {LABEL}", _FLAGS)
# With no tools, only a reply that opens like this is read as the protocol.
OPENS_A_STEP = re.compile(
    r"(?:```\w*)?\W{0,9}(?:(?:Thought|Action)(?: ?\d)?\W{0,3}[:：]|Finish\[)", re.IGNORECASE
)
