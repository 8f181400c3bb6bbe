"""The simulated model's rules for research: pass the topic on, plan, search, read, and write."""

import json
import re

from first_agent.functions.messages import ERROR
from first_agent.protocol.history import step_text
from first_agent.simulation import messages as say
from first_agent.simulation.listed import Listed, travel_tools
from first_agent.support.addresses import addresses_in

_ASKS_FOR_A_PLAN = re.compile(r'(.*) [(（][^(（]*JSON[^(（]*"questions"[^(（]*[)）]\Z', re.DOTALL)
_NOTE = re.compile(r"^- .*\[\d+\]$", re.MULTILINE)


def research_step(request: str, tools: dict[str, Listed], seen: list[str]) -> str | None:
    """`seen` has this request's results so far. None if the agent has none of these roles."""
    if "research" in tools:
        call = tools["research"].call({"topic": request})
        return say.finish(seen[-1]) if seen else step_text(say.PASS_IT_ON(), [call])
    if "web_search" in tools and not travel_tools(tools)[0]:
        return _search_and_read(request, tools, seen)
    if tools:
        return None
    if topic := _ASKS_FOR_A_PLAN.match(request):
        questions = [each(topic=topic[1]) for each in say.RESEARCH_QUESTIONS]
        return say.finish(json.dumps({"questions": questions}, ensure_ascii=False))
    notes = _NOTE.findall(request)
    return say.finish("\n".join([say.FAKE_REPORT(), "", *notes])) if notes else None


def _search_and_read(request: str, tools: dict[str, Listed], seen: list[str]) -> str:
    if not seen:
        return step_text(say.SEARCH_FIRST(), [tools["web_search"].call({"query": request[:400]})])
    address = next(addresses_in(seen[0]), None)
    if seen[1:] or not (address and "read_page" in tools) or seen[0].startswith(ERROR(cause="")):
        return say.finish(" ".join(seen[-1].split("\n")[1:]) or seen[-1])
    return step_text(say.READ_THE_FIRST(), [tools["read_page"].call({"url": address.text})])
