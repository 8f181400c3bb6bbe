"""Read the request and the results out of a prompt, and choose the rule that replies."""

import re
from collections.abc import Callable

from first_agent.protocol.history import OBSERVATION, content, is_request, observed
from first_agent.protocol.messages import REQUEST, SUMMARISE
from first_agent.protocol.model import show_plain
from first_agent.simulation import messages as say
from first_agent.simulation.listed import listed_in, travel_tools
from first_agent.simulation.research import research_step
from first_agent.simulation.travel import Wish, travel_step, wish_in
from first_agent.simulation.trips import LENGTH, trip_step
from first_agent.support.context import current_language, running
from first_agent.support.language import language_of

_CALL = re.compile(r"(?=(\b(\w{1,64})\(.*\)))", re.ASCII)
_ENTRY = re.compile(
    r"\n(?=Thought: |Action: |Observation: |用户请求: |User request: |\(Date|\(日期)"
)

Rules = Callable[[str, list[str], str], str | None]
"""(the request, its results so far, the system prompt) → a reply, or None for our own rules."""


class FakeLLM:
    """A simulated model. Like a real one, it knows only the tools that its prompt lists."""

    simulated = True
    _rules: Rules | None = None  # a subclass need not call __init__

    def __init__(self, rules: Rules | None = None) -> None:
        self._rules = rules

    def generate(self, prompt: str, system_prompt: str = "") -> str:
        show_plain(prompt, system_prompt)
        entries = _ENTRY.split(prompt)
        requests = [at for at, entry in enumerate(entries) if is_request(entry)]
        latest = entries[requests[-1]] if requests else prompt
        is_chinese = (
            latest.startswith(REQUEST.zh)
            or current_language() == language_of(content(latest)) == "zh"
        )
        with running("zh" if is_chinese else "en"):
            if system_prompt.startswith(tuple(text[:9] for text in SUMMARISE)):
                return say.SUMMARY(facts=" ".join(list(_results(entries).values())[-3:]))
            if not requests:
                return say.finish(say.NO_REQUEST())
            asked = [content(entries[at]) for at in requests]
            return self._reply(asked, entries[requests[-1] :], system_prompt)

    def _reply(self, asked: list[str], since: list[str], system_prompt: str) -> str:
        request, tools = asked[-1], listed_in(system_prompt)
        seen = [observed(each) for each in since if each.startswith(OBSERVATION)]
        for call in (call for call, name in _CALL.findall(request) if name in tools):
            made = f"Thought: {say.AS_TOLD()}\nAction: {call}"
            return say.finish(say.IT_GAVE(result=" ".join(seen))) if seen else made
        own = self._rules and self._rules(request, seen, system_prompt)
        if own and set(re.findall(r"(?m)^Action: (\w+)\(", own)) <= tools.keys():
            return own
        if step := research_step(request, tools, seen):
            return step
        weather, sights = travel_tools(tools)
        if not weather:
            return say.finish(say.NO_TRAVEL_TOOLS(request=request))
        wish, results = Wish(), _results(since)
        for each in asked:
            wish = wish_in(each, wish)
        if wish.cities and sights and "day" in weather.parameters and LENGTH.search(request):
            return trip_step(request, wish.cities[0](), weather, sights, system_prompt, results)
        return travel_step(request, wish, weather, sights, results)


def _results(entries: list[str]) -> dict[str, str]:
    """Each call in the history, with the Observation that answered it."""
    results: dict[str, str] = {}
    waiting: list[str] = []
    for entry in entries:
        if entry.startswith("Thought: "):
            waiting = []
        elif entry.startswith("Action: "):
            waiting.append(content(entry))
        elif entry.startswith(OBSERVATION) and waiting:
            results[waiting.pop(0)] = observed(entry)
    return results
