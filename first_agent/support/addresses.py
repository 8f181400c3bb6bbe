"""Find the web addresses in a text."""

import re

_PLAIN = r"[\w%/:@!$&'+,;=?#.~-]"
# Chinese has no spaces, so an address takes it in only where one of its own parts begins.
ADDRESS = re.compile(
    rf"""(?i:https?):// (?=[\w])
    (?: {_PLAIN} | \({_PLAIN}{{0,200}}\) | (?<=[/=\#_(-])[\u00c0-\u1fff\u3040-\ud7af]+
      | (?<=[A-Za-z])[\u00c0-\u024f] )+
    (?<![.,;:!?'~])""",
    re.VERBOSE | re.ASCII,
)
