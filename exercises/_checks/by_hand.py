"""Checks for exercises 14 to 19: the HTTP call, and patterns beyond one loop."""

import random
import secrets
import tempfile
from pathlib import Path
from types import ModuleType

from _kit import Editor, Planner, Reader, Server, say
from _server import simulated_server

from _checks.expect import expect, expect_equal, expect_in, forbid, stage, world
from first_agent import run_tool
from first_agent.travel.cities import CITIES


def check_14(module: ModuleType) -> None:
    forbid(module, "OpenAICompatibleClient")
    name, system = f"Ada{random.randint(100, 999)}", f"Persona {secrets.token_hex(2)}"
    questions = [f"My name is {name}.", "Lovely day.", "What is my name?"]
    with simulated_server() as server:
        answers, tokens = module.talk(server, system, list(questions))
        expect_equal(
            "One request for each question.", "每个问题发一次请求。", 3, len(server.requests)
        )
        stage(2)
        turns = [
            turn
            for text in questions
            for turn in (("user", text), ("assistant", f"You are {name}."))
        ]
        sent = [(each["role"], each["content"]) for each in server.requests[-1]["messages"]]
        expect_equal(
            "The last request holds the whole talk.",
            "最后一次请求里要有完整的对话。",
            [("system", system), *turns[:-1]],
            sent,
        )
        expect_equal("The answers:", "返回的回答：", [f"You are {name}."] * 3, list(answers))
        stage(3)
        expect_equal(
            "The tokens of all the requests:", "所有请求的 token 总数：", server.tokens, tokens
        )
        try:
            got = module.talk(Server(server.url, "wrong", server.model), system, questions)
        except Exception:
            return
    expect(
        False,
        "A refused request must raise an exception.",
        "请求被拒绝时要抛出异常。",
        "raise",
        got,
    )


def check_15(module: ModuleType) -> None:
    forbid(module, "Agent")
    tools, cities = world(2)
    question = f"How warm are {cities[0][0]} and {cities[1][0]}?"
    with simulated_server() as server:
        answer = module.run_agent(server, tools, question)
        expect_equal(
            "Post, run the calls, and post again: requests.",
            "post、执行调用、再 post：请求次数。",
            2,
            len(server.requests),
        )
        stage(2)
        for _, degrees in cities:
            expect_in(
                "The answer has each call's result.",
                "回答里要有每次调用的结果。",
                degrees[:-2],
                answer,
            )
    stage(3)
    with simulated_server() as server:
        server.never_finishes, limit = True, random.randint(2, 5)
        answer = module.run_agent(server, tools, question, limit)
        expect_equal(
            "Stop after max_steps posts: (posts, answer).",
            "post 了 max_steps 次就要停下：(次数, 返回值)。",
            (limit, None),
            (len(server.requests), answer),
        )


def check_16(module: ModuleType) -> None:
    tools, cities = world(random.randint(3, 5))
    names = {city.name.en: city.name() for city in CITIES}
    asked = [names[name] for name, _ in cities]
    weather, looked_up = tools["get_weather"], []

    def get_weather(city: str) -> object:
        looked_up.append(city)
        return weather(city)

    planner = Planner(module.PLANNER)
    task = say("Find the warmest of: ", "找出其中最暖和的：") + ", ".join(asked)
    answer = module.plan_and_solve(planner, {"get_weather": get_weather}, task)
    expect(
        planner.plans,
        "Ask for a plan first.",
        "请先让模型列出计划。",
        "llm.generate(task, PLANNER)",
        None,
    )
    stage(2)
    expect_equal(
        "Each step of the plan is done: cities looked up.",
        "计划的每一步都要执行：查过的城市。",
        sorted(asked),
        sorted(set(looked_up)),
    )
    expect_equal(
        "Chatter is no step: lines that were run as one.",
        "闲话不是步骤：被当成步骤的行数。",
        0,
        planner.strays,
    )
    stage(3)
    warmest = names[max(cities, key=lambda city: city[1])[0]]
    expect_equal("Return the answer to the last step.", "请返回最后一步的回答。", warmest, answer)


