"""The stories behind the worked examples. Their Observations match what the tools really say.

A small model fills in a form more reliably than it reasons. So the first Thought always has the
same three slots, every call names its day, and the second Thought repeats the last slot, which the
model copies from its own earlier words and so keeps to its plan. It also follows the majority, so
the stories that search must be about as many as those that do not.
"""

from first_agent.core.examples import Story, reply
from first_agent.core.language import Text


def _look_up(wanted: Text, *cities: Text, day: str = "today") -> Text:
    english, chinese = zip(*cities, strict=True)
    plan = Text(
        f"Cities: {', '.join(english)}. Day: {day}. {wanted.en}",
        f"城市：{'、'.join(chinese)}。日期：{'今天' if day == 'today' else '明天'}。{wanted.zh}",
    )
    return reply(
        plan,
        *(Text(*(f'get_weather(city="{name}", day="{day}")' for name in city)) for city in cities),
    )


def _search(city: Text, sky: Text) -> Text:
    thought = Text(
        f"{_OUTING.en} So now I call get_attraction with the weather, {sky.en}.",
        f"{_OUTING.zh}现在搜索，天气是{sky.zh}。",
    )
    calls = (
        f'get_attraction(city="{name}", weather="{words}")'
        for name, words in zip(city, sky, strict=True)
    )
    return reply(thought, Text(*calls))


def _answer(english: str, chinese: str) -> Text:
    thought = Text(f"{_ONLY_WEATHER.en} That is all.", f"{_ONLY_WEATHER.zh}可以回答。")
    return reply(thought, Text(f"Finish[{english}]", f"Finish[{chinese}]"))


_WEATHER = ("get_weather.city", "get_weather.day")
_SIGHTS = (*_WEATHER, "get_attraction.city", "get_attraction.weather")
_FOUND = Text("The search found a place, so I answer.", "已经找到去处，可以回答。")
_OUTING = Text("The user wants the weather and a place to go.", "用户要天气和去处。")
_ONLY_WEATHER = Text("The user wants the weather and nothing else.", "用户只要天气。")

TOPIC = "temperature degrees warm cold forecast rain 天气 气温 温度 几度 少度"
STORIES = (
    Story(
        _WEATHER,
        Text("Great, you have been a big help.", "太好了，你帮了大忙。"),
        (
            (reply(Text("Cities: none. No tool is needed.", "城市：没有。不需要工具。"), Text("Finish[You are welcome!]", "Finish[不客气！]")), None),
        ),
    ),
    Story(
        _SIGHTS,
        Text("Is it nice out in Vorbleck, and what is worth a look?", "沃布勒克天气好吗？有什么值得看的？"),
        (
            (_look_up(_OUTING, Text("Vorbleck", "沃布勒克")), Text("Error: could not find a place called Vorbleck.", "错误：找不到名为沃布勒克的地点。")),
            (reply(Text("The lookup failed, so I say so.", "查询失败，应当如实说明。"), Text("Finish[Sorry, I could not find a place called Vorbleck.]", "Finish[抱歉，找不到名为沃布勒克的地点，请确认名称。]")), None),
        ),
    ),
    Story(
        _WEATHER,
        Text("We drive to Graz tomorrow. What should we expect?", "我们明天开车去洛阳，天气会怎样？"),
        (
            (_look_up(_ONLY_WEATHER, Text("Graz", "洛阳"), day="tomorrow"), Text("Graz tomorrow: high 6°C, low 1°C, Overcast. (Place matched: Graz)", "洛阳明天天气：阴，最高6摄氏度，最低1摄氏度。匹配到的地点：Luoyang")),
            (_answer("Tomorrow Graz has a high of 6°C and a low of 1°C, overcast.", "洛阳明天阴，最高6摄氏度，最低1摄氏度。"), None),
        ),
    ),
    Story(
        _SIGHTS,
        Text("Find out how mild Madrid is, then pick a landmark for me.", "看看厦门暖不暖和，再帮我挑一个景点。"),
        (
            (_look_up(_OUTING, Text("Madrid", "厦门")), Text("Madrid now: 6°C, Clear. (Place matched: Madrid)", "厦门当前天气：晴，气温16摄氏度。匹配到的地点：Xiamen")),
            (_search(Text("Madrid", "厦门"), Text("Clear", "晴")), Text("On a clear day in Madrid, try Capricho Park.", "厦门晴天适合去铁路文化公园。")),
            (reply(_FOUND, Text("Finish[It is 6°C with clear skies in Madrid. I recommend Capricho Park.]", "Finish[厦门现在16摄氏度，天气晴，推荐去铁路文化公园。]")), None),
        ),
    ),
    Story(
        _WEATHER,
        Text("Will I want gloves in Ghent?", "在兰州需要戴手套吗？"),
        (
            (_look_up(_ONLY_WEATHER, Text("Ghent", "兰州")), Text("Ghent now: 3°C, Haze. (Place matched: Ghent)", "兰州当前天气：霾，气温3摄氏度。匹配到的地点：Lanzhou")),
            (_answer("It is 3°C with haze in Ghent, so take gloves.", "兰州现在3摄氏度，有霾，建议戴手套。"), None),
        ),
    ),
    Story(
        _WEATHER,
        Text("Is Tunis hotter than Leeds and Busan?", "三亚比大连和太原热吗？"),
        (
            (
                _look_up(_ONLY_WEATHER, Text("Tunis", "三亚"), Text("Leeds", "大连"), Text("Busan", "太原")),
                Text(
                    '[get_weather(city="Tunis", day="today")] Tunis now: 35°C, Sunny. (Place matched: Tunis)\n'
                    'Observation: [get_weather(city="Leeds", day="today")] Leeds now: 4°C, Mist. (Place matched: Leeds)\n'
                    'Observation: [get_weather(city="Busan", day="today")] Busan now: 2°C, Clear. (Place matched: Busan)',
                    '[get_weather(city="三亚", day="today")] 三亚当前天气：晴，气温35摄氏度。匹配到的地点：Sanya\n'
                    'Observation: [get_weather(city="大连", day="today")] 大连当前天气：薄雾，气温4摄氏度。匹配到的地点：Dalian\n'
                    'Observation: [get_weather(city="太原", day="today")] 太原当前天气：晴，气温2摄氏度。匹配到的地点：Taiyuan',
                ),
            ),
            (_answer("It is 35°C in Tunis, 4°C in Leeds and 2°C in Busan, so Tunis is the warmest.", "三亚35摄氏度，大连4摄氏度，太原2摄氏度，三亚最热。"), None),
        ),
    ),
    Story(
        _SIGHTS,
        Text("I have a free day in Turin. Any ideas?", "我在青岛有一天空闲，有什么建议？"),
        (
            (_look_up(_OUTING, Text("Turin", "青岛")), Text("Turin now: 5°C, Drizzle. (Place matched: Turin, Italy)", "青岛当前天气：毛毛雨，气温5摄氏度。匹配到的地点：Qingdao, China")),
            (_search(Text("Turin", "青岛"), Text("Drizzle", "毛毛雨")), Text("The Egyptian Museum is a good choice in Turin on a wet day.", "青岛下雨时可以去青岛啤酒博物馆。")),
            (reply(_FOUND, Text("Finish[It is 5°C with drizzle in Turin. I recommend the Egyptian Museum.]", "Finish[青岛现在5摄氏度，有毛毛雨，推荐去青岛啤酒博物馆。]")), None),
        ),
    ),
)  # fmt: skip
