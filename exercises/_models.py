"""Simulated models for the exercises. Each decides from its prompt alone, as a real one must."""

import json
import re
from collections.abc import Callable
from typing import Any

from first_agent import FakeLLM, parse_action
from first_agent.events import Action, Prompt, Reply
from first_agent.protocol.model import as_text
from first_agent.support.language import Text
from first_agent.travel.temperatures import temperatures

NEW_STRATEGY = (
    "Note: three suggestions were rejected. Stop suggesting, and ask what the user likes."
)
SIGHTS = {
    Text("art", "艺术"): {
        Text("Grand Gallery", "大画廊"): 120,
        Text("Print Room", "版画馆"): 50,
        Text("Mural Lane", "壁画巷"): 0,
    },
    Text("nature", "自然"): {
        Text("Cable Car", "观光缆车"): 150,
        Text("Orchid House", "兰花园"): 40,
        Text("River Path", "滨河步道"): 0,
    },
    Text("history", "历史"): {
        Text("Old Palace", "旧王宫"): 100,
        Text("Coin Museum", "钱币博物馆"): 30,
        Text("City Gate", "古城门"): 0,
    },
}
SOLD_OUT = Text("sold out", "售罄")
_LIKES, _BUDGET = Text("likes", "喜欢"), Text("budget", "预算")
_REQUEST = re.compile(r"^(?:User request|用户请求): ", re.MULTILINE)


def this_run(prompt: str) -> tuple[str, list[str]]:
    """The latest request, and the Observations since."""
    request, _, rest = _REQUEST.split(prompt)[-1].partition("\n")
    return request, re.findall(r"^Observation: (.*)", rest, re.MULTILINE)


def finish(english: str, chinese: str) -> str:
    return f"Action: Finish[{Text('{en}', '{zh}')(en=english, zh=chinese)}]"


def is_rejection(message: str) -> bool:
    return bool(re.match(r"no\b|不", message.strip(), re.IGNORECASE))


class Reckoner:
    """Cannot do sums itself. Uses a calculator if the system prompt describes one."""

    def generate(self, prompt: str, system_prompt: str) -> str:
        request, seen = this_run(prompt)
        expression = re.search(r"[-(\d][-+*/(). \d]*", request)
        if seen:
            return f"Action: Finish[{seen[-1]}]"
        if expression and re.search(r"calculator\(expression.*\): \S", system_prompt):
            return f"Action: {Action('calculator', {'expression': expression[0].strip()})}"
        return finish("No calculator is described to me.", "没有人向我介绍 calculator 工具。")


class Untidy:
    """Writes its calls untidily, and lets `parse` decide what the agent gets."""

    def __init__(self, parse: Callable[[str], tuple[str, dict[str, str]] | None]) -> None:
        self._parse = parse

    def generate(self, prompt: str, system_prompt: str) -> str:
        reply = FakeLLM().generate(prompt, system_prompt)
        if "Finish[" in reply:
            return reply
        untidy = reply.replace('"', "'")
        call = self._parse(untidy)
        print(f"{untidy!r} -> {call}")
        return f"Action: {Action(*call)}" if call else ""


class VendorDown(Exception):
    pass


class VendorSDK:
    def __init__(self, outage: str = "") -> None:
        self.outage, self.instructions, self.prompt = outage, "", ""

    def chat(self, *, instructions: str, turns: list[dict[str, str]]) -> dict[str, Any]:
        if self.outage:
            raise VendorDown(self.outage)
        self.instructions = instructions
        self.prompt = "\n".join(turn["text"] for turn in turns if turn["speaker"] == "human")
        reply = FakeLLM().generate(self.prompt, instructions)
        pieces = [{"kind": "reply", "text": reply[at : at + 20]} for at in range(0, len(reply), 20)]
        return {"output": [{"kind": "reasoning", "text": "Action: Finish[a guess]\n"}, *pieces]}


class Concierge:
    """Picks the dearest sight that fits what its prompts say of the traveller."""

    def generate(self, prompt: str, system_prompt: str) -> str:
        request, seen = this_run(prompt)
        facts = [(_LIKES(), topic()) for topic in SIGHTS if any(x in request for x in topic)]
        facts += [(_BUDGET(), number) for number in re.findall(r"\d+", request)]
        if facts and not seen:
            return "\n".join(
                f'Action: remember(topic="{key}", value="{value}")' for key, value in facts
            )
        if facts:
            return finish("I will remember that.", "我记住了。")
        told = re.findall(r"(?:likes|喜欢)[:：] ?(\w+)", system_prompt + prompt)
        likes = next((topic for word in told for topic in SIGHTS if word in topic), None)
        budget = re.search(r"(?:budget|预算)[:：] ?(\d+)", system_prompt + prompt)
        if not (likes and budget):
            return finish("What do you like, and what is your budget?", "你喜欢什么？预算是多少？")
        sight = next(name for name, price in SIGHTS[likes].items() if price <= int(budget[1]))
        return finish(f"Go to the {sight.en}.", f"推荐{sight.zh}。")


