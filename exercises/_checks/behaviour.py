"""Checks for the exercises that change what one agent does."""

import random
from types import ModuleType

from _kit import NEW_STRATEGY, FormFiller, before_and_after
from _models import SIGHTS, persona_name, teaches_temperature

from _checks.expect import expect, expect_equal, expect_in, on_crash, world
from first_agent import Agent, NoAnswer


def check_memory(module: ModuleType) -> None:
    traveller = module.Traveller()
    for turn, likes in enumerate(random.sample(list(SIGHTS), 3)):
        sight, price = random.choice(list(SIGHTS[likes].items()))
        said = f"I like {likes}. My budget is {price + random.randint(0, 9)}."
        traveller.new_agent().run(said)
        answer = traveller.new_agent().run("Where should I go?").answer
        briefing = traveller.briefing()
        expect_equal(
            "briefing",
            "briefing() returns one string.",
            "briefing() 应返回一个字符串。",
            str,
            type(briefing),
        )
        is_stored = likes in f"{vars(traveller)}{briefing}"
        expect_in(
            "replace" if turn else "briefing" if is_stored else "store",
            f"After {said!r}, briefing() gives {briefing!r}. A new agent says:",
            f"说过 {said!r} 之后，briefing() 返回 {briefing!r}。新智能体的回答：",
            sight,
            answer,
        )
    answer = module.Traveller().new_agent().run("Where should I go?").answer
    expect_in(
        "store",
        "Another traveller starts with no memory.",
        "另一位旅行者不应带有这些记忆。",
        "What do you like",
        answer,
    )


def check_sold_out(module: ModuleType) -> None:
    for _ in range(5):
        wanted, gone, other = (f"Hall{number}" for number in random.sample(range(10, 99), 3))
        left = random.randint(1, 50)
        stock = {wanted: 0, gone: 0, other: left}
        result = module.make_agent(stock).run(f"Tickets for {wanted}?")
        told = result.steps[0].observations[0].text
        expect_in("words", "Keep these words.", "请保留这两个词。", "sold out", told)
        expect(
            "in_stock",
            gone not in told,
            f"{gone} is sold out too.",
            f"{gone} 也没票了。",
            other,
            told,
        )
        expect_in(
            "way_on",
            f"With stock {stock}, the answer:",
            f"库存为 {stock} 时的回答：",
            f"{other}: {left} tickets",
            result.answer,
        )
    result = module.make_agent({wanted: 0, gone: 0}).run(f"Tickets for {wanted}?")
    told = result.steps[0].observations[0]
    expect(
        "none_left",
        told.ok and gone not in told.text,
        "With everything sold out, offer nothing.",
        "全部售罄时，不要推荐任何景点。",
        f"{wanted}: sold out.",
        told.text,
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


def check_ask_first(module: ModuleType) -> None:
    reason = f"yes is too dear at {random.randint(100, 999)}"
    for typed in ("n", "", reason, "y", "YES"):
        _try_booking(module, typed, agreed=typed in ("y", "YES"), reason=reason * (typed == reason))


def _try_booking(module: ModuleType, typed: str, agreed: bool, reason: str) -> None:
    sight, count = random.choice(["Zoo", "Tower", "Palace"]), random.randint(2, 99)
    bookings: list[tuple[str, int]] = []
    questions: list[str] = []
    judged: list[object] = []

    def ask_user(question: str) -> str:
        questions.append(question)
        return typed

    agent = module.make_agent(bookings, ask_user)
    approve = agent.approve
    agent.approve = lambda action: judged.append(action) or approve(action)
    answer = agent.run(f"Book {count} for the {sight}.").answer
    expect_equal(
        "ask" if judged else "mark",
        "How many times the user was asked:",
        "询问用户的次数：",
        1,
        len(questions),
    )
    for detail in (sight, str(count)):
        expect_in(
            "ask",
            "The question shows what will be booked.",
            "问题里要写明订什么。",
            detail,
            questions[0],
        )
    expect_equal(
        "yes",
        f"The bookings after the user types {typed!r}:",
        f"用户输入 {typed!r} 之后的订单：",
        [(sight, count)] * agreed,
        bookings,
    )
    expect_in(
        "reason", "The model is told the user's reason.", "模型应当得知用户的理由。", reason, answer
    )


def check_trim_history(module: ModuleType) -> None:
    def step(number: int) -> list[str]:
        results = (
            f"Observation: {number}{'x' * random.randint(1, 30)}{n}" for n in range(1 + number % 2)
        )
        return [f"Action: look({number})", *results]

    request = [f"User request: new {random.randint(10, 99)}"]
    groups = [
        ["User request: old"],
        step(0),
        ["Action: Finish[ok]"],
        request,
        *map(step, (1, 2, 3)),
    ]
    history = [entry for group in groups for entry in group]
    for dropped in (5, 6, 3, 2, 1, 0):
        kept = [
            entry
            for at, group in enumerate(groups)
            if at >= dropped or group is request
            for entry in group
        ]
        # The second limit is one character short of room for the last group that is dropped.
        for spare in (0, len("\n".join(groups[dropped - 1]))):
            limit = len("\n".join(kept)) + spare
            got = module.trim(list(history), limit)
            expect_in(
                "request", "The latest request must stay.", "最新的请求必须保留。", request[0], got
            )
            is_split = any(0 < len({*group} & {*got}) < len(group) for group in groups)
            call = f"trim({history}, {limit})"
            expect_equal("groups" if is_split else "size", call, call, kept, got)


def check_persona(module: ModuleType) -> None:
    expect(
        "name",
        persona_name(module.PERSONA),
        "PERSONA starts with a name.",
        "PERSONA 要以名字开头。",
        "You are NAME. / 你是某某。",
        module.PERSONA,
    )
    has_result = any("Observation:" in history for history, _ in module.EXAMPLES)
    expect(
        "figure" if has_result else "history",
        any(teaches_temperature(*example) for example in module.EXAMPLES),
        "One example must answer with the temperature from its own Observation.",
        "要有一个示例，在回答里写出它自己的 Observation 中的温度。",
        ("… Observation: Bath now: 7°C, Fog.", "Action: Finish[… 7°C …]"),
        module.EXAMPLES,
    )
    comparison = before_and_after(module.make_agent)
    better = comparison["gained"] > comparison["lost"] and not comparison["within_noise"]
    expect(
        "figure",
        better,
        "Eval should show a real gain.",
        "评测应当显示出显著的提升。",
        "p < 0.05",
        comparison,
    )


def check_typed_answer(module: ModuleType) -> None:
    fields = getattr(module.Reading, "__annotations__", {})
    expect_equal(
        "fields", "The fields of Reading:", "Reading 的字段：", ["celsius", "city"], sorted(fields)
    )
    tools, ((city, degrees),) = world()
    with on_crash("fields", NoAnswer):
        reading = module.read_weather(Agent(FormFiller(), tools), f"How warm is {city}?")
    expect_equal(
        "fields" if isinstance(reading, module.Reading) else "call",
        "read_weather returns a Reading with these fields.",
        "read_weather 应返回带有这些字段的 Reading。",
        {"city": city, "celsius": int(degrees.removesuffix("°C"))},
        getattr(reading, "__dict__", reading),
    )
    with on_crash("no_answer", NoAnswer):
        reading = module.read_weather(Agent(FormFiller(), tools), "How warm is Atlantis?")
    expect_equal("no_answer", "With no valid answer:", "没有有效的回答时：", None, reading)
