"""Checks for exercises 1 to 5: the parts of the loop."""

import random
from types import ModuleType

from _kit import Reckoner, VendorSDK

from _checks.expect import expect, expect_equal, expect_in, forbid, stage, world
from first_agent import Agent, FakeLLM, parse_action, run_tool


class _Watched(FakeLLM):
    """Keeps its prompts, and first gives `slip` for as long as it has not been corrected."""

    def __init__(self, slip: str = "", stubborn: bool = False) -> None:
        self.slip, self.stubborn = slip, stubborn
        self.prompts: list[str] = []

    def generate(self, prompt: str, system_prompt: str = "") -> str:
        self.prompts.append(prompt)
        if self.slip and (self.stubborn or "Observation:" not in prompt):
            return self.slip
        return super().generate(prompt, system_prompt)


def check_01(module: ModuleType) -> None:
    forbid(module, "Agent")
    tools, cities = world(2)
    # Only the figures, since the tools write the unit in the learner's language.
    (first, degrees), (second, other_degrees) = ((name, text[:-2]) for name, text in cities)
    used: list[str] = []
    weather = tools["get_weather"]

    def get_weather(city: str) -> object:
        used.append(city)
        return weather(city)

    tools["get_weather"] = get_weather
    model, question = _Watched(), f"How warm is {first}?"
    answer = module.run_agent(model, tools, question)
    expect(model.prompts, "The model was never called.", "没有调用模型。", "llm.generate(…)", None)
    expect_in(
        "The prompt must hold the request.", "提示词里要有请求。", f": {question}", model.prompts[0]
    )
    stage(2)
    for part in ("\nAction: get_weather(", "\nObservation: "):
        expect_in(
            "The next prompt must hold the step before.",
            "下一次提示词里要有上一步。",
            part,
            model.prompts[-1],
        )
    stage(3)
    expect(
        used,
        "The tools that run_agent was given were never called: pass them on.",
        "传给 run_agent 的工具没有被调用：请把 tools 传下去。",
        "run_tool(action.name, action.arguments, tools)",
        "run_tool(action.name, action.arguments)",
    )
    expect_in("Return the answer.", "请返回回答。", degrees, answer)

    answer = module.run_agent(_Watched(), tools, f"How warm are {first} and {second}?")
    expect_in(
        "One reply may hold several actions.", "一条回复里可能有多个动作。", other_degrees, answer
    )
    answer = module.run_agent(_Watched("Thought: hmm"), tools, question)
    expect_in(
        "Tell the model step.problem, as an Observation.",
        "请把 step.problem 作为 Observation 告诉模型。",
        degrees,
        answer,
    )
    model, limit = _Watched("Thought: hmm", stubborn=True), random.randint(2, 6)
    answer = module.run_agent(model, tools, question, limit)
    expect_equal(
        "Stop after max_steps calls: (calls, answer).",
        "调用 max_steps 次后要停下：(调用次数, 返回值)。",
        (limit, None),
        (len(model.prompts), answer),
    )


def check_02(module: ModuleType) -> None:
    tools, ((city, degrees),) = world()
    model = _Watched()
    result = module.ForgetfulAgent(model, tools).run(f"How warm is {city}?")
    expect_in(
        "The model's last prompt lacks the tool's result.",
        "模型最后收到的提示词里没有工具的结果。",
        f"\nObservation: {city} now: {degrees}",
        model.prompts[-1],
    )
    expect_in("The agent should now finish.", "智能体现在应该能给出回答。", degrees, result.answer)


def check_03(module: ModuleType) -> None:
    forbid(module, "eval", "exec")
    expect_in("TOOLS needs the entry.", "TOOLS 里需要这一项。", "calculator", list(module.TOOLS))
    stage(2)
    a, b, c = (random.randint(2, 99) for _ in range(3))
    sums = {
        f"{a} + {b} * {c}": a + b * c,
        f"-({a} - {b}.5) / 4": -(a - b - 0.5) / 4,
        f"{a} - {b} - {c}": a - b - c,
    }
    for expression, value in sums.items():
        answer = Agent(Reckoner(), module.TOOLS).run(f"What is {expression}?").answer or ""
        right = answer.lstrip("-").replace(".", "", 1).isdigit() and float(answer) == value
        expect(right, f"The answer to {expression}:", f"{expression} 的结果：", value, answer)
    for text in (f"abs({a})", "__import__('math').pi", f"{a} ** 2", "'a' * 3", "1 / 0"):
        result = run_tool("calculator", {"expression": text}, module.TOOLS)
        expect(
            result.startswith(("Error", "错误")),
            f"{text} must raise an error.",
            f"{text} 应当抛出异常。",
            "Error: …",
            result,
        )


