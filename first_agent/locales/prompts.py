"""The system prompt, and the fixed lines of the history."""

from first_agent.core.language import Text

TOOL_LIST = Text("Tools:", "可用工具：")
NO_TOOL_LIST = Text("You have no tools: always answer directly.", "你没有工具：请总是直接回答。")
PROFILE = Text("What the user has asked you to remember:", "用户让你记住的事：")

REQUEST = Text("User request: ", "用户请求: ")
DATE = Text("(Date: {date}, {weekday})", "(日期: {date}，{weekday})")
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
DROPPED = Text("(some were dropped to save space)", "（为节省空间，部分内容已丢弃）")
