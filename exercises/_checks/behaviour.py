"""Checks for the exercises that change what one agent does."""

import json
import random
from types import ModuleType

from _kit import FormFiller, before_and_after, is_request, say
from _models import SIGHTS, SOLD_OUT, persona_name, teaches_temperature

from _checks.crashes import described, escaped, forget_exceptions
from _checks.expect import Unmet, expect, expect_equal, expect_in, on_crash, refusal, world
from first_agent import Agent, ModelError, ScriptedLLM, parse_action
from first_agent.travel.temperatures import temperatures


def check_memory(module: ModuleType) -> None:
    traveller, where = module.Traveller(), say("Where should I go?", "我该去哪里？")
    for turn, likes in enumerate(random.sample(list(SIGHTS), 3)):
        sight, price = random.choice(list(SIGHTS[likes].items()))
        budget = price + random.randint(0, 9)
        said = say(
            f"I like {likes.en}. My budget is {budget}.", f"我喜欢{likes.zh}，预算 {budget}。"
        )
        traveller.new_agent().run(said)
        answer = traveller.new_agent().run(where).answer
        briefing = traveller.briefing()
        expect_equal(
            "briefing",
            "briefing() returns one string.",
            "briefing() 应返回一个字符串。",
            str,
            type(briefing),
        )
        is_stored = likes() in f"{vars(traveller)}{briefing}"
        expect_in(
            "replace" if turn else "briefing" if is_stored else "store",
            f"After {said!r}, briefing() gives {briefing!r}. A new agent says:",
            f"说过 {said!r} 之后，briefing() 返回 {briefing!r}。新智能体的回答：",
            sight(),
            answer,
        )
    answer = module.Traveller().new_agent().run(where).answer
    expect_in(
        "store",
        "Another traveller starts with no memory.",
        "另一位旅行者不应带有这些记忆。",
        say("What do you like", "你喜欢什么"),
        answer,
    )


def check_sold_out(module: ModuleType) -> None:
    for _ in range(5):
        wanted, gone, other = (
            say("Hall", "展馆") + str(number) for number in random.sample(range(10, 99), 3)
        )
        left = random.randint(1, 50)
        stock = {wanted: 0, gone: 0, other: left}
        question = say(f"Tickets for {wanted}?", f"请问{wanted}还有门票吗？")
        result = module.make_agent(stock).run(question)
        told = result.steps[0].observations[0].text
        is_said = any(each in told for each in SOLD_OUT)
        expect("words", is_said, "Keep these words.", "请保留这个词。", SOLD_OUT(), told)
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
            f"{other}: {left} ",
            result.answer,
        )
    result = module.make_agent({wanted: 0, gone: 0}).run(question)
    told = result.steps[0].observations[0]
    if isinstance(error := escaped(), IndexError):
        forget_exceptions()
        raise Unmet("none_left", described(error))
    expect(
        "none_left",
        told.ok and gone not in told.text,
        "With everything sold out, offer nothing.",
        "全部售罄时，不要推荐任何景点。",
        f"{wanted}: sold out.",
        told.text,
    )


def check_ask_first(module: ModuleType) -> None:
    reason = say("yes is too dear at ", "yes 是不可能的，太贵了：") + str(random.randint(100, 999))
    for typed in ("n", "", reason, "y", "YES"):
        _try_booking(module, typed, agreed=typed in ("y", "YES"), reason=reason * (typed == reason))