def check_04(module: ModuleType) -> None:
    forbid(module, "parse_action")
    count = len(set(module.BREAKERS))
    expect(
        count >= 3,
        "BREAKERS needs three different replies.",
        "BREAKERS 里需要三条不同的回复。",
        3,
        count,
    )
    for reply in module.BREAKERS:
        expect_in(
            "A breaker holds a get_weather call.",
            "每条回复里都要有一次 get_weather 调用。",
            "get_weather",
            reply,
        )
        try:
            name, arguments = read = module.parse(reply) or ("", {})
        except AttributeError:  # as naive_parse does
            name, arguments = read = ("", {})
        city = str(arguments.get("city") or "")
        # Our own parser has the last word on the city, where it can read the reply.
        ours = [
            each.arguments.get("city") for each in parse_action(reply).actions if not each.problem
        ]
        is_right = name == "get_weather" and city and (city == ours[0] if ours else city in reply)
        expect(
            is_right,
            f"parse must read your own breaker {reply!r}.",
            f"parse 要能读出你自己写的 {reply!r}。",
            ("get_weather", {"city": ours[0] if ours else "…"}),
            read,
        )
        try:
            naive = module.naive_parse(reply)
        except AttributeError:
            continue
        expect(
            naive != read,
            f"naive_parse reads {reply!r} correctly.",
            f"naive_parse 能正确读出 {reply!r}。",
            "a crash or a misreading",
            naive,
        )

    stage(2)
    city, sky = f"Town{random.randint(10, 99)}", random.choice(["rain", "fog", "sun"])
    call, weather = f'get_weather(city="{city}")', ("get_weather", {"city": city})
    cases = {
        f"Thought: Look it up.\nAction: {call}": weather,
        f"Action：{call}": weather,
        f"**Action:** {call}": weather,
        f"Action: get_weather(city = '{city}')": weather,
        f'Action: get_weather(city="{city} (it\'s old)")': (
            "get_weather",
            {"city": f"{city} (it's old)"},
        ),
        f'Action: get_attraction(city="{city}", weather="{sky}")': (
            "get_attraction",
            {"city": city, "weather": sky},
        ),
        f'Action: {call}\nObservation: {sky}\nAction: get_attraction(city="x")': weather,
        f"Action: {call[:-3]}": None,
        "Thought: I am not sure.": None,
    }
    for reply, expected in cases.items():
        expect_equal(f"parse({reply!r})", f"parse({reply!r})", expected, module.parse(reply))


def check_05(module: ModuleType) -> None:
    tools, ((city, degrees),) = world()
    sdk, prompt, system = VendorSDK(), f"User request: How warm is {city}?", f"Persona {degrees}"
    reply = module.MyModel(sdk).generate(prompt, system)
    expect_equal(
        "generate returns the reply pieces, joined.",
        "generate 应返回拼接好的 reply 片段。",
        FakeLLM().generate(prompt),
        reply,
    )
    expect_equal(
        "The system prompt goes in `instructions`.",
        "系统提示词要放进 instructions。",
        system,
        sdk.instructions,
    )
    answer = Agent(module.MyModel(sdk), tools).run(f"How warm is {city}?").answer
    expect_in("The agent's answer:", "智能体的回答：", degrees, answer)
    stage(2)
    outage = f"outage {random.randint(100, 999)}"
    result = Agent(module.MyModel(VendorSDK(outage)), tools).run("Hello")
    expect_in(
        "An outage ends the run as an error: result.error.",
        "服务故障应当以错误结束：result.error。",
        outage,
        result.error,
    )
