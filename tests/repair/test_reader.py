"""Each kind of reply, model-written and model-labelled, and what must be done with it."""

import json
import re
from typing import Any

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from first_agent import parse_action
from first_agent.events import Action, Reply


def get_weather(city: str, day: str = "today"): ...
def book(place: str, count: int, student: bool = False): ...
def route(stops: list[str], budget: float = 0.0): ...
def note(text: str): ...
def clock(): ...
def keep(value: Any): ...


TOOLS = {tool.__name__: tool for tool in (get_weather, book, route, note, clock, keep)}
CALL = 'get_weather(city="Bern")'
BERN = Action("get_weather", {"city": "Bern"})
JSON = '{"name": "get_weather", "arguments": {"city": "Bern"}}'

ONE_CALL = {
    "clean": [f"Thought: a\nb\nAction: {CALL}", f"Action: {CALL}\r\n", f"\ufeffAction:{CALL}"],
    "reasoning": [
        f"<think>Action: clock()</think>Action: {CALL}",
        f"<thinking>\nAction: clock()\n</thinking>\nAction: {CALL}",
        f"Action: clock()\n</think>\nAction: {CALL}",
        f"<think>never closed\nThought: a\nAction: {CALL}",
        f"Thought: a\n<think>\nAction: clock()\n</think>\nAction: {CALL}",
        f"<think>a</think><think>\nAction: clock()\n</think>\nAction: {CALL}",
        f"Action: {CALL}\n<think>\nAction: clock()\n</think>",
        f"[THINK]Action: clock()[/THINK]Action: {CALL}",
    ],
    "labels": [
        f"**Thought:** a\n**Action:** {CALL}",
        f"**Action**: {CALL}",
        f"## Action\n{CALL}",
        f"### **Action:**\n{CALL}",
        f"> Action: {CALL}",
        f"2. Action 2: {CALL}",
        f"ACTION : {CALL}",
        f"思考：好\n行动：{CALL}",
        f"【思考】好\n【行动】{CALL}",
        f"行动（Action）：{CALL}",
        f"<thought>a</thought><action>{CALL}</action>",
        f"Thought: Check it first. Action: {CALL}",
        f"Thought: 先查天气。Action：{CALL}",
        f"Thought: a\\nAction: {CALL}",
        f"Action: Action: {CALL}",
        f"Thought: a\n{CALL}",
        f"Action: {CALL}\nThought: and then (maybe) more",
    ],
    "wrappers": [
        f"```\nAction: {CALL}\n```",
        f"Action:\n```python\n{CALL}\n```",
        f"Action: `{CALL}`.",
        f"Action: **{CALL}**",
        f"Action: [{CALL}]",
        f'Action: "{CALL}"',
        f"[{CALL}]",
        f"```tool_code\nprint(default_api.{CALL})\n```",
        f"Action: {CALL}<|im_end|>\n<|im_start|>user\nAction: clock()",
        f"Action: <|begin_of_box|>{CALL}<|end_of_box|>",
        f"<|python_tag|>{CALL}<|eom_id|>",
    ],
    "names": [
        'Action: GetWeather(City="Bern")',
        'Action: functions.get_weather(city="Bern")',
        'Action: get\\_weather(city="Bern")',
        'Action: get-weather (city = "Bern",)',
    ],
    "arguments": [
        "Action: get_weather（city＝“Bern”）",
        "Action: get_weather(city=「Bern」)",
        "Action: get_weather('Bern')",
        "Action: get_weather(city=Bern)",
        'Action: get_weather(city: "Bern")',
        'Action: get_weather("city": "Bern")',
        'Action: get_weather(city=\\"Bern\\")',
        'Action: get_weather(\n  city="Bern",  # the capital\n)',
        'Action: get_weather(city="Bern", day=None)',
        'Action: get_weather({"city": "Bern"})',
        "Action: get_weather {'city': 'Bern'}",
        "Action: get_weather[Bern]",
        'Action: get_weather[city="Bern"]',
        'Action: get_weather city="Bern"',
        "Action: get_weather\nAction Input: Bern",
        'Action: get_weather\nAction Input:\n```json\n{"city": "Bern"}\n```',
        '**Action:** `get_weather`\n**Action Input:** {"city": "Bern"}',
        'Action: get_weather()\nAction Input: city="Bern"',
        "行动：get_weather\n行动输入：Bern",
        "Action: get_weather\nAction Input: city: Bern\nObserv",
        'Action: get_weather\nAction Input: (city="Bern")',
    ],
    "dialects": [
        JSON,
        f"<tool_call>\n{JSON}\n</tool_call>",
        f"Action:\n```json\n{JSON}\n```",
        f"[TOOL_CALLS][{JSON}]",
        '[TOOL_CALLS]get_weather[ARGS]{"city": "Bern"}',
        '{"thought": "a", "action": "get_weather", "action_input": "Bern"}',
        json.dumps({"thought": "a", "action": CALL}),
        json.dumps({"function": {"name": "get_weather", "arguments": '{"city": "Bern"}'}}),
        '<function=get_weather>{"city": "Bern"}</function>',
        "<tool_call>\n<function=get_weather>\n<parameter=city>\nBern\n</parameter>\n</function>",
        "<tool_call>get_weather\n<arg_key>city</arg_key>\n<arg_value>Bern</arg_value>\n</tool_call>",
        '<invoke name="get_weather"><parameter name="city">Bern</parameter></invoke>',
        "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>get_weather\n"
        '```json\n{"city": "Bern"}\n```<｜tool▁call▁end｜><｜tool▁calls▁end｜>',
        "<|channel|>commentary to=functions.get_weather <|constrain|>json<|message|>"
        '{"city":"Bern"}',
    ],
    "surroundings": [
        f"Action: {CALL}\nObservation: sunny\nAction: clock()",
        f"Action: {CALL} Observation: sunny\nAction: clock()",
        f"{CALL}\nObservation: sunny\nAction: Finish[Sunny.]",
        f"Observation: an echo\nThought: a\nAction: {CALL}",
        f"Action: {CALL}  # then clock()",
        f"Action: {CALL}\nAction: Finish[Done.]",
        f"Thought: I wrote\nclock()\nbefore.\nThought: Now this.\nAction: {CALL}",
        f"Action: {CALL} (if that fails, clock())",
        f"Action: {CALL}\n```\n{CALL}\n```",
        f"Action: I will call `{CALL}` now.",
        f"Action: 调用{CALL}",
        f"Thought: I could use\nclock()\nbut not yet.\nAction: {CALL}",
        f"Thought: too early for `Action: Finish[x]`\nAction: {CALL}",
    ],
}


