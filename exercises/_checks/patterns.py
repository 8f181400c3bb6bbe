"""Checks for the exercises that go beyond one loop: teams, plans, reflection, retrieval, MCP."""

import asyncio
import random
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from _kit import Editor, Planner, Postmaster, Reader, Reporter, say

from _checks.crashes import escaped
from _checks.expect import Unmet, expect, expect_equal, expect_in, on_crash, refusal, watched, world
from first_agent import Agent, ModelError, ScriptedLLM, ToolError, events, run_tool
from first_agent.travel.cities import CITIES

_ROOMS = {
    "shed": "棚屋",
    "attic": "阁楼",
    "cellar": "地窖",
    "garage": "车库",
    "studio": "画室",
    "pantry": "厨房",
}


def check_agent_as_tool(module: ModuleType) -> None:
    tools, ((city, degrees),) = world()
    manager = module.make_manager(tools)
    result = manager.run(f"How warm is {city}?")
    has_delegated = bool(result.steps[0].actions)
    expect(
        "tools",
        "Result(" not in str(result.answer) and '"status"' not in str(result.answer),
        "Return only the helper's answer.",
        "只返回子智能体的回答。",
        f"… {degrees} …",
        result.answer,
    )
    expect_in(
        "tools" if has_delegated else "description",
        "The manager's answer:",
        "经理的回答：",
        degrees,
        result.answer,
    )
    expect_in(
        "new",
        "Each call gets a new agent, which remembers no city.",
        "每次调用都应当是一个新的智能体，不记得之前的城市。",
        "do not know that city",
        manager.run("And tomorrow?").answer,
    )
    module.FakeLLM = lambda: ScriptedLLM(ModelError(f"outage {degrees}"))
    told = module.make_manager(tools).run(f"How warm is {city}?").steps[0].observations[0]
    expect(
        "failure",
        not told.ok and f"outage {degrees}" in told.text,
        "If the helper's model fails, the manager must be told why.",
        "子智能体的模型出了故障时，经理应当得知原因。",
        f"ToolError: outage {degrees}",
        told.text,
    )


def check_plan_then_solve(module: ModuleType) -> None:
    tools, cities = world(random.randint(3, 5))
    names = {city.name.en: city.name() for city in CITIES}
    asked, looked_up = [names[name] for name, _ in cities], watched(tools)
    planner = Planner(module.PLANNER)
    task = say("Find the warmest of: ", "找出其中最暖和的：") + ", ".join(asked)
    answer = module.plan_and_solve(planner, {"get_weather": tools["get_weather"]}, task)
    expect(
        "plan",
        planner.plans,
        "Ask for a plan first.",
        "请先让模型列出计划。",
        "llm.generate(task, PLANNER)",
        None,
    )
    expect_equal(
        "steps",
        "Chatter is no step: lines that were run as one.",
        "闲话不是步骤：被当成步骤的行数。",
        0,
        planner.strays,
    )
    expect_equal(
        "too_soon" if len(looked_up) == 1 and planner.steps[:1] == planner.done else "steps",
        "Each step of the plan is done: cities looked up.",
        "计划的每一步都要执行：查过的城市。",
        sorted(asked),
        sorted(set(looked_up)),
    )
    expect_equal(
        "steps"
        if planner.steps != planner.done
        else "one_agent"
        if planner.was_uninformed
        else "answer",
        "Return the answer to the last step.",
        "请返回最后一步的回答。",
        names[max(cities, key=lambda city: city[1])[0]],
        answer,
    )


