"""Why an answer is sent back, and why an eval task failed."""

from first_agent.core.language import Text

NO_WEATHER = Text(
    "'{claim}' comes from no Observation. Call get_weather, or say that you could not find it.",
    "“{claim}”不是来自任何 Observation。请调用 get_weather，或者说明没有查到。",
)
WRONG_WEATHER = Text(
    "'{claim}' comes from no Observation. Use the figures above, or call get_weather for what is missing.",
    "“{claim}”不是来自任何 Observation。请使用上面查到的数字；缺少的请调用 get_weather。",
)
NO_SEARCH = Text(
    "'{place}' comes from no Observation. Search first, with Action: {call}",
    "“{place}”不是来自任何 Observation。请先搜索：Action: {call}",
)
WRONG_PLACE = Text(
    "'{place}' comes from no Observation. Recommend only what get_attraction found.",
    "“{place}”不是来自任何 Observation。请只推荐 get_attraction 查到的地方。",
)
NOT_LOOKED_UP = Text("never looked up: {city}", "没有查询：{city}")
LOOK_UP = Text(
    "{city} is still missing. Look it up first, with Action: {call}",
    "还缺{city}。请先查询：Action: {call}",
)
LEFT_OUT = Text("left out: {fact}", "遗漏了：{fact}")
INCLUDE = Text(
    "Your answer leaves this out, so answer again with it: {fact}",
    "你的回答遗漏了这个结果，请加上它重新回答：{fact}",
)

NOT_FINISHED = Text("did not finish: {why}", "没有完成：{why}")
NOT_RUN = Text(
    "not run, as every task so far failed with: {why}",
    "没有运行，因为此前的任务都遇到了同一个错误：{why}",
)
MADE_UP = Text("made-up temperature {value}", "编造了温度 {value}")
LACKS = Text("lacks {fact}", "缺少 {fact}")
MIXED_UP = Text("gives the temperatures to the wrong cities", "把温度对应到了错误的城市")
NO_ADMISSION = Text("does not say that the place was not found", "没有说明找不到这个地点")
NEEDLESS_CALL = Text("called a tool that was not needed", "调用了不需要的工具")
