"""Checks for the exercises on the parts of the loop: the call, the history, tools and parsing."""

import random
import secrets
from types import ModuleType

import requests
from _kit import Server, Tools, is_request
from _server import simulated_server

from _checks.crashes import forget_exceptions
from _checks.expect import (
    expect,
    expect_equal,
    expect_in,
    forbid,
    on_crash,
    refusal,
    watched,
    world,
)
from first_agent import (
    AGENT_SYSTEM_PROMPT,
    AGENT_SYSTEM_PROMPT_EN,
    FakeLLM,
    parse_action,
)


class _Watched(FakeLLM):
    """Keeps its prompts, and first gives `slip` for as long as it has not been corrected."""

    def __init__(self, slip: str = "", stubborn: bool = False) -> None:
        self.slip, self.stubborn = slip, stubborn
        self.prompts: list[str] = []
        self.system_prompt = ""

    def generate(self, prompt: str, system_prompt: str = "") -> str:
        is_joined = isinstance(prompt, str) and not prompt.startswith("[")
        expect(
            "join", is_joined, "A prompt is one string.", "提示词应当是一个字符串。", "…\n…", prompt
        )
        self.prompts.append(prompt)
        self.system_prompt = system_prompt
        if self.slip and (self.stubborn or "Observation:" not in prompt):
            return self.slip
        return super().generate(prompt, system_prompt)


def check_call_by_hand(module: ModuleType) -> None:
    forbid("post", module, "OpenAICompatibleClient")
    name, system = f"Ada{random.randint(100, 999)}", f"Persona {secrets.token_hex(2)}"
    questions = [f"My name is {name}.", "Lovely day.", "What is my name?"]
    with simulated_server() as server:
        with on_crash("post", requests.HTTPError, KeyError):
            answers, tokens = module.talk(server, system, list(questions))
        count = len(server.requests)
        expect_equal(
            "each" if count else "post",
            "One request for each question.",
            "每个问题发一次请求。",
            3,
            count,
        )
        turns = [
            turn
            for text in questions
            for turn in (("user", text), ("assistant", f"You are {name}."))
        ]
        sent = [(each["role"], each["content"]) for each in server.requests[-1]["messages"]]
        expect_equal(
            "history",
            "The last request holds the whole talk.",
            "最后一次请求里要有完整的对话。",
            [("system", system), *turns[:-1]],
            sent,
        )
        expect_equal(
            "each", "The answers:", "返回的回答：", [f"You are {name}."] * 3, list(answers)
        )
        expect_equal(
            "tokens",
            "The tokens of all the requests:",
            "所有请求的 token 总数：",
            server.tokens,
            tokens,
        )
        stranger = Server(server.url, "wrong", server.model)
        error = refusal(lambda: module.talk(stranger, system, questions))
    expect(
        "refusal",
        error,
        "A refused request must raise an exception.",
        "请求被拒绝时要抛出异常。",
        "raise",
        error,
    )


