"""Simulated models for planning, reflection, retrieval and MCP. Each goes by its prompt alone."""

import re

from _models import finish, this_run

from first_agent.events import Action
from first_agent.support.figures import numbers_in_words
from first_agent.support.language import HAN, Text
from first_agent.travel.cities import CITIES

_HOW_WARM = Text("How warm is {city}?", "{city}现在多少度？")
_WHICH = Text("Which of them is the warmest?", "它们当中哪个最暖和？")
_BEFORE_PLAN = Text("Here is my plan, in {count} steps:", "我的计划分 {count} 步：")
_AFTER_PLAN = Text("Shall I begin?", "现在开始吗？")
_READING = re.compile(r"(\S+?)(?: now: |当前天气：\w+，气温)(-?\d+)")


class Planner:
    """Can make a plan, and can do one small step of it. It cannot do a whole task at once."""

    def __init__(self, planner_prompt: str) -> None:
        self._planner_prompt = planner_prompt
        self.plans = self.strays = 0
        self.steps: list[str] = []
        self.done: list[str] = []
        self.was_uninformed = False

    def generate(self, prompt: str, system_prompt: str) -> str:
        if system_prompt == self._planner_prompt:
            self.plans += 1
            self.steps = steps = [*(_HOW_WARM(city=name) for name in _cities_in(prompt)), _WHICH()]
            lines = (f"{n}{'.)、'[n % 3]} {step}" for n, step in enumerate(steps, 1))
            return "\n".join([_BEFORE_PLAN(count=len(steps)), *lines, _AFTER_PLAN()])
        request = re.split(r"^(?:User request|用户请求): ", prompt, flags=re.MULTILINE)[-1]
        self.done = [step for step in self.steps if step in self.done or step in request]
        if seen := this_run(prompt)[1]:
            return f"Action: Finish[{seen[-1]}]"
        known = {x: int(n) for text, n in _READING.findall(prompt) for x in _cities_in(text)}
        asked = [name for name in _cities_in(request) if _HOW_WARM(city=name) in request]
        if unknown := [name for name in asked if name not in known]:
            return f"Action: {Action('get_weather', {'city': unknown[0]})}"
        if _WHICH() in request and known:
            return f"Action: Finish[{max(known, key=known.__getitem__)}]"
        if _WHICH() in request:
            self.was_uninformed = True
            return finish("I was told no temperatures.", "没有人告诉我气温。")
        self.strays += 1
        return finish("That is not one small step.", "这不是一个小步骤。")


def _cities_in(text: str) -> list[str]:
    return [city.name() for city in CITIES if any(name in text for name in city.name)]


class Editor:
    """As the writer it adds one [point] a round; as the critic it names one that is missing."""

    def __init__(self, critic_prompt: str, ignores_criticism: bool = False) -> None:
        self._critic_prompt, self._ignores_criticism = critic_prompt, ignores_criticism
        self.drafts: list[str] = []
        self.criticisms = 0

    def generate(self, prompt: str, system_prompt: str) -> str:
        points = re.findall(r"\[([^\[\]]+)\]", prompt)
        draft = max(re.findall(r"«(.*?)»", prompt), key=len, default="")
        if system_prompt == self._critic_prompt:
            self.criticisms += 1
            missing = [point for point in points if point not in draft]
            if draft and points and not missing:
                return "APPROVED"
            return Text("Not APPROVED: add <{0}>.", "还不能 APPROVED：请加上<{0}>。").in_use.format(
                *missing, "?"
            )
        asked = [x for x in re.findall(r"<([^<>]+)>", prompt) if not self._ignores_criticism]
        asked = asked if points else []  # without the task, it cannot tell what is meant
        parts = [*draft.split("; "), *asked] if draft else points[:1]
        self.drafts.append(f"«{'; '.join(dict.fromkeys(parts))}»")
        return self.drafts[-1]


class Reporter:
    """Makes a report of the notes in its request, and knows nothing else."""

    def __init__(self) -> None:
        self.reports: list[str] = []
        self.tools: list[str] = []

    def generate(self, prompt: str, system_prompt: str) -> str:
        self.tools += re.findall(r"^- (\w+)\(", system_prompt, re.MULTILINE)
        heading = Text("# Weather report", "# 天气报告")
        self.reports.append(f"{heading()}\n\n{this_run(prompt)[0]}")
        return self.reports[-1]


class Reader:
    """Has a small window, and knows nothing but what its prompt says."""

    WINDOW = 1_200

    def __init__(self) -> None:
        self.prompts: list[str] = []

    def generate(self, prompt: str, system_prompt: str) -> str:
        self.prompts.append(prompt)
        if len(prompt) > self.WINDOW:
            return Text("That is too long for me to read.", "太长了，我读不完。")()
        sentences = re.findall(r"[^\n.。?？\]:：]+[.。?？]", re.sub(r"\S*\.md\S?", "\n", prompt))
        question = "".join(each for each in sentences if each[-1] in "?？")
        facts = [each.strip() for each in sentences if each[-1] in ".。"]
        if not question:
            return Text("What would you like to know?", "你想问什么？")()
        if not facts:
            return Text("I suppose that it is in a drawer.", "我猜是在抽屉里。")()
        best = max(facts, key=lambda fact: len(_terms(fact) & _terms(question)))
        files = re.findall(r"[\w-]+\.md", prompt[: prompt.find(best)])
        return f"{best} ({files[-1]})" if files else best


def _terms(text: str) -> set[str]:
    return {*re.findall(r"[a-z0-9]+", text.lower()), *HAN.findall(text)}


class Postmaster:
    """Passes the number in the request to postage, if that tool is described to it."""

    def generate(self, prompt: str, system_prompt: str) -> str:
        request, seen = this_run(prompt)
        in_digits = re.findall(r"\d+(?:\.\d+)?", request)
        weight = in_digits or sorted(numbers_in_words(request.replace("千克", " kg")))[-1:]
        if seen:
            return f"Action: Finish[{seen[-1]}]"
        if weight and re.search(r"- postage\(kilograms.*\): \S", system_prompt):
            return f"Action: postage(kilograms={weight[0]})"
        return finish("I need a weight and a postage tool.", "我需要重量和 postage 工具。")