class TicketBuyer:
    """Tries the sight that was asked for, then one other that an Observation names."""

    def __init__(self, sights: list[str]) -> None:
        self._sights = sights

    def generate(self, prompt: str, system_prompt: str) -> str:
        request, seen = this_run(prompt)
        if seen and not any(each in seen[-1] for each in SOLD_OUT):
            return f"Action: Finish[{seen[-1]}]"
        latest = seen[-1] if seen else request
        untried = [name for name in self._sights if name in latest and f'"{name}"' not in prompt]
        if untried and len(seen) < 2:
            return f'Action: check_tickets(sight="{untried[0]}")'
        return finish("Sorry, it is sold out.", "抱歉，门票已售罄。")


class Suggester:
    """Offers the next sight, unless the line just before the request tells it otherwise."""

    def generate(self, prompt: str, system_prompt: str) -> str:
        *earlier, _ = _REQUEST.split(prompt)
        if earlier and earlier[-1].rstrip().endswith(NEW_STRATEGY):
            return finish("Tell me what you like, please.", "请告诉我你喜欢什么（what you like）。")
        names = [name.en for sights in SIGHTS.values() for name in sights]
        sight = names[len(earlier) % len(names)]
        return finish(f"How about the {sight}?", f"去 {sight} 怎么样？")


class Booker:
    """Books at once, then reports what it was told."""

    def generate(self, prompt: str, system_prompt: str) -> str:
        request, seen = this_run(prompt)
        if seen:
            return f"Action: Finish[{seen[-1]}]"
        count, sight = re.findall(r"(\d+).*?(?:for the |张 ?)([^\W的]+)", request)[0]
        return f'Action: book_tickets(sight="{sight}", count={count})'


class FormFiller:
    """Answers in prose until it is corrected, then fills in the fields that it was shown."""

    def generate(self, prompt: str, system_prompt: str) -> str:
        seen = re.findall(r"^Observation: (.*)", prompt, re.MULTILINE)
        reading = next(temperatures(seen[0]), None) if seen else None
        if not (reading and (seen[1:] or _REQUEST.findall(prompt)[1:])):
            return FakeLLM().generate(prompt, system_prompt)
        known = {"city": re.split(" now|当前", seen[0])[0], "celsius": int(reading.number)}
        form = {name: value for name, value in known.items() if f'"{name}"' in prompt}
        return f"Action: Finish[{json.dumps(form, ensure_ascii=False)}]"


class Manager:
    """Passes the request to a tool that takes one and speaks of the weather."""

    def generate(self, prompt: str, system_prompt: str) -> str:
        request, seen = this_run(prompt)
        helper = re.search(r"- (\w+)\(request.*\): .*(?:[Ww]eather|天气)", system_prompt)
        if seen:
            return f"Action: Finish[{seen[-1]}]"
        if helper:
            return f"Action: {Action(helper[1], {'request': request})}"
        return finish("Nobody here knows the weather.", "这里没有人懂天气。")


class Mimic(FakeLLM):
    """Takes its name from the persona, and gives temperatures only if an example does."""

    def generate(self, prompt: str, system_prompt: str = "") -> str:
        return as_text(self._complete, prompt, system_prompt)

    def _complete(self, prompt: Prompt) -> Reply:
        reply = super().generate(prompt.history, prompt.system)
        answer = parse_action(reply, prompt.tools).answer
        if answer is None:
            return Reply(reply)
        if not any(teaches_temperature(*example) for example in prompt.examples):
            for each in temperatures(answer):
                answer = answer.replace(each.written, "…")
        name = persona_name(prompt.system)
        return Reply(f"Action: Finish[{f'{name}: ' if name else ''}{answer}]")


def teaches_temperature(history: str, reply: str) -> bool:
    observed = {each.celsius for each in temperatures(history.partition("Observation:")[2])}
    answered = {each.celsius for each in temperatures(parse_action(reply).answer or "")}
    return bool(answered) and answered <= observed


def persona_name(system_prompt: str) -> str:
    name = re.match(
        r"\s*(?:You are (?!an? |NAME)|你是(?!一[位个名]|某某))([^.,。，\n]{1,40})", system_prompt
    )
    return name[1] if name else ""
