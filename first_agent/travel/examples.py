"""The travel tools' own worked examples. Their Observations match what the tools really say.

A small model fills in a form more reliably than it reasons. So the first Thought always has the
same three slots, every call names its day, and the second Thought repeats the last slot, which the
model copies from its own earlier words and so keeps to its plan. It also follows the majority, so
the stories that search alternate with those that do not.
"""

from first_agent.core.practice import story

TOPIC = "temperature degrees warm cold forecast rain 天气 气温 温度 几度 少度"
_WEATHER = ("get_weather.city", "get_weather.day")
_SIGHTS = (*_WEATHER, "get_attraction.city", "get_attraction.weather")

STORIES = (
    story(
        """
> What are you good for?
Thought: Cities: none. No tool is needed.
Action: Finish[I can look up the weather and suggest places to go.]""",
        """
> 你有什么本事？
Thought: 城市：没有。不需要工具。
Action: Finish[我可以查天气，也可以推荐去处。]""",
        _SIGHTS,
    ),
    story(
        """
> Great, bye for now.
Thought: Cities: none. No tool is needed.
Action: Finish[Goodbye!]""",
        """
> 太好了，回头见。
Thought: 城市：没有。不需要工具。
Action: Finish[再见！]""",
        _WEATHER,
    ),
    story(
        """
> Is Vorbleck dry, and what is worth a look?
Thought: Cities: Vorbleck. Day: today. The user wants the weather and a place to go.
Action: get_weather(city="Vorbleck", day="today")
> Error: could not find a place called Vorbleck.
Thought: The lookup failed, so I say so.
Action: Finish[Sorry, I could not find Vorbleck.]""",
        """
> 沃布勒克天气好吗？有什么值得看的？
Thought: 城市：沃布勒克。日期：今天。用户要天气和去处。
Action: get_weather(city="沃布勒克", day="today")
> 错误：找不到名为沃布勒克的地点。
Thought: 查询失败，如实说明。
Action: Finish[抱歉，找不到沃布勒克这个地方。]""",
        _SIGHTS,
        joined=(1,),
    ),
    story(
        """
> How high will it get in Graz tomorrow?
Thought: Cities: Graz. Day: tomorrow. The user wants the weather and nothing else.
Action: get_weather(city="Graz", day="tomorrow")
> Graz tomorrow: high 6°C, low 1°C, Overcast. (Place matched: Graz)
Thought: The user wants the weather and nothing else. That is all.
Action: Finish[Tomorrow Graz has a high of 6°C and a low of 1°C, overcast.]""",
        """
> 洛阳明天能升到几度？
Thought: 城市：洛阳。日期：明天。用户只要天气。
Action: get_weather(city="洛阳", day="tomorrow")
> 洛阳明天天气：阴，最高6摄氏度，最低1摄氏度。匹配到的地点：Luoyang
Thought: 用户只要天气，可以回答了。
Action: Finish[洛阳明天阴，最高6摄氏度，最低1摄氏度。]""",
        _WEATHER,
        joined=(0, 1),
    ),
    story(
        """
> Find out how mild Madrid is, then pick a landmark.
Thought: Cities: Madrid. Day: today. The user wants the weather and a place to go.
Action: get_weather(city="Madrid", day="today")
> Madrid now: 6°C, Clear. (Place matched: Madrid)
Thought: The user wants the weather and a place to go. So now I call get_attraction with the weather, Clear.
Action: get_attraction(city="Madrid", weather="Clear")""",
        """
> 看看厦门暖不暖和，再帮我挑一个景点。
Thought: 城市：厦门。日期：今天。用户要天气和去处。
Action: get_weather(city="厦门", day="today")
> 厦门当前天气：晴，气温16摄氏度。匹配到的地点：Xiamen
Thought: 用户要天气和去处。去处还没有查，接着调用 get_attraction。
Action: get_attraction(city="厦门", weather="晴")""",
        _SIGHTS,
        joined=(0, 1),
    ),
    story(
        """
> Where is it colder, Tunis or Leeds?
Thought: Cities: Tunis, Leeds. Day: today. The user wants the weather and nothing else.
Action: get_weather(city="Tunis", day="today")
Action: get_weather(city="Leeds", day="today")
> [get_weather(city="Tunis", day="today")] Tunis now: 35°C, Sunny.
Observation: [get_weather(city="Leeds", day="today")] Leeds now: 4°C, Mist.
Thought: 35 is higher than 4, so Tunis is warmer and Leeds is colder.
Action: Finish[It is 35°C in Tunis and 4°C in Leeds, so Leeds is colder.]""",
        """
> 三亚和太原哪里更冷？
Thought: 城市：三亚、太原。日期：今天。用户只要天气。
Action: get_weather(city="三亚", day="today")
Action: get_weather(city="太原", day="today")
> [get_weather(city="三亚", day="today")] 三亚当前天气：晴，气温35摄氏度
Observation: [get_weather(city="太原", day="today")] 太原当前天气：薄雾，气温4摄氏度
Thought: 35 比 4 高，所以三亚更暖，太原更冷。
Action: Finish[三亚35摄氏度，太原4摄氏度，太原更冷。]""",
        _WEATHER,
    ),
    story(
        """
> I have a free day in Turin. Any ideas?
Thought: Cities: Turin. Day: today. The user wants the weather and a place to go.
Action: get_weather(city="Turin", day="today")
> Turin now: 5°C, Drizzle.
Thought: The user wants the weather and a place to go. So now I call get_attraction with the weather, Drizzle.
Action: get_attraction(city="Turin", weather="Drizzle")
> The Egyptian Museum suits a wet day in Turin.
Thought: The search found the Egyptian Museum.
Action: Finish[It is 5°C with drizzle in Turin. I recommend the Egyptian Museum.]""",
        """
> 我在烟台有一天空闲，有什么建议？
Thought: 城市：烟台。日期：今天。用户要天气和去处。
Action: get_weather(city="烟台", day="today")
> 烟台当前天气：毛毛雨，气温5摄氏度
Thought: 用户要天气和去处。去处还没有查，接着调用 get_attraction。
Action: get_attraction(city="烟台", weather="毛毛雨")
> 烟台下雨时可以去北极星钟表文化博物馆。
Thought: 搜索到的是北极星钟表文化博物馆。
Action: Finish[烟台现在5摄氏度，有毛毛雨，推荐去北极星钟表文化博物馆。]""",
        _SIGHTS,
    ),
    story(
        """
> Will I want gloves in Ghent?
Thought: Cities: Ghent. Day: today. The user wants the weather and nothing else.
Action: get_weather(city="Ghent", day="today")
> Ghent now: 3°C, Haze.
Thought: The user wants the weather and nothing else. That is all.
Action: Finish[It is 3°C with haze in Ghent, so take gloves.]""",
        """
> 在兰州需要戴手套吗？
Thought: 城市：兰州。日期：今天。用户只要天气。
Action: get_weather(city="兰州", day="today")
> 兰州当前天气：霾，气温3摄氏度
Thought: 用户只要天气，可以回答了。
Action: Finish[兰州现在3摄氏度，有霾，建议戴手套。]""",
        _WEATHER,
    ),
)
