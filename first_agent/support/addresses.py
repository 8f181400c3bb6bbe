"""Find the web addresses in a text."""

import re
from urllib.parse import unquote

_PLAIN = r"[\w%/:@!$&'+,;=?#.~-]"
# Chinese has no spaces, so an address takes it in only where one of its own parts begins.
ADDRESS = re.compile(
    rf"""(?<![A-Za-z])[A-Za-z]{{2,10}}:// (?=[\w])
    (?: {_PLAIN} | \({_PLAIN}{{0,200}}\) | (?<=[/=\#_(-])[\u00c0-\u1fff\u3040-\ud7af]+
      | (?<=[A-Za-z])[\u00c0-\u024f] )+
    (?<![.,;:!?'~])""",
    re.VERBOSE | re.ASCII,
)


def page_of(address: str) -> str:
    """The same for each way of writing one page's address."""
    rest = re.sub(r"(?i)\Ahttps?://", "", address).partition("#")[0].replace("&amp;", "&")
    host, slash, path = unquote(rest).rstrip("/").partition("/")
    return host.lower() + slash + path
