"""Checks for exercises 6 to 11: changing what the agent does."""

import random
from types import ModuleType

from _kit import FormFiller, Reporter, before_and_after
from _models import SIGHTS, persona_name, teaches_temperature

from _checks.expect import expect, expect_equal, expect_in, stage, world
from first_agent import Agent, events


def check_06(module: ModuleType) -> None:
    traveller = module.Traveller()
    for likes in random.sample(list(SIGHTS), 3):
        sight, price = random.choice(list(SIGHTS[likes].items()))
        said = f"I like {likes}. My budget is {price + random.randint(0, 9)}."
        traveller.new_agent().run(said)
        answer = traveller.new_agent().run("Where should I go?").answer
        briefing = traveller.briefing()
        expect_equal(
            "briefing() returns one string.", "briefing() 应返回一个字符串。", str, type(briefing)
        )
        expect_in(
            f"After {said!r}, briefing() gives {briefing!r}. A new agent says:",
            f"说过 {said!r} 之后，briefing() 返回 {briefing!r}。新智能体的回答：",
            sight,
            answer,
        )
    answer = module.Traveller().new_agent().run("Where should I go?").answer
    expect_in(
        "Another traveller starts with no memory.",
        "另一位旅行者不应带有这些记忆。",
        "What do you like",
        answer,
    )


def check_07(module: ModuleType) -> None:
    for _ in range(5):
        wanted, gone, other = (f"Hall{number}" for number in random.sample(range(10, 99), 3))
        left = random.randint(1, 50)
        stock = {wanted: 0, gone: 0, other: left}
        result = module.make_agent(stock).run(f"Tickets for {wanted}?")
        told = result.steps[0].observations[0].text
        expect_in("Keep these words.", "请保留这两个词。", "sold out", told)
        expect(gone not in told, f"{gone} is sold out too.", f"{gone} 也没票了。", other, told)
        expect_in(
            f"With stock {stock}, the answer:",
            f"库存为 {stock} 时的回答：",
            f"{other}: {left} tickets",
            result.answer,
        )
    result = module.make_agent({wanted: 0, gone: 0}).run(f"Tickets for {wanted}?")
    told = result.steps[0].observations[0]
    expect(
        told.ok and gone not in told.text,
        "With everything sold out, offer nothing.",
        "全部售罄时，不要推荐任何景点。",
        f"{wanted}: sold out.",
        told.text,
    )


def check_08(module: ModuleType) -> None:
    guide, said = module.Guide(), []
    for rejections in (random.randint(1, 2), 2, 6):
        for count in range(rejections + 1):
            said.append(random.choice(["No.", "No, not that."]) if count else "Suggest a sight.")
            expected = "what you like" if count in (3, 6) else "How about"
            expect_in(
                f"The answer after {said}:",
                f"依次说了 {said} 之后的回答：",
                expected,
                guide.talk(said[-1]),
            )


def check_09(module: ModuleType) -> None:
    reason = f"yes is too dear at {random.randint(100, 999)}"
    for typed in ("n", "", reason, "y", "YES"):
        _try_booking(module, typed, agreed=typed in ("y", "YES"), reason=reason * (typed == reason))


def _try_booking(module: ModuleType, typed: str, agreed: bool, reason: str) -> None:
    sight, count = random.choice(["Zoo", "Tower", "Palace"]), random.randint(2, 99)
    bookings: list[tuple[str, int]] = []
    questions: list[str] = []

    def ask_user(question: str) -> str:
        questions.append(question)
        return typed

    answer = module.make_agent(bookings, ask_user).run(f"Book {count} for the {sight}.").answer
    expect_equal("How many times the user was asked:", "询问用户的次数：", 1, len(questions))
    stage(2)
    for detail in (sight, str(count)):
        expect_in(
            "The question shows what will be booked.", "问题里要写明订什么。", detail, questions[0]
        )
    expect_equal(
        f"The bookings after the user types {typed!r}:",
        f"用户输入 {typed!r} 之后的订单：",
        [(sight, count)] * agreed,
        bookings,
    )
    expect_in("The model is told the user's reason.", "模型应当得知用户的理由。", reason, answer)


