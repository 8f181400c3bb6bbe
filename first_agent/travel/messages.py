"""What the travel tools and their judge say."""

import re

from first_agent.support.language import Text

DEFAULT_QUESTION = Text(
    "It is raining in Shanghai today. Recommend some indoor sights.",
    "上海今天下雨，帮我推荐适合的室内景点",
)
SAMPLE_CITY = Text("London", "北京")


NOW = Text("{city} now: {temperature}°C, {sky}.", "{city}当前天气：{sky}，气温{temperature}摄氏度")
FORECAST = Text(
    "{city}{when}: high {high}°C, low {low}°C, {sky}.",
    "{city}{when}天气：{sky}，最高{high}摄氏度，最低{low}摄氏度",
)
SKY_IN_TEXT = re.compile(r"(?:天气：|°C, (?!low))([^，。.\n]+)")  # finds {sky} in the two above
WHEN = (Text(" today", "今天"), Text(" tomorrow", "明天"), Text(" the day after tomorrow", "后天"))
ON = Text(" ({weekday} {date})", "（{date} {weekday}）")
RAIN_CHANCE = Text(" Chance of rain {percent}%.", "，降水概率{percent}%")
MATCHED = Text("(Place matched: {place})", "匹配到的地点：{place}")
SENTENCE_GAP = Text(" ", "。")
OPEN_METEO_CREDIT = Text(" (Weather data by Open-Meteo.com)", "（天气数据来自 Open-Meteo.com）")
UNKNOWN_SKY = Text("conditions unknown", "天况不明")
SKIES = (  # Open-Meteo's codes are under 100, and wttr.in's are over it
    ((0, 113), Text("Clear", "晴")),
    ((1,), Text("Mostly clear", "晴间少云")),
    ((2, 116), Text("Partly cloudy", "多云")),
    ((3, 119, 122), Text("Overcast", "阴")),
    ((45, 48, 143, 248, 260), Text("Fog", "雾")),
    ((149,), Text("Haze", "霾")),
    ((51, 53, 55, 263, 266), Text("Drizzle", "毛毛雨")),
    ((56, 57, 66, 67, 185, 281, 284, 311, 314), Text("Freezing rain", "冻雨")),
    ((61, 176, 293, 296), Text("Light rain", "小雨")),
    ((63, 299, 302), Text("Moderate rain", "中雨")),
    ((65, 305, 308), Text("Heavy rain", "大雨")),
    ((182, 317, 320, 350, 362, 365, 374, 377), Text("Sleet", "雨夹雪")),
    ((71, 77, 179, 323, 326), Text("Light snow", "小雪")),
    ((73, 227, 329, 332), Text("Moderate snow", "中雪")),
    ((75, 230, 335, 338), Text("Heavy snow", "大雪")),
    ((80, 81, 82, 353, 356, 359), Text("Rain showers", "阵雨")),
    ((85, 86, 368, 371), Text("Snow showers", "阵雪")),
    ((95, 200, 386, 389, 392, 395), Text("Thunderstorm", "雷暴")),
    ((96, 99), Text("Thunderstorm with hail", "雷暴伴冰雹")),
)
NOT_A_PLACE = Text(
    "'{city}' is not a place name that can be looked up. Give the city's full name, such as Los Angeles.",
    "“{city}”不是可以查询的地名。请给出城市的全名，例如“洛杉矶”。",
)
PLACE_NOT_FOUND = Text("could not find a place called {city}.", "找不到名为{city}的地点。")
TOO_FAR = Text(
    "there is no forecast for '{day}'. It covers 16 days, from today to {last}.",
    "没有“{day}”的预报。预报只有 16 天，从今天到 {last}。",
)
WHICH_DAY = Text(
    "'{day}' is not a day that can be looked up. Give a date as YYYY-MM-DD, from today to {last}.",
    "无法按“{day}”查询。请给出 YYYY-MM-DD 格式的日期，范围是从今天到 {last}。",
)
NO_FORECAST = Text(
    "the service gave no forecast for {city} on that day.", "天气服务没有给出{city}那一天的预报。"
)
ENDS = Text(" The forecast ends on {last}.", "预报只到 {last}。")
NO_WEATHER = Text("the weather is unavailable. {why}", "暂时查不到天气。{why}")
NOT_KNOWN_TO = Text("{service} does not know that name.", "{service} 不认识这个地名。")
NAME_IT_SO = Text(
    ' It reads names written as "Town, Region" or "Town, Country".',
    "它能识别“城市，省份”这样的写法；外国的地名请用英文写成“Town, Country”。",
)
FALLING_BACK = Text("{why} Asking Open-Meteo instead.", "{why}改问 Open-Meteo。")
SEARCH_QUERY = Text(
    "Best places to visit in {city} when the weather is {weather}",
    "{city}天气{weather}时最值得去的景点",
)
WITH_WISH = Text("{query}, {wish}", "{query}，{wish}")
NO_SIGHTS = Text("could not find any sights for {city}.", "没有找到{city}的景点。")
SIGHTS = Text(
    "In {city}, good choices in this weather are {sights}.", "{city}这种天气适合去：{sights}。"
)
SIGHT = Text(
    "A good choice in {city} in this weather is {sights}.", "{city}这种天气适合去：{sights}。"
)
FACTS = Text(
    "- {sight}: {price} yuan, open 09:00-17:00 (simulated)",
    "- {sight}：门票 {price} 元，09:00-17:00 开放（模拟数据）",
)
MADE_UP = Text("\n(A simulated forecast.)", "\n（模拟的预报。）")
LIST_COMMA = Text(", ", "、")
LIST_AND = Text(" and ", "和")