def check_reflect(module: ModuleType) -> None:
    def outcome(count: int, rounds: int, ignores_criticism: bool = False) -> tuple[int, int, int]:
        points = [secrets.token_hex(3) for _ in range(count)]
        editor = Editor(module.CRITIC, ignores_criticism)
        text = module.reflect(editor, "Mention " + ", ".join(f"[{x}]" for x in points), rounds)
        latest = (editor.drafts or ["«…»"])[-1]
        expect_equal("latest", "Return the latest draft.", "请返回最新的稿子。", latest, text)
        return sum(point in text for point in points), len(editor.drafts), editor.criticisms

    count = random.randint(3, 5)
    covered, drafts, criticisms = outcome(count, 9)
    expect_equal(
        "prompts"
        if drafts > covered
        else "approved"
        if (drafts, criticisms) == (1, 1)
        else "rounds",
        "Revise until it is approved. Points of the task that your last draft covers:",
        "要一直改到通过为止。最后一稿包含的要点数：",
        count,
        covered,
    )
    expect_equal(
        "approved", "Each draft adds one point. Drafts:", "每稿增加一个要点。稿数：", count, drafts
    )
    expect_equal(
        "rounds", "Each draft is criticised once:", "每一稿都要点评一次：", count, criticisms
    )
    _, drafts, criticisms = outcome(1, 9)
    expect_equal(
        "approved",
        "A good first draft is not revised. Drafts:",
        "初稿合格就不用改。稿数：",
        1,
        drafts,
    )
    expect_equal("rounds", "That draft is criticised once:", "这一稿只点评一次：", 1, criticisms)
    covered, drafts, _ = outcome(9, count - 1)
    expect_equal(
        "rounds",
        f"Stop after max_rounds={count - 1} revisions. Drafts, with the first:",
        f"修改 max_rounds={count - 1} 次就要停下。连同初稿的稿数：",
        count,
        drafts,
    )
    expect_equal(
        "prompts", "Each revision adds one point:", "每次修改都要增加一个要点：", count, covered
    )
    drafts = outcome(3, 9, ignores_criticism=True)[1]
    expect_equal(
        "same",
        "Stop when a revision changes nothing: drafts.",
        "修改后没有变化就要停下：稿数。",
        2,
        drafts,
    )


def check_retrieval(module: ModuleType) -> None:
    codes = iter(random.sample(range(10_000, 99_999), 2 * len(_ROOMS)))
    padding = ["Nothing happened today, so I went to bed early again."] * 30
    with tempfile.TemporaryDirectory() as scratch:
        folder, notes = Path(scratch), []
        for en, zh in _ROOMS.items():
            file = folder / f"{secrets.token_hex(3)}.md"
            facts = f"The code of the {en} is {next(codes)}.", f"{zh}的密码是{next(codes)}。"
            file.write_text("\n\n".join([*padding, *facts]), encoding="utf-8")
            notes.append((en, zh, file, facts))
        # Each round differs from the one before in one way, so a failure has one likely cause.
        for en, _, file, facts in notes:
            _ask("score", module, file, f"The {en} has what code?", facts[0])
        for en, _, file, facts in notes:
            _ask("punctuation", module, file, f"What is the code of the {en}?", facts[0])
        for _, zh, file, facts in notes:
            _ask("chinese", module, file, f"{zh}的密码是多少？", facts[1])
        answer = module.answer_from_notes(reader := Reader(), folder, "Zebras?")
    expect_equal(
        "no_match",
        "With no match: (answer, calls of the model).",
        "没有匹配时：(返回值, 调用模型的次数)。",
        (None, 0),
        (answer, len(reader.prompts)),
    )


def _ask(hint: str, module: ModuleType, file: Path, question: str, fact: str) -> None:
    answer = module.answer_from_notes(reader := Reader(), file.parent, question)
    expect(
        hint if answer is None else "answer",
        reader.prompts,
        f"{question} The model writes the answer.",
        f"{question} 回答要由模型来写。",
        "llm.generate(…)",
        answer,
    )
    prompt = reader.prompts[-1]
    if len(prompt) > Reader.WINDOW:
        raise Unmet(
            "score", say("The prompt is too long for this model.", "提示词太长，这个模型读不完。")
        )
    for name, part in ((hint, fact), ("file", file.name), ("question", question)):
        expect_in(name, f"{question} The prompt:", f"{question} 提示词：", part, prompt)
    expect_in("answer", question, question, fact[-6:-1], answer)
    expect_in("file", "The answer names its file.", "回答里要有文件名。", file.name, answer)