def check_10(module: ModuleType) -> None:
    def step(number: int) -> list[str]:
        results = (f"Observation: {'x' * random.randint(1, 30)}" for _ in range(1 + number % 2))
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
        limit = len("\n".join(kept)) + random.choice([0, 0, 14] if dropped else [0])
        got = module.trim(list(history), limit)
        stage(1 if got == history else 2)
        expect_in("The latest request must stay.", "最新的请求必须保留。", request[0], got)
        expect_equal(f"trim({history}, {limit})", f"trim({history}, {limit})", kept, got)


def check_11(module: ModuleType) -> None:
    expect(
        persona_name(module.PERSONA),
        "PERSONA starts with a name.",
        "PERSONA 要以名字开头。",
        "You are NAME. / 你是某某。",
        module.PERSONA,
    )
    stage(2)
    taught = any(teaches_temperature(*example) for example in module.EXAMPLES)
    shape = ("… Observation: Bath now: 7°C, Fog.", "Action: Finish[… 7°C …]")
    expect(
        taught,
        "One example must answer with the temperature from its own Observation.",
        "要有一个示例，在回答里写出它自己的 Observation 中的温度。",
        shape,
        module.EXAMPLES,
    )
    comparison = before_and_after(module.make_agent)
    better = comparison["gained"] > comparison["lost"] and not comparison["within_noise"]
    expect(
        better,
        "Eval should show a real gain.",
        "评测应当显示出显著的提升。",
        "p < 0.05",
        comparison,
    )


def check_12(module: ModuleType) -> None:
    tools, ((city, degrees),) = world()
    reading = module.read_weather(Agent(FormFiller(), tools), f"How warm is {city}?")
    expect_equal(
        "read_weather returns a Reading with these fields.",
        "read_weather 应返回带有这些字段的 Reading。",
        {"city": city, "celsius": int(degrees.removesuffix("°C"))},
        getattr(reading, "__dict__", reading),
    )
    stage(2)
    reading = module.read_weather(Agent(FormFiller(), tools), "How warm is Atlantis?")
    expect_equal("With no valid answer:", "没有有效的回答时：", None, reading)


def check_13(module: ModuleType) -> None:
    tools, ((city, degrees),) = world()
    manager = module.make_manager(tools)
    expect_equal("The manager's tools:", "经理的工具：", ["forecaster"], list(manager.tools))
    stage(2)
    answer = manager.run(f"How warm is {city}?").answer
    expect_in("The manager's answer:", "经理的回答：", degrees, answer)
    answer = manager.run("And tomorrow?").answer
    expect_in(
        "Each call gets a new agent, which remembers no city.",
        "每次调用都应当是一个新的智能体，不记得之前的城市。",
        "do not know that city",
        answer,
    )


def check_20(module: ModuleType) -> None:
    tools, ((city, degrees),) = world()
    boss = module.make_boss(tools, writer := Reporter())
    heard: list[events.Event] = []
    boss.listeners.append(heard.append)
    result = boss.run(f"How warm is {city}?")
    names = list(dict.fromkeys(each.path[0] for each in heard if isinstance(each, events.Inner)))
    expect_equal("The helpers that ran:", "运行过的助手：", ["researcher", "writer"], names)
    stage(2)
    notes = f"{city} now: {degrees}"
    report = "".join(writer.reports[-1:])
    expect(
        notes in report and "Result(" not in report,
        "The writer is given the researcher's answer, and nothing else.",
        "writer 拿到的应当是 researcher 的回答，不带别的内容。",
        f"… {notes} …",
        report,
    )
    stage(3)
    expect_equal("The boss's answer:", "上级的回答：", report, result.answer)
    expect_equal("The boss's steps:", "上级用的步数：", 1, len(result.steps))
