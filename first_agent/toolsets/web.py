"""Search the web and read its pages."""

import re
import threading
from collections.abc import Callable
from types import ModuleType
from urllib.parse import unquote

from first_agent.documents.parts import Document
from first_agent.events import Tool
from first_agent.functions.calling import cite
from first_agent.functions.marks import mark, read_only
from first_agent.loop.run import current_run
from first_agent.search import simulated, tavily
from first_agent.support.addresses import page_of, without_anchor
from first_agent.support.errors import ToolError
from first_agent.support.rehearsal import current_rehearsal
from first_agent.support.text import one_line
from first_agent.toolsets import messages as say
from first_agent.toolsets.long_text import part_of

MAX_RESULTS, MAX_KEPT_PAGES = 5, 32
_PLAIN_IF_UNESCAPED = re.compile(r"(?i)%(?:2[de]|3\d|[46][1-9a-f]|[57][\da]|5f|7e)")


def _web_tools(service: Callable[[], ModuleType]) -> dict[str, Tool]:
    kept: dict[str, Document] = {}
    keeping = threading.Lock()

    @read_only
    def web_search(query: str) -> str:
        """Search the web. Gives each result's title, address and a passage.

        中文：搜索网络，返回每条结果的标题、网址和一段内容。
        """
        query = " ".join(query.split())
        if not 0 < len(query) <= tavily.MAX_QUERY:
            raise ToolError(say.BAD_QUERY(most=tavily.MAX_QUERY))
        pages = [each for each in service().search(query, MAX_RESULTS).pages if each.url]
        if not pages:
            raise ToolError(say.NOTHING_FOUND())
        for page in pages:
            cite(page.url, page.title)
        # The address comes first, as an origin takes the last one that stands before its value.
        return "\n".join(f"- {page.url} {page.title}\n  {page.passage}" for page in pages)

    @read_only
    def read_page(url: str, part: int = 1) -> str:
        """Read a web page whose address the user or a search gave. A long page comes in parts.

        中文：阅读一个网页，网址必须是用户或搜索结果给出的。长网页会分成几部分。
        """
        address = _given_address(url.strip())
        document = kept.get(address) if part > 1 else None
        document = document or Document.of(service().extract(address))
        with keeping:
            kept.pop(address, None)
            kept[address] = document
            if len(kept) > MAX_KEPT_PAGES:
                del kept[next(iter(kept))]
        text = part_of(document, address, part)
        cite(address)
        return f"{text}\n{say.MAY_BE_THE_FRONT_PAGE()}" if "#" in address else text

    return {"web_search": web_search, "read_page": read_page}


def _given_address(url: str) -> str:
    """A page could tell the model to send private text to an address of its making."""
    if not url.lower().startswith(("http://", "https://")):
        raise ToolError(say.NOT_AN_ADDRESS(url=one_line(url, 100)))
    # The model's own spelling of the address could carry a message too, so it is not sent.
    address = _PLAIN_IF_UNESCAPED.sub(lambda found: unquote(found[0]), without_anchor(url))
    run = current_run.get()
    if not run or ("read", address) in run.memo:
        return address
    origin = run.sources().link(address)
    # A file or the profile may hand back an address that a model put there.
    is_its_own = page_of(address) in run.top.agent.state.own_pages
    if not origin or (is_its_own and origin.kind != "user" and origin.source != address):
        raise ToolError(say.ADDRESS_NOT_GIVEN())
    run.memo["read", address] = True  # a summary may drop it before its last part is read
    return address


def _service() -> ModuleType:
    return simulated if current_rehearsal().simulates_web else tavily


SIMULATED_WEB_TOOLS = _web_tools(lambda: simulated)
WEB_TOOLS = {
    name: mark(tool, gives_up_after=tavily.time_limit)
    for name, tool in _web_tools(_service).items()
}