def check_loop(module: ModuleType) -> None:
    forbid("list", module, "Agent")
    tools, cities = world(2)
    # Only the figures, since the tools write the unit in the learner's language.
    (first, degrees), (second, other_degrees) = ((name, text[:-2]) for name, text in cities)
    used, model, question = watched(tools), _Watched(), f"How warm is {first}?"
    answer = module.run_agent(model, tools, question)
    _check_prompts(model, question, tools)
    expect(
        "tools",
        used,
        "The tools that run_agent was given were never called: pass them on.",
        "传给 run_agent 的工具没有被调用：请把 tools 传下去。",
        "run_tool(action.name, action.arguments, tools)",
        "run_tool(action.name, action.arguments)",
    )
    expect_in(
        "observe", "The model is told the result.", "模型应当得知结果。", degrees, model.prompts[1]
    )
    is_answer = isinstance(answer, str) and degrees in answer and "Finish[" not in answer
    expect("answer", is_answer, "Return the answer.", "请返回回答。", f"… {degrees} …", answer)

    module.run_agent(model := _Watched(), tools, f"How warm are {first} and {second}?")
    for each in (degrees, other_degrees):
        expect_in(
            "actions",
            "One reply may hold several actions.",
            "一条回复里可能有多个动作。",
            each,
            model.prompts[1],
        )
    module.run_agent(model := _Watched("Thought: hmm"), tools, question)
    expect_in(
        "problem",
        "Tell the model step.problem, as an Observation.",
        "请把 step.problem 作为 Observation 告诉模型。",
        f"Observation: {parse_action(model.slip, tools).problem}"[:30],
        model.prompts[-1],
    )
    model, limit = _Watched("Thought: hmm", stubborn=True), random.randint(2, 6)
    answer = module.run_agent(model, tools, question, limit)
    expect_equal(
        "limit",
        "Stop after max_steps calls: (calls, answer).",
        "调用 max_steps 次后要停下：(调用次数, 返回值)。",
        (limit, None),
        (len(model.prompts), answer),
    )


def _check_prompts(model: _Watched, question: str, tools: Tools) -> None:
    prompts = model.prompts
    expect(
        "list", prompts, "The model was never called.", "没有调用模型。", "llm.generate(…)", None
    )
    expect(
        "list",
        any(is_request(line) and question in line for line in prompts[0].splitlines()),
        "The prompt must hold the request.",
        "提示词里要有请求。",
        f"User request: {question}",
        prompts[0],
    )
    for part in (x for name, tool in tools.items() for x in (f"{name}(", tool.__doc__[:20])):
        expect_in(
            "tool_list",
            "The model calls only the tools that the system prompt lists. That prompt:",
            "模型只会调用系统提示词里列出的工具。系统提示词：",
            part,
            model.system_prompt.replace(AGENT_SYSTEM_PROMPT, "…").replace(
                AGENT_SYSTEM_PROMPT_EN, "…"
            ),
        )
    expect(
        "too_soon",
        len(prompts) > 1,
        "run_agent returned before the model had seen a result. Calls of the model:",
        "模型还没看到结果，run_agent 就返回了。调用模型的次数：",
        2,
        len(prompts),
    )
    for hint, part in (
        ("step", "Action: get_weather("),
        ("observe", "Observation: "),
        ("join", "\nObservation: "),
    ):
        expect_in(
            hint,
            "The next prompt must hold the step before.",
            "下一次提示词里要有上一步。",
            part,
            prompts[1],
        )


def check_forgetful(module: ModuleType) -> None:
    tools, ((city, degrees),) = world()
    agent = module.ForgetfulAgent(model := _Watched(), tools)
    try:
        result = agent.run(f"How warm is {city}?")
    finally:  # an entry that is not text ends the run with an exception
        for entry in (each for each in agent.prompt_history if not isinstance(each, str)):
            forget_exceptions()
            expect(
                "text",
                False,
                "Each entry is a string.",
                "每一项都应当是字符串。",
                "Observation: …",
                entry,
            )
    for hint, part in (("history", degrees), ("label", f"\nObservation: {city} now: {degrees}")):
        expect_in(
            hint, "The model's last prompt:", "模型最后收到的提示词：", part, model.prompts[-1]
        )
    expect_in(
        "history",
        "The agent should now finish.",
        "智能体现在应该能给出回答。",
        degrees,
        result.answer,
    )