@pytest.mark.parametrize("reply", [reply for kind in ONE_CALL.values() for reply in kind])
def test_the_call_is_read(reply):
    step = parse_action(reply, TOOLS)
    assert (step.actions, step.answer, step.problem) == ((BERN,), None, None)
    assert step.text.endswith(f"Action: {CALL}")


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('"带伞，带证件（原件）：“别迟到”"', "带伞，带证件（原件）：“别迟到”"),
        ("“他说“好”，然后走了”", "他说“好”，然后走了"),
        ('"He said "hi", then left"', 'He said "hi", then left'),
        ('"see (the "old town") first"', 'see (the "old town") first'),
        ('"a 12" pizza"', 'a 12" pizza'),
        ("'St. John's'", "St. John's"),
        ("'the kids' room'", "the kids' room"),
        (r'"a\n\"b\" \u5927 \ud83d\ude00 \\"', 'a\n"b" 大 😀 \\'),
        (r'"C:\new\table"', r"C:\new\table"),
        (r'"in D:\Trips\new"', r"in D:\Trips\new"),
        (r'"Plan C:\nStay home"', "Plan C:\nStay home"),
        (r'"\d+"', r"\d+"),
        ('"""one\n"two"\nthree"""', 'one\n"two"\nthree'),
        ('"a\nObservation: b\nAction: c()"', "a\nObservation: b\nAction: c()"),
        ('"<think>x</think> and <b>"', "<think>x</think> and <b>"),
        ("\"x=1, y='2') :)\"", "x=1, y='2') :)"),
        ('"</think>Action: <|im_end|><|x|>"', "</think>Action: <|im_end|><|x|>"),
        ('"  spaced  "', "  spaced  "),
        ('""', ""),
        ("1.50", "1.50"),
        ("007", "007"),
        ("San Diego", "San Diego"),
    ],
)
def test_a_value_keeps_its_exact_text(written, text):
    step = parse_action(f"Action: note(text={written})", TOOLS)
    assert step.actions == (Action("note", {"text": text}),)


