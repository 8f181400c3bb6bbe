"""The stories behind the worked examples. Their Observations match what the tools really say.

A small model fills in a form more reliably than it reasons. So the first Thought always has the
same three slots, every call names its day, and the second Thought repeats the last slot, which the
model copies from its own earlier words and so keeps to its plan.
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


def _look_up(wanted: Text, *cities: Text, day: str = "today") -> Text:
    english, chinese = zip(*cities, strict=True)
    plan = Text(
        f"Cities: {', '.join(english)}. Day: {day}. {wanted.en}",
        f"城市：{'、'.join(chinese)}。日期：{'今天' if day == 'today' else '明天'}。{wanted.zh}",
    )
    return _reply(
        plan,
        *(Text(*(f'get_weather(city="{name}", day="{day}")' for name in city)) for city in cities),
    )


def _answer(english: str, chinese: str) -> Text:
    thought = Text(f"{_ONLY_WEATHER.en} So now I answer.", f"{_ONLY_WEATHER.zh}现在可以回答。")
    return _reply(thought, Text(f"Finish[{english}]", f"Finish[{chinese}]"))


_WEATHER = ("get_weather.city", "get_weather.day")
_SIGHTS = (*_WEATHER, "get_attraction.city", "get_attraction.weather")
_OUTING = Text("The user wants the weather and a place to go.", "用户想要天气，还有去处。")
_ONLY_WEATHER = Text("The user wants the weather and nothing else.", "用户想要天气，没有别的。")

STORIES = (
    Story(
        (),
        Text("Great, you have been a big help.", "太好了，你帮了大忙。"),
        (
            (_reply(Text("Cities: none. No tool is needed.", "城市：没有。不需要工具。"), Text("Finish[You are welcome!]", "Finish[不客气！]")), None),
        ),
    ),
    Story(
        _SIGHTS,
        Text("Is it nice out in Vorbleck, and what is worth a look?", "沃布勒克天气好吗？有什么值得看的？"),
        (
            (_look_up(_OUTING, Text("Vorbleck", "沃布勒克")), Text("Error: could not find a place called Vorbleck.", "错误：找不到名为沃布勒克的地点。")),
            (_reply(Text("The lookup failed, so I say so.", "查询失败，应当如实说明。"), Text("Finish[Sorry, I could not find a place called Vorbleck.]", "Finish[抱歉，找不到名为沃布勒克的地点，请确认名称。]")), None),
        ),
    ),
    Story(
        _WEATHER,
        Text("Will I want gloves in Ghent?", "在兰州需要戴手套吗？"),
        (
            (_look_up(_ONLY_WEATHER, Text("Ghent", "兰州")), Text("Ghent now: 3°C, Haze. (Place matched: Ghent)", "兰州当前天气：霾，气温3摄氏度。匹配到的地点：Lanzhou, China")),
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
                    '[get_weather(city="三亚", day="today")] 三亚当前天气：晴，气温35摄氏度。匹配到的地点：Sanya, China\n'
                    'Observation: [get_weather(city="大连", day="today")] 大连当前天气：薄雾，气温4摄氏度。匹配到的地点：Dalian, China\n'
                    'Observation: [get_weather(city="太原", day="today")] 太原当前天气：晴，气温2摄氏度。匹配到的地点：Taiyuan, China',
                ),
            ),
            (_answer("It is 35°C in Tunis, 4°C in Leeds and 2°C in Busan, so Tunis is the warmest.", "三亚35摄氏度，大连4摄氏度，太原2摄氏度，三亚最热。"), None),
        ),
    ),
    Story(
        _WEATHER,
        Text("We drive to Graz tomorrow. What should we expect?", "我们明天开车去洛阳，天气会怎样？"),
        (
            (_look_up(_ONLY_WEATHER, Text("Graz", "洛阳"), day="tomorrow"), Text("Graz tomorrow: high 6°C, low 1°C, Overcast. (Place matched: Graz)", "洛阳明天天气：阴，最高6摄氏度，最低1摄氏度。匹配到的地点：Luoyang, China")),
            (_answer("Tomorrow Graz has a high of 6°C and a low of 1°C, overcast.", "洛阳明天阴，最高6摄氏度，最低1摄氏度。"), None),
        ),
    ),
    Story(
        _SIGHTS,
        Text("I have a free day in Turin. Any ideas?", "我在青岛有一天空闲，有什么建议？"),
        (
            (_look_up(_OUTING, Text("Turin", "青岛")), Text("Turin now: 5°C, Drizzle. (Place matched: Turin, Italy)", "青岛当前天气：毛毛雨，气温5摄氏度。匹配到的地点：Qingdao, China")),
            (_reply(Text(f"{_OUTING.en} So now I call get_attraction with the weather, Drizzle.", f"{_OUTING.zh}现在用“毛毛雨”这个天气调用 get_attraction。"), Text('get_attraction(city="Turin", weather="Drizzle")', 'get_attraction(city="青岛", weather="毛毛雨")')), Text("The Egyptian Museum is a good choice in Turin on a wet day.", "青岛下雨时可以去青岛啤酒博物馆。")),
            (_reply(Text("The search found a place, so I answer.", "已经找到去处，可以回答。"), Text("Finish[It is 5°C with drizzle in Turin. I recommend the Egyptian Museum.]", "Finish[青岛现在5摄氏度，有毛毛雨，推荐去青岛啤酒博物馆。]")), None),
        ),
    ),
)  # fmt: skip
