"""The simulated model's rules for research: pass the topic on, plan, search, read, and write."""

import json
import re

from first_agent.events import Action
from first_agent.functions.messages import ERROR
from first_agent.protocol.history import step_text
from first_agent.protocol.messages import NO_TOOL_LIST
from first_agent.support.addresses import addresses_in
from first_agent.travel import messages as say

_ASKS_FOR_A_PLAN = re.compile(r'(.*) [(（][^(（]*JSON[^(（]*"questions"[^(（]*[)）]\Z', re.DOTALL)
_NOTE = re.compile(r"^- .*\[\d+\]$", re.MULTILINE)


def research_step(request: str, system_prompt: str, seen: list[str]) -> str | None:
    """`seen` has this request's results so far. None if the agent has none of these roles."""
    if "- research(topic" in system_prompt:
        call = Action("research", {"topic": request})
        return _finish(seen[-1]) if seen else step_text(say.PASS_IT_ON(), [call])
    if "- web_search(" in system_prompt and "- get_weather(" not in system_prompt:
        return _search_and_read(request, seen)
    if not any(each in system_prompt for each in NO_TOOL_LIST):
        return None
    if topic := _ASKS_FOR_A_PLAN.match(request):
        questions = [each(topic=topic[1]) for each in say.RESEARCH_QUESTIONS]
        return _finish(json.dumps({"questions": questions}, ensure_ascii=False))
    notes = _NOTE.findall(request)
    return _finish("\n".join([say.FAKE_REPORT(), "", *notes])) if notes else None


def _search_and_read(request: str, seen: list[str]) -> str:
    if not seen:
        return step_text(say.SEARCH_FIRST(), [Action("web_search", {"query": request[:400]})])
    address = next(addresses_in(seen[0]), None)
    if seen[1:] or not address or seen[0].startswith(ERROR(cause="")):
        return _finish(" ".join(seen[-1].split("\n")[1:]) or seen[-1])
    return step_text(say.READ_THE_FIRST(), [Action("read_page", {"url": address.text})])


def _finish(answer: str) -> str:
    return step_text(say.CAN_ANSWER(), answer=answer)