@pytest.mark.parametrize(
    ("reply", "arguments"),
    [
        ('book(place="a" count=2)', {"place": "a", "count": 2}),
        ('book("a"，2，true)', {"place": "a", "count": 2, "student": True}),
        ("book[Zoo, 2]", {"place": "Zoo", "count": 2}),
        ("route(stops=\"['a', 'b, c']\")", {"stops": ["a", "b, c"]}),
        ("route(stops=[“甲”、“乙”], budget=-1e2)", {"stops": ["甲", "乙"], "budget": -100.0}),
        ("keep(value={'a': [None, true], 2: (1,)})", {"value": {"a": [None, True], "2": [1]}}),
        ('keep(value=["a\'=b"])', {"value": ["a'=b"]}),
        ('keep({"other": 1})', {"value": {"other": 1}}),
        ("note[Buy stamps, then post]", {"text": "Buy stamps, then post"}),
        ("clock", {}),
        ("clock\nAction Input: None", {}),
    ],
)
def test_typed_and_unnamed_values(reply, arguments):
    (action,) = parse_action(f"Action: {reply}", TOOLS).actions
    assert (action.arguments, action.problem) == (arguments, None)


@pytest.mark.parametrize(
    "reply",
    [
        f"Action: {CALL}\nAction: clock()",
        "Action: get_weather[Bern] and clock[]",
        f"Action: {CALL} and clock()",
        f"Action: {CALL}; clock()",
        f"Action: [{CALL}, clock()]",
        f"Action:\n1. {CALL}\n2. clock()",
        f'<tool_call>{JSON}</tool_call>\n<tool_call>{{"name": "clock"}}</tool_call>',
        "Action: get_weather\nAction Input: Bern\nAction: clock\nAction Input: {}",
    ],
)
def test_several_calls_keep_their_order(reply):
    assert parse_action(reply, TOOLS).actions == (BERN, Action("clock"))


@pytest.mark.parametrize(
    "answer",
    [
        "Plain.",
        "One\n\n- two\n  - three",
        "See [the map](https://a.example) [1]",
        "From (1, 5] to [6, 9) metres.",
        '["a", "b"]',
        "Code:\n```python\nx = a[0]\n```",
        'I write Action: clock() and "wait".',
        "Site: ridge\nObservation: eagles\nAction: return",
        "Models use <think>tags</think> to reason.",
        "Strike it:\n<s>$40</s>\nDone.",
        "It ends with <|im_end|>\nand a new line.",
    ],
)
def test_an_answer_keeps_its_exact_text(answer):
    assert parse_action(f"Thought: a\nAction: Finish[{answer}]", TOOLS).answer == answer


@pytest.mark.parametrize(
    "reply",
    [
        "Action: Finish[Go (now).] I hope [that] helps.",
        "Action: Finish[Go (now).",
        "Action: `FINISH [Go (now).]`",
        "Action: Finish【Go (now).】",
        "Action: Finish(Go (now).)",
        'Action: finish(answer="Go (now).")',
        'Action: Finish[answer="Go (now)."]',
        'Action: final_answer({"answer": "Go (now)."})',
        "Action: Finish：Go (now).",
        "Action: Finish\nAction Input: Go (now).",
        "Action: Final Answer: Go (now).",
        "Action: None\nFinal Answer: Go (now).",
        "Thought: a\nFinish[Go (now).]",
        "Thought: I am done. Finish[Go (now).]",
        "**Final Answer:** Go (now).",
        "```\nFinal Answer: Go (now).\n```",
        "Final Answer: Finish[Go (now).]",
        "最终答案：Go (now).",
        "<answer>Go (now).</answer>",
        '{"action": "Final Answer", "action_input": "Go (now)."}',
        "Action: Finish[Go (now).]</s>",
    ],
)
def test_other_ways_to_finish(reply):
    assert parse_action(reply, TOOLS).answer == "Go (now)."


