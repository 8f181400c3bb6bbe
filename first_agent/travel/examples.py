"""The travel tools' own worked examples. Their Observations match what the tools really say.

A small model fills in a form more reliably than it reasons. So the first Thought always has the
same three slots, every call names its day, and the second Thought repeats the last slot, which the
model copies from its own earlier words and so keeps to its plan. It also follows the majority, so
the stories that search alternate with those that do not. And it leans towards the last story,
so one that needs no tool must not come late.

A model that reads Chinese at all needs fewer stories, so some have no Chinese script.
"""

from first_agent.core.practice import story

TOPIC = "temperature degrees warm cold forecast rain 天气 气温 温度 几度 少度"
_WEATHER = ("get_weather.city", "get_weather.day")
_SIGHTS = (*_WEATHER, "get_attraction.city", "get_attraction.weather")

STORIES = (
    story(
        """
> How can you be of help?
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
> Great, thank you. Bye for now.
Thought: Cities: none. No tool is needed.
Action: Finish[You are welcome!]""",
        """
> 太好了，多谢，回头见。
Thought: 城市：没有。不需要工具。
Action: Finish[不客气！]""",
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
Thought: 城市：沃布勒克。日期：今天。用户要天气，还要去处。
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
Thought: 城市：洛阳。日期：明天。用户要天气，不要别的。
Action: get_weather(city="洛阳", day="tomorrow")
> 洛阳明天天气：阴，最高6摄氏度，最低1摄氏度。匹配到的地点：Luoyang
Thought: 用户要天气，不要别的。可以回答了。
Action: Finish[洛阳明天阴，最高6摄氏度，最低1摄氏度。]""",
        _WEATHER,
        joined=(0, 1),
    ),
    story(
        """
> Find out how mild Madrid is, then pick a landmark.
Thought: Cities: Madrid. Day: today. The user wants the weather and a place to go.
Action: get_weather(city="Madrid", day="today")""",
        "",
        _SIGHTS,
    ),
    story(
        """
> Where is it colder, Tunis or Leeds?
Thought: Cities: Tunis, Leeds. Day: today. The user wants the weather and which is colder.
Action: get_weather(city="Tunis", day="today")
Action: get_weather(city="Leeds", day="today")
> [get_weather(city="Tunis", day="today")] Tunis now: 35°C, Sunny.
Observation: [get_weather(city="Leeds", day="today")] Leeds now: 4°C, Mist.
Thought: The user wants the weather and which is colder. 4 is below 35, so it is Leeds.
Action: Finish[Leeds is colder: it is 35°C in Tunis and 4°C in Leeds.]""",
        "",
        _WEATHER,
        joined=(0, 1),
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
        "",
        _SIGHTS,
        joined=(0, 2),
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
Thought: 城市：兰州。日期：今天。用户要天气，不要别的。
Action: get_weather(city="兰州", day="today")
> 兰州当前天气：霾，气温3摄氏度
Thought: 用户要天气，不要别的。可以回答了。
Action: Finish[兰州现在3摄氏度，有霾，建议戴手套。]""",
        _WEATHER,
        joined=(1,),
    ),
    story(
        """
> Which is warmer, Nice or Split? Show the figures.
Thought: Cities: Nice, Split. Day: today. The user wants the weather and which is warmer.
Action: get_weather(city="Nice", day="today")
Action: get_weather(city="Split", day="today")
> [get_weather(city="Nice", day="today")] Nice now: 12°C, Fog.
Observation: [get_weather(city="Split", day="today")] Split now: 17°C, Sunny.
Thought: The user wants the weather and which is warmer. 17 is above 12, so it is Split.
Action: Finish[Split is warmer: it is 12°C in Nice and 17°C in Split.]""",
        """
> 珠海和威海哪个暖一些？把数字列出来。
Thought: 城市：珠海、威海。日期：今天。用户要天气，还要比较。
Action: get_weather(city="珠海", day="today")
Action: get_weather(city="威海", day="today")
> [get_weather(city="珠海", day="today")] 珠海当前天气：雾，气温17摄氏度
Observation: [get_weather(city="威海", day="today")] 威海当前天气：晴，气温12摄氏度
Thought: 用户要天气，还要比较。气温高的是珠海（17），低的是威海（12）。
Action: Finish[珠海17摄氏度，威海12摄氏度，珠海更暖和。]""",
        _WEATHER,
        joined=(0, 1),
    ),
    story(
        """
> Is Bonn sunny, and where can we go?
Thought: Cities: Bonn. Day: today. The user wants the weather and a place to go.
Action: get_weather(city="Bonn", day="today")
> Bonn now: 19°C, Sunny. (Place matched: Bonn)
Thought: The user wants the weather and a place to go. So now I call get_attraction with the weather, Sunny.
Action: get_attraction(city="Bonn", weather="Sunny")
> Walk in the Rheinaue Park.
Thought: The search found the Rheinaue Park.
Action: Finish[It is 19°C and sunny in Bonn. I recommend the Rheinaue Park.]""",
        """
> 无锡出太阳了吗？我们能去哪儿？
Thought: 城市：无锡。日期：今天。用户要天气，还要去处。
Action: get_weather(city="无锡", day="today")
> 无锡当前天气：Sunny，气温19摄氏度。匹配到的地点：Wuxi
Thought: 用户要天气，还要去处。天气有了，接着用 get_attraction 查去处。
Action: get_attraction(city="无锡", weather="Sunny")
> 可以去蠡湖公园散步。
Thought: 搜索到的是蠡湖公园。
Action: Finish[无锡现在19摄氏度，晴，推荐去蠡湖公园。]""",
        _SIGHTS,
        joined=(0, 1, 2),
    ),
    story(
        """
> Is it a day for a hat in Cork? What does the thermometer say?
Thought: Cities: Cork. Day: today. The user wants the weather and nothing else.
Action: get_weather(city="Cork", day="today")""",
        "",
        _WEATHER,
    ),
)
