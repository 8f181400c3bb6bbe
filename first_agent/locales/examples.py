"""The stories behind the worked examples. Their Observations match what the tools really say."""

from typing import NamedTuple

from first_agent.locales import Text


class Story(NamedTuple):
    needs: tuple[str, ...]  # each argument that it uses, as tool.argument
    request: Text
    steps: tuple[tuple[Text, Text | None], ...]  # a reply, and the Observation that follows


_WEATHER = ("get_weather.city",)
_SIGHTS = (*_WEATHER, "get_attraction.city", "get_attraction.weather")

STORIES = (
    Story(
        (),
        Text("Great, you have been a big help.", "太好了，你帮了大忙。"),
        (
            (Text("Thought: Nothing is asked, so no tool is needed.\nAction: Finish[You are welcome!]", "Thought: 用户没有提问，不需要工具。\nAction: Finish[不客气！]"), None),
        ),
    ),
    Story(
        _WEATHER,
        Text("Is it nice out in Vorbleck, and what is worth a look?", "沃布勒克天气好吗？有什么值得看的？"),
        (
            (Text('Thought: The user wants the weather and a place to go. Weather first.\nAction: get_weather(city="Vorbleck")', 'Thought: 用户想知道天气和去处，先查天气。\nAction: get_weather(city="沃布勒克")'), Text("Error: could not find a place called Vorbleck.", "错误：找不到名为沃布勒克的地点。")),
            (Text("Thought: The lookup failed, so I must say so.\nAction: Finish[Sorry, I could not find a place called Vorbleck.]", "Thought: 查询失败，应当如实说明。\nAction: Finish[抱歉，找不到名为沃布勒克的地点，请确认名称。]"), None),
        ),
    ),
    Story(
        (*_WEATHER, "get_weather.day"),
        Text("We drive to Graz tomorrow. What should we expect?", "我们明天开车去洛阳，天气会怎样？"),
        (
            (Text('Thought: The user wants only the weather, for tomorrow.\nAction: get_weather(city="Graz", day="tomorrow")', 'Thought: 用户只问明天的天气。\nAction: get_weather(city="洛阳", day="tomorrow")'), Text("Graz tomorrow: high 6°C, low 1°C, Overcast. (Place matched: Graz, Austria)", "洛阳明天天气：阴，最高6摄氏度，最低1摄氏度。匹配到的地点：Luoyang, Henan, China")),
            (Text("Thought: I have the forecast.\nAction: Finish[Tomorrow Graz has a high of 6°C and a low of 1°C, overcast.]", "Thought: 已经查到预报。\nAction: Finish[洛阳明天阴，最高6摄氏度，最低1摄氏度。]"), None),
        ),
    ),
    Story(
        _WEATHER,
        Text("Is Tunis hotter than Leeds and Busan?", "三亚比大连和太原热吗？"),
        (
            (Text('Thought: The user wants only the weather, for Tunis, Leeds and Busan.\nAction: get_weather(city="Tunis")\nAction: get_weather(city="Leeds")\nAction: get_weather(city="Busan")', 'Thought: 用户只问天气，有三亚、大连和太原三个城市。\nAction: get_weather(city="三亚")\nAction: get_weather(city="大连")\nAction: get_weather(city="太原")'), Text('[get_weather(city="Tunis")] Tunis now: 35°C, Sunny. (Place matched: Tunis, Tunisia)\nObservation: [get_weather(city="Leeds")] Leeds now: 4°C, Mist. (Place matched: Leeds, United Kingdom)\nObservation: [get_weather(city="Busan")] Busan now: 2°C, Clear. (Place matched: Busan, South Korea)', '[get_weather(city="三亚")] 三亚当前天气：晴，气温35摄氏度。匹配到的地点：Sanya, Hainan, China\nObservation: [get_weather(city="大连")] 大连当前天气：薄雾，气温4摄氏度。匹配到的地点：Dalian, Liaoning, China\nObservation: [get_weather(city="太原")] 太原当前天气：晴，气温2摄氏度。匹配到的地点：Taiyuan, Shanxi, China')),
            (Text("Thought: I have every city.\nAction: Finish[It is 35°C in Tunis, 4°C in Leeds and 2°C in Busan, so Tunis is the warmest.]", "Thought: 每个城市都查到了。\nAction: Finish[三亚35摄氏度，大连4摄氏度，太原2摄氏度，三亚最热。]"), None),
        ),
    ),
    Story(
        _SIGHTS,
        Text("I have a free day in Turin. Any ideas?", "我在青岛有一天空闲，有什么建议？"),
        (
            (Text('Thought: The user wants the weather and a place to go. Weather first.\nAction: get_weather(city="Turin")', 'Thought: 用户想知道天气和去处，先查天气。\nAction: get_weather(city="青岛")'), Text("Turin now: 5°C, Drizzle. (Place matched: Turin, Italy)", "青岛当前天气：毛毛雨，气温5摄氏度。匹配到的地点：Qingdao, Shandong, China")),
            (Text('Thought: I still need a place to go, so I search.\nAction: get_attraction(city="Turin", weather="Drizzle")', 'Thought: 还缺去处，需要搜索。\nAction: get_attraction(city="青岛", weather="毛毛雨")'), Text("The Egyptian Museum is a good choice in Turin on a wet day.", "青岛下雨时可以去青岛啤酒博物馆。")),
            (Text("Thought: I have the weather and a place.\nAction: Finish[It is 5°C with drizzle in Turin. I recommend the Egyptian Museum.]", "Thought: 天气和去处都有了。\nAction: Finish[青岛现在5摄氏度，有毛毛雨，推荐去青岛啤酒博物馆。]"), None),
        ),
    ),
)  # fmt: skip
