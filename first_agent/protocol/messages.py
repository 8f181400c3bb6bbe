"""The fixed words of the prompt and the history."""

from first_agent.support.language import Text

TOOL_LIST = Text("Tools:", "可用工具：")
NO_TOOL_LIST = Text(
    "You have no tools: always answer directly, in plain text or as Action: Finish[your answer]",
    "你没有工具：请总是直接回答，可以只写回答，也可以写成 Action: Finish[你的回答]",
)
REQUEST = Text("User request: ", "用户请求: ")
TODAY = Text("Today is {weekday}, {date}.", "今天是 {date}，{weekday}。")
WEEKDAYS = (
    Text("Monday", "星期一"),
    Text("Tuesday", "星期二"),
    Text("Wednesday", "星期三"),
    Text("Thursday", "星期四"),
    Text("Friday", "星期五"),
    Text("Saturday", "星期六"),
    Text("Sunday", "星期日"),
)
SUMMARISE = Text(
    "Summarise this record of a conversation in at most {words} words. Keep every fact the user gave about themselves, then the places and figures that tools returned. Write the summary only.",
    "把下面的对话记录概括成不超过 {words} 个字。保留用户提供的个人情况，以及工具查到的地点和数字。只写摘要。",
)
SUMMARY = Text("Summary of earlier steps: ", "此前内容摘要: ")
USER_SAID = Text("Earlier the user said: ", "用户此前说过: ")
REPEATED = Text(
    " (You already made this call. Use the result, or do something else.)",
    "（你已经做过这次调用。请使用这个结果，或者换一种做法。）",
)
LAST_STEP = Text(
    " (One step is left for this request. Answer now with what you have, and say what is missing.)",
    "（这个请求只剩一步了。请根据已有的信息回答，并说明还缺什么。）",
)
INCOMPLETE = Text("The model's reply ended early ({reason}).", "模型的回复提前结束了（{reason}）。")
NOT_TEXT = Text(
    "generate() must return a str, not {type}.", "generate() 必须返回 str，而不是 {type}。"
)
SYSTEM_PROMPT_REPLACED = Text(
    "A wrapper or subclass replaced the whole system prompt, so function calling took this for another question and sent no tools. Add to system_prompt in place of replacing it, or use Agent(system_prompt=...).",
    "包装类或子类替换了整个系统提示词，函数调用把它当成了另一个问题，没有发送工具。请在 system_prompt 的基础上追加内容，或者使用 Agent(system_prompt=...)。",
)
PERSONA_NOT_TEXT = Text(
    "system_prompt must be a str, a Path, or a function that gives a str, and not {type}.",
    "system_prompt 必须是 str、Path，或者返回 str 的函数，不能是 {type}。",
)