def check_mcp_server(module: ModuleType) -> None:
    from _planting import BUGS, faults, served, with_bug

    # In the server's own process, an exception would reach us without its line.
    module.add_tools(server := module.MCPServer("post-office"))
    with suppress(Exception):
        asyncio.run(server.call_tool("postage", {"kilograms": 5}))
    if error := escaped():
        raise error
    with served(module.__file__ or "") as tools:
        expect_in(
            "tool", "The server needs the tool.", "服务里要有这个工具。", "postage", list(tools)
        )
        about = tools["postage"].__doc__
        expect(
            "tool", about, "The tool needs a docstring.", "工具要有文档字符串。", '"""…"""', about
        )
        extra = random.randint(2, 40)
        prices = {0.5: 8, 2: 8, 2 + extra: 8 + 3 * extra, 2.25 + extra: 11 + 3 * extra}
        for kilograms, price in prices.items():
            call, got = (
                f"postage({kilograms})",
                run_tool("postage", {"kilograms": kilograms}, tools),
            )
            expect_equal("price", call, call, str(price), got.removesuffix(".0"))
        failed = faults(module.SUITE, Postmaster(), tools)
        expect_equal(
            "suite", "With no bug, every task passes.", "没有 bug 时，每道题都要通过。", [], failed
        )
        for name, bug in BUGS.items():
            found = faults(module.SUITE, Postmaster(), with_bug(tools, bug))
            expect(
                "edges",
                found,
                f"No task caught this bug: {name.en}.",
                f"没有一道题抓到这个 bug：{name.zh}。",
                "≥ 1",
                0,
            )


def check_pipeline(module: ModuleType) -> None:
    tools, ((city, degrees),) = world()
    if hasattr(module, "run_stages"):  # the exercise once had only its second part
        _check_stages(module)
    looked_up, boss = watched(tools), module.make_boss(tools, writer := Reporter())
    heard: list[events.Event] = []
    boss.listeners.append(heard.append)
    result = boss.run(f"How warm is {city}?")
    names = list(dict.fromkeys(each.path[0] for each in heard if isinstance(each, events.Inner)))
    expect_equal(
        "agents", "The helpers that ran:", "运行过的子智能体：", ["researcher", "writer"], names
    )
    notes, report = f"{city} now: {degrees}", "".join(writer.reports[-1:])
    expect(
        "agents",
        notes in report and "Result(" not in report,
        "The writer is given the researcher's answer, and nothing else.",
        "writer 拿到的应当是 researcher 的回答，不带别的内容。",
        f"… {notes} …",
        report,
    )
    expect_equal("agents", "The writer's tools:", "writer 的工具：", [], writer.tools)
    expect_equal(
        "agents",
        "Each works once: (lookups, reports).",
        "各自只工作一次：(查询次数, 报告份数)。",
        (1, 1),
        (len(looked_up), len(writer.reports)),
    )
    expect_equal("report", "The boss's answer:", "上级的回答：", report, result.answer)
    expect_equal("report", "The boss's steps:", "上级用的步数：", 1, len(result.steps))


def _check_stages(module: ModuleType) -> None:
    words = [secrets.token_hex(3) for _ in range(4)]
    models = [ScriptedLLM(each) for each in words[1:]]
    answer = module.run_stages([Agent(each, []) for each in models], words[0])
    expect_equal("stages", "Return the last answer.", "请返回最后的回答。", words[-1], answer)
    for word, model in zip(words, models, strict=False):
        given = [each for each in words if each in "".join(model.prompts)]
        expect_equal(
            "stages",
            "An agent gets the answer before it.",
            "每个智能体拿到的应是前一个的回答。",
            [word],
            given,
        )
    agents = [Agent(ScriptedLLM(ModelError("down")), [], name=words[0]), Agent(Reporter(), [])]
    with on_crash("failure", TypeError, AttributeError, ValueError):
        error = refusal(lambda: module.run_stages(agents, "Go"), ToolError)
    expect_in(
        "failure",
        "A stage that fails is named in a ToolError.",
        "某一环失败时，要抛出带有它名字的 ToolError。",
        words[0],
        error,
    )
