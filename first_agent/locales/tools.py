"""What the tools say."""

import re

from first_agent.core.language import Text

# Weather
NOW = Text("{city} now: {temperature}°C, {sky}.", "{city}当前天气：{sky}，气温{temperature}摄氏度")
FORECAST = Text(
    "{city} {when}: high {high}°C, low {low}°C, {sky}.",
    "{city}{when}天气：{sky}，最高{high}摄氏度，最低{low}摄氏度",
)
SKY_IN_TEXT = re.compile(r"(?:天气：|°C, (?!low))([^，。.]+)")  # finds {sky} in the two above
WHEN = (Text("today", "今天"), Text("tomorrow", "明天"), Text("the day after tomorrow", "后天"))
RAIN_CHANCE = Text(" Chance of rain {percent}%.", "，降水概率{percent}%")
MATCHED = Text("(Place matched: {place})", "匹配到的地点：{place}")
SENTENCE_GAP = Text(" ", "。")
OPEN_METEO_CREDIT = Text(" (Weather data by Open-Meteo.com)", "（天气数据来自 Open-Meteo.com）")
UNKNOWN_SKY = Text("conditions unknown", "天况不明")
WMO_SKIES = (
    ((0,), Text("Clear", "晴")),
    ((1,), Text("Mostly clear", "晴间少云")),
    ((2,), Text("Partly cloudy", "多云")),
    ((3,), Text("Overcast", "阴")),
    ((45, 48), Text("Fog", "雾")),
    ((51, 53, 55), Text("Drizzle", "毛毛雨")),
    ((56, 57, 66, 67), Text("Freezing rain", "冻雨")),
    ((61,), Text("Light rain", "小雨")),
    ((63,), Text("Moderate rain", "中雨")),
    ((65,), Text("Heavy rain", "大雨")),
    ((71, 77), Text("Light snow", "小雪")),
    ((73,), Text("Moderate snow", "中雪")),
    ((75,), Text("Heavy snow", "大雪")),
    ((80, 81, 82), Text("Rain showers", "阵雨")),
    ((85, 86), Text("Snow showers", "阵雪")),
    ((95,), Text("Thunderstorm", "雷暴")),
    ((96, 99), Text("Thunderstorm with hail", "雷暴伴冰雹")),
)
NOT_A_PLACE = Text(
    "'{city}' is not a place name that can be looked up. Give the city's full name, such as Los Angeles.",
    "“{city}”不是可以查询的地名。请给出城市的全名，例如“洛杉矶”。",
)
PLACE_NOT_FOUND = Text("could not find a place called {city}.", "找不到名为{city}的地点。")
TOO_FAR = Text(
    "there is no forecast for '{day}'. Only today, tomorrow and the day after tomorrow are available.",
    "没有“{day}”的预报。只能查询今天、明天和后天。",
)
NO_FORECAST = Text(
    "the service gave no forecast for {city} on that day. It covers today, tomorrow and the day after at most.",
    "天气服务没有给出{city}那一天的预报。最多只能查询今天、明天和后天。",
)
NO_WEATHER = Text(
    "the weather is unavailable. {first} {second} Tell the user, and do not guess.",
    "暂时查不到天气。{first}{second}请如实告诉用户，不要猜测。",
)
WTTR_NOT_FOUND = Text("wttr.in does not know that place.", "wttr.in 找不到这个地点。")
FALLING_BACK = Text("{why} Asking Open-Meteo instead.", "{why}改问 Open-Meteo。")

# Any service
NO_CONNECTION = Text("Could not reach {service} ({error}).", "无法连接 {service}（{error}）。")
HTTP_STATUS = Text("{service} answered {status} ({text}).", "{service} 返回 {status}（{text}）。")
ODD_REPLY = Text("{service} sent nothing usable.", "{service} 没有返回可用的数据。")
TOO_SLOW = Text(
    "{service} did not answer in time (TOOL_TIMEOUT).", "{service} 没有及时响应（TOOL_TIMEOUT）。"
)
STILL_RUNNING = Text(
    "{name} did not finish within {seconds:g} s (TOOL_TIMEOUT). It may still be running, so do not call it again.",
    "{name} 没有在 {seconds:g} 秒内完成（TOOL_TIMEOUT）。它可能还在运行，请不要再次调用。",
)