def check_17(module: ModuleType) -> None:
    def outcome(count: int, rounds: int, ignores_criticism: bool = False) -> tuple[int, int, int]:
        points = [secrets.token_hex(3) for _ in range(count)]
        editor = Editor(module.CRITIC, ignores_criticism)
        text = module.reflect(editor, "Mention " + ", ".join(f"[{x}]" for x in points), rounds)
        expect_equal(
            "Return the latest draft.", "请返回最新的稿子。", (editor.drafts or ["«…»"])[-1], text
        )
        return sum(point in text for point in points), len(editor.drafts), editor.criticisms

    count = random.randint(3, 5)
    covered, drafts, criticisms = outcome(count, 9)
    expect_equal(
        "Revise until it is approved. Points of the task that your last draft covers:",
        "要一直改到通过为止。最后一稿包含的要点数：",
        count,
        covered,
    )
    expect_equal("Each draft adds one point. Drafts:", "每稿增加一个要点。稿数：", count, drafts)
    expect_equal("Each draft is criticised once:", "每一稿都要点评一次：", count, criticisms)
    stage(2)
    _, drafts, criticisms = outcome(1, 9)
    expect_equal(
        "A good first draft is not revised. Drafts:", "初稿合格就不用改。稿数：", 1, drafts
    )
    expect_equal("That draft is criticised once:", "这一稿只点评一次：", 1, criticisms)
    covered, drafts, _ = outcome(9, count - 1)
    expect_equal(
        f"Stop after max_rounds={count - 1} revisions. Drafts, with the first:",
        f"修改 max_rounds={count - 1} 次就要停下。连同初稿的稿数：",
        count,
        drafts,
    )
    expect_equal("Each revision adds one point:", "每次修改都要增加一个要点：", count, covered)
    stage(3)
    expect_equal(
        "Stop when a revision changes nothing: drafts.",
        "修改后没有变化就要停下：稿数。",
        2,
        outcome(3, 9, True)[1],
    )


def check_18(module: ModuleType) -> None:
    things = [
        ("shed", "棚屋"),
        ("attic", "阁楼"),
        ("cellar", "地窖"),
        ("garage", "车库"),
        ("studio", "画室"),
        ("pantry", "厨房"),
    ]
    codes = [str(each) for each in random.sample(range(10_000, 99_999), 2 * len(things))]
    files = [f"{secrets.token_hex(3)}.md" for _ in things]
    padding = ["Nothing happened today, so I went to bed early again."] * 30
    with tempfile.TemporaryDirectory() as scratch:
        folder, at = Path(scratch), random.randrange(len(things))
        for n, (english, chinese) in enumerate(things):
            facts = [
                f"The code of the {english} is {codes[n]}.",
                f"{chinese}的密码是{codes[-n - 1]}。",
            ]
            (folder / files[n]).write_text("\n\n".join([*padding, *facts]), encoding="utf-8")
        asked = {
            f"What is the code of the {things[at][0]}?": codes[at],
            f"{things[at][1]}的密码是多少？": codes[-at - 1],
        }
        for hint, (question, code) in enumerate(asked.items(), 1):
            stage(hint)
            answer = module.answer_from_notes(reader := Reader(), folder, question)
            expect_in(question, question, code, answer)
            expect_in("The answer names its file.", "回答里要有文件名。", files[at], answer)
            expect(
                reader.calls,
                "The model writes the answer.",
                "回答要由模型来写。",
                "llm.generate(…)",
                None,
            )
        stage(3)
        answer = module.answer_from_notes(reader := Reader(), folder, "Zebras?")
    expect_equal(
        "With no match: (answer, calls of the model).",
        "没有匹配时：(返回值, 调用模型的次数)。",
        (None, 0),
        (answer, reader.calls),
    )


def check_19(module: ModuleType) -> None:
    from _kit import Postmaster
    from _planting import BUGS, faults, served, with_bug

    with served(module.__file__ or "") as tools:
        expect_in("The server needs the tool.", "服务里要有这个工具。", "postage", list(tools))
        extra = random.randint(2, 40)
        prices = {0.5: 8, 2: 8, 2 + extra: 8 + 3 * extra, 2.25 + extra: 11 + 3 * extra}
        for kilograms, price in prices.items():
            call, got = (
                f"postage({kilograms})",
                run_tool("postage", {"kilograms": kilograms}, tools),
            )
            expect_equal(call, call, str(price), got.removesuffix(".0"))
        stage(2)
        expect_equal(
            "With no bug, every task passes.",
            "没有 bug 时，每道题都要通过。",
            [],
            faults(module.SUITE, Postmaster(), tools),
        )
        stage(3)
        for name, bug in BUGS.items():
            found = faults(module.SUITE, Postmaster(), with_bug(tools, bug))
            expect(
                found,
                f"No task caught this bug: {name.en}.",
                f"没有一道题抓到这个 bug：{name.zh}。",
                "≥ 1",
                0,
            )