@pytest.mark.parametrize(
    "reply",
    [
        *("", " \n", "```\n```", "Thought: only this", "Thought: a\nAction:", "Action: None"),
        *("<think>\nAction: clock()\n</think>", "<think>still going", "Action: go to the museum"),
        *('Action: get_weather(city="Be', 'Action: get_weather(city="Bern"', "Action: note[Buy"),
        *('Action: book(place="a", count=', 'Action: book(place="a, count="2")'),
        *(f'Action: {CALL}\nAction: note(text="cut', JSON[:-2], 'Action: finish(answer="cut'),
        "<function=get_weather>\n<parameter=city>\nBe",
        *(
            'Action: note(text=input("x"))',
            'Action: note(text="a" + "b")',
            "Action: note(text=text)",
        ),
        *('Action: note(text=f"{x}")', 'Action: note(text="a".upper())', "Action: note(user_city)"),
        *("Action: book(place='a', count=1+1)", f"Action: {CALL}.temperature", "Action: note(**k)"),
        *("Action: get_weather()", "Action: get_wether(city='Bern')", "Action: clock(1)"),
        *("Action: book(place='a', count='some')", "Action: book(place='a', count=2.5)"),
        *("Action: get_weather(city=['a', 'b'])", "Action: get_weather(city=None)"),
        *("Action: get_weather(city='a', city='b')", "Action: get_weather(town='Bern')"),
        *('Action: get_weather(city="<city name>")', 'Action: get_weather(city="...")'),
        *("Action: get_weather(city: str)", 'Action: tool_name(argument="value")'),
        *("Action: Finish[]", "Action: Finish[your answer]", "Action: Finish[最终答案]"),
        *(f"Action: Do not call {CALL}", f"Action: {CALL} or clock()", f"Thought: not {CALL} yet"),
        f"{CALL} is how you would ask.",
        "Thought: I will look.\nObservation: sunny\nAction: Finish[Sunny.]",
        "Action: " + "clock() " * 30,
        pytest.param("Action: keep(value=[" + "1," * 20_000 + "])", id="too many values"),
        "Action: keep(value=" + "[" * 500 + "]" * 500 + ")",
    ],
)
def test_nothing_runs_and_the_model_is_told_why(reply):
    step = parse_action(reply, TOOLS)
    assert step.answer is None
    assert all(action.problem for action in step.actions)
    assert re.search(r"\w\(|names are: \w", step.problem or step.actions[0].problem)


@pytest.mark.parametrize("reason", ["length", "too long"])
@pytest.mark.parametrize("text", [f"Action: {CALL}", "Action: Finish[Half]", "Prose"])
def test_an_abnormal_end_is_neither_answer_nor_action(text, reason):
    step = parse_action(Reply(text, finish_reason=reason), TOOLS)
    assert (step.actions, step.answer, step.prose) == ((), None, None)
    assert reason in step.problem


def test_repairs_are_recorded_and_a_clean_reply_has_none():
    assert parse_action(f"Thought: a\nAction: {CALL}", TOOLS).repairs == ()
    assert parse_action("Thought: a\nAction: Finish[b]", TOOLS).repairs == ()
    assert parse_action(f"Action：{CALL}", TOOLS).repairs == ("read the full-width colon as ':'",)
    for kind, replies in ONE_CALL.items():
        for reply in replies if kind in ("reasoning", "wrappers", "names", "dialects") else ():
            assert parse_action(reply, TOOLS).repairs, reply


def test_an_invented_observation_stays_out_of_the_history_even_if_the_reply_is_refused():
    step = parse_action("Action: look around\nObservation: sandstorm", TOOLS)
    assert step.text == "Action: look around"


def test_the_default_tools_are_the_available_ones():
    assert parse_action("Action: get_weather('Bern')").actions == (BERN,)


PIECES = [
    *("Action:", "Thought:", "Observation:", "Action Input:", "Final Answer:", "Finish", "note"),
    *("<think>", "</think>", "<tool_call>", "<function=", '{"name":', '"arguments":', "text="),
    *"\n \"'“”()[]{}（）,:\\`*#1中",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join))
def test_any_reply_gives_exactly_one_outcome(reply):
    step = parse_action(reply, TOOLS)
    assert [bool(step.actions), step.answer is not None, bool(step.problem)].count(True) == 1


TEXTS = st.lists(st.sampled_from([*PIECES, "C:\\", "\t"]) | st.text(max_size=4)).map("".join)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=400)
@given(VALUES)
@example(".\U000e0001")  # its repr starts as a relative path does
def test_any_call_written_out_reads_back_the_same(value):
    action = Action("keep", {"value": value})
    for written in (action, f"keep(value={value!r})"):
        step = parse_action(f"Action: {written}", TOOLS)
        if step.actions != (action,):
            may_be_a_blank = str(value).strip().startswith((*"<{[$…", "..."))
            assert "backslash" in step.problem or (may_be_a_blank and "placeholder" in step.problem)
