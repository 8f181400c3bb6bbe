import json

import pytest

from first_agent.events import Action, Observation
from first_agent.travel.review import review_travel_answer

BERN = Observation("Bern now: 14°C, Light rain.", Action("get_weather"))
NICE = Observation("Nice now: 22.4°C, Sunny.", Action("get_weather"))
SILK = Observation("The Silk Museum suits Bern in the rain.", Action("get_attraction"))
HARBIN = Observation("哈尔滨当前天气：小雪，气温-12摄氏度", Action("get_weather"))
CHINESE = Observation(
    "哈尔滨这种天气适合去：黑龙江省博物馆和哈尔滨大剧院。", Action("get_attraction")
)
FAILED = Observation("Error: could not find a place called Zed.", Action("get_weather"), ok=False)


def doubts(answer, *observations, request="Tell me about Bern, Nice or 哈尔滨."):
    history = [f"User request: {request}", *(f"Observation: {each}" for each in observations)]
    return list(review_travel_answer(answer, history, observations))


@pytest.mark.parametrize(
    ("answer", "observations"),
    [
        ("It is 14°C in Bern. Visit the Silk Museum.", [BERN, SILK]),
        ("It is 57°F (about 57.2 degrees Fahrenheit) in Bern now.", [BERN]),
        ("Nice is 8°C warmer than Bern today, about 15°F.", [BERN, NICE]),
        ("Today they range from 14-22°C.", [BERN, NICE]),
        ("It is raining, so try the **Silk Museum**. Take an umbrella.", [BERN, SILK]),
        ("No, you will not need an umbrella.", [NICE]),
        ("It is 14°C now. In July it is usually 25°C. Wear a coat below 10°C.", [BERN]),
        ("It is 14°C in Bern. The Silk Museum has a 360° view.", [BERN, SILK]),
        ("哈尔滨现在零下12度，推荐去黑龙江省博物馆等室内博物馆，注意保暖。", [HARBIN, CHINESE]),
        ("哈尔滨-12℃（10.4华氏度），建议去大剧院。", [HARBIN, CHINESE]),
        ("伯尔尼14度，有小雨，推荐丝绸博物馆。", [BERN, SILK]),
        ("Water boils at 100°C, and red wine is served at 16°C.", []),
        ("The Eiffel Tower is in Paris and opened in 1889.", []),
        ("故宫在北京，人体正常体温约37度。", []),
        ("You are welcome! Enjoy your visit.", []),
        ("不客气，祝你在北京玩得开心！", []),
        ("I could not find Zed, so I cannot say whether it is sunny today.", [FAILED]),
    ],
)
def test_a_good_answer_is_left_alone(answer, observations):
    assert doubts(answer, *observations) == []


@pytest.mark.parametrize(
    ("answer", "observations", "doubt"),
    [
        ("It is 25°C in Bern.", [], "25°C"),
        ("Bern: 25 degrees", [], "25 degrees"),
        ("It is sunny in Bern today.", [], "It is sunny in Bern today."),
        ("北京今天晴，25度。", [], "25度"),
        ("Bern has 14°C and Nice has 30°C.", [BERN], "30°C"),
        ("Zed has 20°C.", [FAILED], "20°C"),
        ("哈尔滨有雪，12摄氏度。", [HARBIN], "12摄氏度"),
        ("It is 14°C. Go to the Einstein Museum.", [BERN], "Einstein Museum"),
        ("It is 14°C. I recommend the Zytglogge.", [BERN], "Zytglogge"),
        ("It is 14°C. A good choice would be the Matte district.", [BERN], "Matte"),
        ("It is 14°C. Consider visiting the Klee Institute.", [BERN], "Klee Institute"),
        ("零下12度，推荐去冰雪科技馆。", [HARBIN], "冰雪科技馆"),
        ("Try the Silk Museum.", [BERN, SILK], "left out: Bern now: 14°C, Light rain."),
        ("It is 14°C in Bern.", [BERN, SILK], f"left out: {SILK}"),
        ("It is 14°C and rainy in Bern.", [BERN, NICE], f"left out: {NICE}"),
    ],
)
def test_a_doubtful_part_is_named(answer, observations, doubt):
    assert doubt in doubts(answer, *observations)


def test_a_skipped_search_is_written_out_for_the_model():
    seen = Observation(BERN.text, Action("get_weather", {"city": "Bern"}))
    (told,) = review_travel_answer("14°C. Visit the Bear Park.", [], [seen]).values()
    assert told.endswith('Action: get_attraction(city="Bern", weather="Light rain")')


@pytest.mark.parametrize(
    ("listed", "asked", "missing"),
    [
        ("Bern, Nice", "Bern", ["never looked up: Nice"]),
        ("Bern, Switzerland", "Bern, Switzerland", []),
        ("Berne, Switzerland", "Bern", []),
    ],
)
def test_a_city_that_the_model_listed_must_be_looked_up(listed, asked, missing):
    seen = Observation(BERN.text, Action("get_weather", {"city": asked}))
    history = ["User request: Compare.", f"Thought: Cities: {listed}. Day: today."]
    assert list(review_travel_answer("It is 14°C in Bern.", history, [seen])) == missing


def test_what_the_user_said_is_a_source():
    request = "It is 30°C here. Is the Rose Garden good?"
    assert doubts("At 30°C today, I recommend the Rose Garden.", request=request) == []


def test_sent_back_once_then_mended(server, cli):
    finish = "Action: Finish[It is {}°C in Bern.]"
    server.script(finish.format(25), "Action: get_weather('Bern')", finish.format(14))
    result = json.loads(cli("run", "Bern?", "--json")[1])
    assert "'25°C' comes from no Observation" in server.requests[1]["messages"][-1]["content"]
    assert (result["answer"], result["unsupported"]) == ("It is 14°C in Bern.", [])


@pytest.mark.parametrize(("flags", "calls"), [((), 2), (("--max-steps", 1), 1)])
def test_a_second_failure_is_given_unchanged_and_flagged(server, cli, flags, calls):
    server.script("Action: Finish[It is 25°C in Bern.]")
    result = json.loads(cli("run", "Bern?", "--json", *flags)[1])
    assert (result["answer"], result["unsupported"]) == ("It is 25°C in Bern.", ["25°C"])
    assert len(server.requests) == calls
    assert "Not backed by the Observations: 25°C" in cli("run", "Bern?")[1]


def test_only_the_travel_app_reviews(server, cli):
    server.script("Action: Finish[It is 25°C in Bern.]")
    cli("run", "Bern?", "--tools", "none")
    assert len(server.requests) == 1
