"""The stories behind the worked examples. Their Observations match what the tools really say.

Each second Thought starts with the very words of the first. A small model continues its own
earlier sentence far more reliably than it rereads the request, so it keeps to its plan.
"""

from typing import NamedTuple

from first_agent.locales import Text


class Story(NamedTuple):
    needs: tuple[str, ...]  # each argument that it uses, as tool.argument
    request: Text
    steps: tuple[tuple[Text, Text | None], ...]  # a reply, and the Observation that follows


def _reply(thought: Text, *actions: Text) -> Text:
    return Text(
        *(
            "\nAction: ".join([f"Thought: {words}", *calls])
            for words, *calls in zip(thought, *actions, strict=True)
        )
    )


def _then(plan: Text, step: Text) -> Text:
    return Text(f"{plan.en} {step.en}", plan.zh + step.zh)


def _weather(city: str, chinese: str, more: str = "") -> Text:
    return Text(f'get_weather(city="{city}"{more})', f'get_weather(city="{chinese}"{more})')


_WEATHER = ("get_weather.city",)
_SIGHTS = (*_WEATHER, "get_attraction.city", "get_attraction.weather")
_OUTING = Text(
    "The user wants today's weather and a place to go.", "用户想要今天的天气，还有去处。"
)
_TODAY = Text("The user wants today's weather and nothing else.", "用户想要今天的天气，没有别的。")
_TOMORROW = Text(
    "The user wants tomorrow's weather and nothing else.", "用户想要明天的天气，没有别的。"
)
_SEARCH, _ANSWER = (
    Text("So now I search.", "现在搜索景点。"),
    Text("So now I answer.", "现在可以回答。"),
)

STORIES = (
    Story(
        (),
        Text("Great, you have been a big help.", "太好了，你帮了大忙。"),
        (
            (_reply(Text("The user names no city, so no tool is needed.", "用户没有提到城市，不需要工具。"), Text("Finish[You are welcome!]", "Finish[不客气！]")), None),
        ),
    ),
    Story(
        _SIGHTS,
        Text("Is it nice out in Vorbleck, and what is worth a look?", "沃布勒克天气好吗？有什么值得看的？"),
        (
            (_reply(_OUTING, _weather("Vorbleck", "沃布勒克")), Text("Error: could not find a place called Vorbleck.", "错误：找不到名为沃布勒克的地点。")),
            (_reply(Text("The lookup failed, so I say so.", "查询失败，应当如实说明。"), Text("Finish[Sorry, I could not find a place called Vorbleck.]", "Finish[抱歉，找不到名为沃布勒克的地点，请确认名称。]")), None),
        ),
    ),
    Story(
        (*_WEATHER, "get_weather.day"),
        Text("We drive to Graz tomorrow. What should we expect?", "我们明天开车去洛阳，天气会怎样？"),
        (
            (_reply(_TOMORROW, _weather("Graz", "洛阳", ', day="tomorrow"')), Text("Graz tomorrow: high 6°C, low 1°C, Overcast. (Place matched: Graz)", "洛阳明天天气：阴，最高6摄氏度，最低1摄氏度。匹配到的地点：Luoyang, China")),
            (_reply(_then(_TOMORROW, _ANSWER), Text("Finish[Tomorrow Graz has a high of 6°C and a low of 1°C, overcast.]", "Finish[洛阳明天阴，最高6摄氏度，最低1摄氏度。]")), None),
        ),
    ),
    Story(
        _WEATHER,
        Text("Is Tunis hotter than Leeds and Busan?", "三亚比大连和太原热吗？"),
        (
            (
                _reply(_then(_TODAY, Text("I look up Tunis, Leeds and Busan.", "要查三亚、大连和太原。")), _weather("Tunis", "三亚"), _weather("Leeds", "大连"), _weather("Busan", "太原")),
                Text(
                    '[get_weather(city="Tunis")] Tunis now: 35°C, Sunny. (Place matched: Tunis)\n'
                    'Observation: [get_weather(city="Leeds")] Leeds now: 4°C, Mist. (Place matched: Leeds)\n'
                    'Observation: [get_weather(city="Busan")] Busan now: 2°C, Clear. (Place matched: Busan)',
                    '[get_weather(city="三亚")] 三亚当前天气：晴，气温35摄氏度。匹配到的地点：Sanya, China\n'
                    'Observation: [get_weather(city="大连")] 大连当前天气：薄雾，气温4摄氏度。匹配到的地点：Dalian, China\n'
                    'Observation: [get_weather(city="太原")] 太原当前天气：晴，气温2摄氏度。匹配到的地点：Taiyuan, China',
                ),
            ),
            (_reply(_then(_TODAY, _ANSWER), Text("Finish[It is 35°C in Tunis, 4°C in Leeds and 2°C in Busan, so Tunis is the warmest.]", "Finish[三亚35摄氏度，大连4摄氏度，太原2摄氏度，三亚最热。]")), None),
        ),
    ),
    Story(
        _WEATHER,
        Text("Will I want gloves in Ghent?", "在兰州需要戴手套吗？"),
        (
            (_reply(_TODAY, _weather("Ghent", "兰州")), Text("Ghent now: 3°C, Haze. (Place matched: Ghent)", "兰州当前天气：霾，气温3摄氏度。匹配到的地点：Lanzhou, China")),
            (_reply(_then(_TODAY, _ANSWER), Text("Finish[It is 3°C with haze in Ghent, so take gloves.]", "Finish[兰州现在3摄氏度，有霾，建议戴手套。]")), None),
        ),
    ),
    Story(
        _SIGHTS,
        Text("I have a free day in Turin. Any ideas?", "我在青岛有一天空闲，有什么建议？"),
        (
            (_reply(_OUTING, _weather("Turin", "青岛")), Text("Turin now: 5°C, Drizzle. (Place matched: Turin, Italy)", "青岛当前天气：毛毛雨，气温5摄氏度。匹配到的地点：Qingdao, China")),
            (_reply(_then(_OUTING, _SEARCH), Text('get_attraction(city="Turin", weather="Drizzle")', 'get_attraction(city="青岛", weather="毛毛雨")')), Text("The Egyptian Museum is a good choice in Turin on a wet day.", "青岛下雨时可以去青岛啤酒博物馆。")),
            (_reply(Text("The search found a place, so I answer.", "已经找到去处，可以回答。"), Text("Finish[It is 5°C with drizzle in Turin. I recommend the Egyptian Museum.]", "Finish[青岛现在5摄氏度，有毛毛雨，推荐去青岛啤酒博物馆。]")), None),
        ),
    ),
)  # fmt: skip