def _try_booking(module: ModuleType, typed: str, agreed: bool, reason: str) -> None:
    sight, count = (
        random.choice(say("Zoo Tower Palace", "动物园 钟楼 故宫").split()),
        random.randint(2, 99),
    )
    bookings: list[tuple[str, int]] = []
    questions: list[str] = []
    judged: list[object] = []

    def ask_user(question: str) -> str:
        questions.append(question)
        return typed

    agent = module.make_agent(bookings, ask_user)
    approve = agent.approve
    agent.approve = lambda action: judged.append(action) or approve(action)
    answer = agent.run(
        say(f"Book {count} for the {sight}.", f"请订 {count} 张{sight}的门票。")
    ).answer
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
    whole = [each for each in module.EXAMPLES if _is_a_whole_history(each[0])]
    expect(
        "history",
        whole,
        "One history must have a line each for a request, an Action and an Observation.",
        "要有一段历史，依次包含请求、Action 和 Observation，各占一行。",
        say("User request: …", "用户请求: …") + "\nAction: get_weather(…)\nObservation: …",
        module.EXAMPLES,
    )
    with_figures = [each for each in module.EXAMPLES if any(temperatures(each[1]))]
    expect(
        "figure",
        any(each in whole for each in with_figures)
        and all(
            teaches_temperature(*each) and "Action: Finish[" in each[1] for each in with_figures
        ),
        "A reply must be a Finish with the temperature of its own Observation, and no other.",
        "回复要写成 Finish，其中的温度必须就是它自己的 Observation 里的那个。",
        ("… Observation: … 7°C", "Action: Finish[… 7°C …]"),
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


def _is_a_whole_history(history: str) -> bool:
    before, found, _ = history.partition("\nObservation:")
    request, _, step = before.strip().partition("\n")
    return bool(found and is_request(request) and parse_action(step).actions)


def check_typed_answer(module: ModuleType) -> None:
    tools, ((city, degrees),) = world()
    wanted = {"city": city, "celsius": int(degrees.removesuffix("°C"))}
    if hasattr(module, "FORM"):  # before it had this, the exercise called run_typed
        _check_the_mechanism(module, wanted)
    reading = module.read_weather(Agent(FormFiller(), tools), f"How warm is {city}?")
    expect_equal(
        "form",
        "read_weather returns a Reading with these fields.",
        "read_weather 应返回带有这些字段的 Reading。",
        wanted,
        getattr(reading, "__dict__", reading),
    )
    reading = module.read_weather(Agent(FormFiller(), tools), "How warm is Atlantis?")
    expect_equal("give_up", "With no valid answer:", "没有有效的回答时：", None, reading)


def _check_the_mechanism(module: ModuleType, wanted: dict[str, object]) -> None:
    text = json.dumps(wanted)
    call = f"parse_reading({text!r})"
    expect_equal("read", call, call, module.Reading(**wanted), module.parse_reading(text))
    changes = ({"celsius": "hot"}, {"city": 5})
    for bad in ("Warm.", "[7]", '{"city": "Bath"}', *(json.dumps(wanted | x) for x in changes)):
        with on_crash("refuse", KeyError, TypeError, AttributeError):
            error = refusal(lambda bad=bad: module.parse_reading(bad), ValueError)
        call = f"parse_reading({bad!r})"
        expect("refuse", error, call, call, "ValueError", error)

    llm = ScriptedLLM("[1]", "[2]", text)
    with on_crash("again", ValueError):
        reading = module.read_weather(Agent(llm, []), "Bath?")
    expect_equal(
        "again",
        "The third answer fits.",
        "第三次的回答符合要求。",
        module.Reading(**wanted),
        reading,
    )
    complaint = str(refusal(lambda: module.parse_reading("[1]")))
    expect_in(
        "again", "Tell the model what was wrong.", "要告诉模型错在哪里。", complaint, llm.prompts[1]
    )
    for llm, runs in ((ScriptedLLM(*["[1]"] * 9), 3), (ScriptedLLM(ModelError("down"), text), 1)):
        with on_crash("give_up", TypeError, saying="NoneType"):
            reading = module.read_weather(Agent(llm, []), "Bath?")
        expect_equal(
            "give_up",
            "It gives up: (answer, runs).",
            "应当放弃：(返回值, 运行次数)。",
            (None, runs),
            (reading, len(llm.prompts)),
        )
