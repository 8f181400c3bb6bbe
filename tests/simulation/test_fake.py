import pytest

from first_agent import SIMULATED_TOOLS, Agent, FakeLLM
from first_agent.travel.cities import CITIES

QUESTION = "上海今天下雨，帮我推荐适合的室内景点"
LOOKED = 'Action: get_weather(city="Paris")\nObservation: Paris now: 13°C, Rain.'


def answers(*requests, tools=SIMULATED_TOOLS):
    agent = Agent(FakeLLM(), tools)
    return [agent.run(request).answer for request in requests]


def test_the_default_question_takes_three_steps():
    weather, _, finish = Agent(FakeLLM(), SIMULATED_TOOLS).run(QUESTION).steps
    assert weather.observations[0].text == "上海当前天气：小雨，气温22摄氏度"
    assert "上海博物馆、自然博物馆和中华艺术宫" in finish.answer


def test_editing_a_tool_changes_the_answer():
    tools = {**SIMULATED_TOOLS, "get_weather": lambda city: f"{city}当前天气：晴，气温31摄氏度"}
    (answer,) = answers(QUESTION, tools=tools)
    assert "31" in answer
    assert "外滩" in answer


@pytest.mark.parametrize("city", CITIES, ids=lambda city: city.name.en)
def test_every_city_in_both_languages(city):
    for answer in answers(f"{city.name.zh}天气怎么样", f"How warm is {city.name.en}?"):
        assert str(city.temperature) in answer


def test_a_follow_up_borrows_only_what_it_leaves_out():
    _, tomorrow, other, unknown = answers("北京天气", "那明天呢？", "上海呢？", "那武汉呢？")
    assert (tomorrow[:4], other[:4]) == ("北京明天", "上海明天")
    assert "不认识" in unknown


@pytest.mark.parametrize(
    "asked",
    [
        "What is the weather in Atlantis?",
        "How warm is Berlin?",
        "berlin weather",
        "Is Nice hot?",
        "Is there rain in Oslo?",
    ],
)
def test_it_says_when_it_does_not_know_a_city(asked):
    assert "do not know" in answers("How warm is Tokyo?", asked)[1]


@pytest.mark.parametrize(
    "asked", ["武汉多少度？", "推荐一个武汉的景点", "天水冷不冷", "今天乌鲁木齐下雨吗"]
)
def test_it_says_so_in_chinese(asked):
    assert "不认识" in answers("北京多少度？", asked)[1]


@pytest.mark.parametrize(
    "asked",
    ["And tomorrow?", "What should I see there?", "那明天呢？", "再推荐一个那里的景点吧"],
)
def test_a_request_that_points_back_keeps_the_city(asked):
    answer = answers("How warm is Tokyo?", asked)[1]
    assert "Tokyo" in answer or "东京" in answer


def test_it_calls_no_tool_that_it_was_not_offered():
    assert len(Agent(FakeLLM(), {}).run(QUESTION).steps) == 1


@pytest.mark.parametrize("request_", ["double(n=21)", "请试试double(21)。", "Try double(n=21) now"])
def test_it_makes_a_call_that_the_request_spells_out(request_):
    (answer,) = answers(request_, tools={**SIMULATED_TOOLS, "double": lambda n: 2 * n})
    assert answer.endswith("42")


@pytest.mark.parametrize(
    ("listed", "action"),
    [
        ("- get_weather(city: str, day: str = 'today'): Weather.", 'get_weather(city="Paris")'),
        ("- sky_over(town): The weather in a town.", 'sky_over(town="Paris")'),
        ("1. `chaxun(城市)`：查天气", 'chaxun(城市="Paris")'),
        ("- weather(...): None", 'weather(city="Paris")'),
        ("- get_weather(): Here.", "get_weather()"),
        ("- sky_over(town): Looks things up.", "Finish["),
        ("- get_attraction(city, weather): Sights for the weather.", "Finish["),
        ("Reply as Action: get_weather(city='x')", "Finish["),
        ("", "Finish["),
    ],
)
def test_it_calls_what_its_prompt_lists_by_the_names_that_stand_there(listed, action):
    assert f"Action: {action}" in FakeLLM().generate("User request: Is Paris warm?", listed)


def test_neither_a_request_nor_a_rule_makes_it_call_what_is_not_listed():
    for llm in (FakeLLM(), FakeLLM(lambda *_: "Action: pay(euros=5)")):
        assert "Action: Finish[" in llm.generate("User request: pay(euros=5)", "- look(): Looks.")
    reply = FakeLLM().generate("User request: Sights in Paris?\n" + LOOKED, "- get_weather(city)")
    assert "Action: Finish[Paris now" in reply