# Search
SEARCH_QUERY = Text(
    "Best places to visit in {city} when the weather is {weather}",
    "{city}天气{weather}时最值得去的景点",
)
NO_SIGHTS = Text("could not find any sights for {city}.", "没有找到{city}的景点。")
FIX_SEARCH_KEY = Text("The user should check TAVILY_API_KEY.", "用户需要检查 TAVILY_API_KEY。")
SEARCH_CREDIT = Text(
    "The credit for TAVILY_API_KEY is spent, or the key may not search.",
    "TAVILY_API_KEY 的额度已用完，或者它无权搜索。",
)
GET_A_SEARCH_KEY = Text(
    "Searching without a key is limited: the user can set TAVILY_API_KEY.",
    "不带密钥的搜索有次数限制：用户可以设置 TAVILY_API_KEY。",
)

# The simulated world
SIGHTS = Text(
    "In {city}, good choices in this weather are {sights}.", "{city}这种天气适合去：{sights}。"
)
SIGHT = Text(
    "A good choice in {city} in this weather is {sights}.", "{city}这种天气适合去：{sights}。"
)
LIST_COMMA = Text(", ", "、")
LIST_AND = Text(" and ", "和")

# Computer
OUTSIDE = Text(
    "{path} is outside the working directory. Use a path inside it.",
    "{path} 不在工作目录里。请使用工作目录内的路径。",
)
SECRET_FILE = Text(
    "{path} may hold keys, so it is never read or written.", "{path} 可能存有密钥，所以不会被读写。"
)
NOT_A_FILE = Text("{path} is not a file.", "{path} 不是文件。")
EMPTY_FILE = Text("(the file is empty)", "（文件是空的）")
WROTE = Text("Wrote {count} characters to {path}.", "已向 {path} 写入 {count} 个字符。")
EXIT_CODE = Text(
    "the command ended with exit code {code}.\n{output}", "命令以退出码 {code} 结束。\n{output}"
)
COMMAND_STOPPED = Text(
    "the command was stopped after {seconds:g} s (TOOL_TIMEOUT).\n{output}",
    "命令运行 {seconds:g} 秒后被终止（TOOL_TIMEOUT）。\n{output}",
)

# Notes
NO_NOTES_FOUND = Text("No note matches. Try other words.", "没有匹配的笔记。可以换几个词再试。")
NOTE_SKIPPED = Text("Skipped a note: {why}", "跳过了一篇笔记：{why}")
TOO_MANY_NOTES = Text(
    "{path} holds more than {limit} notes. Point --notes at a smaller folder.",
    "{path} 里的笔记超过 {limit} 篇。请用 --notes 指定一个更小的文件夹。",
)

# Profile
REMEMBERED = Text("Remembered: {fact}", "已记住：{fact}")
FORGOT = Text("Forgot: {fact}", "已忘记：{fact}")
NOT_ONE_MATCH = Text(
    "that does not match exactly one entry. The entries are: {entries}",
    "没有找到唯一匹配的一条。现有的条目：{entries}",
)
BAD_PREFERENCE = Text(
    "give one preference of 1 to {limit} characters.", "请给出一条 1 到 {limit} 个字符的偏好。"
)
PROFILE_FULL = Text(
    "{path} may hold {limit} characters at most. Remove something from it first.",
    "{path} 最多只能有 {limit} 个字符。请先删掉一些内容。",
)
PROFILE_TOO_NEW = Text(
    "{path} was written by a newer first-agent. Upgrade to read it.",
    "{path} 由更新版本的 first-agent 写入。请升级后再读取。",
)
PROFILE_HEADING = Text("# My preferences", "# 我的偏好")
