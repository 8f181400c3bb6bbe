"""The words by which a model holds back from a call. At worst they cost a second try."""

import re

# Before a call, these make it a possibility. After one, they may take it back.
HEDGE = re.compile(
    r"\b(?:not|never|no|if|unless|instead|without|later|could|would|might|example|for \w+ in)\b"
    r"|n['’]t|e\.g\.|不|别|无需|如果|若|例如|比如|稍后",
    re.IGNORECASE,
)
RETRACTS = re.compile(
    r"\b(?:not|never|no|unless|instead|actually|sorry|oops|meant?|wrong|mistake|correction|ignore"
    r"|cancel|scratch|disregard|rather|only if|but|hold|second thought|wait(?! for))\b|n['’]t"
    r"|不|别|错|等等|等一下|作废|取消|算了|抱歉|更正|改[为成]|应该是|但",
    re.IGNORECASE,
)
