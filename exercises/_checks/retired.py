"""Checks for exercises that have left the course, so that work on them can still be marked."""

import random
from types import ModuleType

from _kit import NEW_STRATEGY, VendorDown, VendorSDK

from _checks.expect import expect_equal, expect_in, on_crash, world
from first_agent import Agent, FakeLLM


def check_own_model(module: ModuleType) -> None:
    tools, ((city, degrees),) = world()
    sdk, prompt, system = VendorSDK(), f"User request: How warm is {city}?", f"Persona {degrees}"
    with on_crash("call", TypeError, KeyError):
        reply = module.MyModel(sdk).generate(prompt, system)
    expect_equal(
        "call",
        "The system prompt goes in `instructions`.",
        "系统提示词要放进 instructions。",
        system,
        sdk.instructions,
    )
    expect_equal(
        "call",
        "The prompt goes in a human's turn.",
        "提示词要放进 human 的那一轮。",
        prompt,
        sdk.prompt,
    )
    expect_equal(
        "pieces",
        "generate returns the reply pieces, joined.",
        "generate 应返回拼接好的 reply 片段。",
        FakeLLM().generate(prompt, system),
        reply,
    )
    answer = Agent(module.MyModel(sdk), tools).run(f"How warm is {city}?").answer
    expect_in("pieces", "The agent's answer:", "智能体的回答：", degrees, answer)
    outage = f"outage {random.randint(100, 999)}"
    with on_crash("outage", VendorDown):
        result = Agent(module.MyModel(VendorSDK(outage)), tools).run("Hello")
    expect_in(
        "outage",
        "An outage ends the run as an error: result.error.",
        "服务故障应当以错误结束：result.error。",
        outage,
        result.error,
    )


def check_change_strategy(module: ModuleType) -> None:
    for hint, rejections in (("count", [2]), ("note", [3]), ("reset", [2, 2, 2]), ("again", [6])):
        guide, said = module.Guide(), []
        for count in (count for most in rejections for count in range(most + 1)):
            said.append(random.choice(["No.", "No, not that."]) if count else "Suggest a sight.")
            answer = guide.talk(said[-1])
            has_begun = NEW_STRATEGY in guide.agent.prompt_history or vars(guide).get("rejections")
            expect_in(
                "count" if hint == "note" and not has_begun else hint,
                f"The answer after {said}:",
                f"依次说了 {said} 之后的回答：",
                "what you like" if count in (3, 6) else "How about",
                answer,
            )