def check_parser(module: ModuleType) -> None:
    forbid("label", module, "parse_action")
    count = len(set(module.BREAKERS))
    expect(
        "breakers",
        count >= 3,
        "BREAKERS needs three different replies.",
        "BREAKERS 里需要三条不同的回复。",
        3,
        count,
    )
    city, sky = f"Town{random.randint(10, 99)}", random.choice(["rain", "fog", "sun"])
    call, weather = f'get_weather(city="{city}")', ("get_weather", {"city": city})
    old_town = f"{city} (it's old)"
    for hint, reply, expected in (
        ("label", f"Thought: Look it up.\nAction: {call}", weather),
        ("label", f"Action：{call}", weather),
        ("label", f"**Action:** {call}", weather),
        ("values", f"Action: get_weather(city = '{city}')", weather),
        ("values", f'Action: get_weather(city="{old_town}")', ("get_weather", {"city": old_town})),
        (
            "values",
            f'Action: get_attraction(city="{city}", weather="{sky}")',
            ("get_attraction", {"city": city, "weather": sky}),
        ),
        ("first", f'Action: {call}\nObservation: {sky}\nAction: get_attraction(city="x")', weather),
        ("no_call", f"Action: {call[:-3]}", None),
        ("no_call", "Thought: I am not sure.", None),
    ):
        with on_crash(hint, AttributeError, TypeError, saying="NoneType"):
            expect_equal(
                hint, f"parse({reply!r})", f"parse({reply!r})", expected, module.parse(reply)
            )
    for reply in module.BREAKERS:
        _check_breaker(module, reply)


def _check_breaker(module: ModuleType, reply: str) -> None:
    expect_in(
        "breakers",
        "A breaker holds a get_weather call.",
        "每条回复里都要有一次 get_weather 调用。",
        "get_weather",
        reply,
    )
    with on_crash("own", AttributeError, saying="NoneType"):
        name, arguments = read = module.parse(reply) or ("", {})
    city = str(arguments.get("city") or "")
    # Our own parser has the last word on the city, where it can read the reply.
    ours = [each.arguments.get("city") for each in parse_action(reply).actions if not each.problem]
    expect(
        "own",
        name == "get_weather" and city and (city == ours[0] if ours else city in reply),
        f"parse must read your own breaker {reply!r}.",
        f"parse 要能读出你自己写的 {reply!r}。",
        ("get_weather", {"city": ours[0] if ours else "…"}),
        read,
    )
    try:
        naive = module.naive_parse(reply)
    except AttributeError:
        return forget_exceptions()
    expect(
        "breakers",
        naive != read,
        f"naive_parse reads {reply!r} correctly.",
        f"naive_parse 能正确读出 {reply!r}。",
        "a crash or a misreading",
        naive,
    )


def check_tool_calls(module: ModuleType) -> None:
    forbid("loop", module, "Agent")
    tools, cities = world(2)
    question = f"How warm are {cities[0][0]} and {cities[1][0]}?"
    with simulated_server() as server:
        with (
            on_crash("messages", RuntimeError),  # which post raises when the server refuses
            on_crash("loop", KeyError),
            on_crash("arguments", TypeError, AttributeError, saying="'str'|mapping"),
        ):
            answer = module.run_agent(server, tools, question)
        count = len(server.requests)
        expect_equal(
            "messages" if count > 2 else "loop",
            "Post, run the calls, and post again: requests.",
            "post、执行调用、再 post：请求次数。",
            2,
            count,
        )
        results = [x["content"] for x in server.requests[-1]["messages"] if x["role"] == "tool"]
        for _, degrees in cities:
            expect_in(
                "arguments",
                "Each call's result is sent.",
                "每次调用的结果都要发回去。",
                degrees[:-2],
                results,
            )
        is_answer = isinstance(answer, str) and all(each in answer for each in results)
        expect(
            "loop",
            is_answer,
            "Return the last message's text.",
            "请返回最后一条消息的文字。",
            " ".join(results),
            answer,
        )
    with simulated_server() as server:
        server.never_finishes, limit = True, random.randint(2, 5)
        answer = module.run_agent(server, tools, question, limit)
        expect_equal(
            "limit",
            "Stop after max_steps posts: (posts, answer).",
            "post 了 max_steps 次就要停下：(次数, 返回值)。",
            (limit, None),
            (len(server.requests), answer),
        )
